import type { Body } from "../../engine/body";
import { toTriple } from "../../engine/math/vec3";
import type { Triple } from "../../engine/settings";
import type { Fault } from "../sandbox/fault";
import type { Marker } from "./calls/markers";
import type { Chip } from "./chip";
import type { ExpectationResult } from "./expectations";

export interface ChipReport {
  readonly status: "running" | "faulted";
  /** The newest lines, oldest first. A warning starts with `warning: `. */
  readonly log: string[];
  readonly fault?: Fault;
  /** The script's path, then those of its imports. A script given as `source` is `<chip>`. */
  readonly files: string[];
}

/** What `tickchip run --json` prints. */
export interface Report {
  readonly ticks: number;
  /** Simulated seconds. */
  readonly time: number;
  readonly hash: string;
  readonly signals: Record<string, number | string>;
  readonly chips: Record<string, ChipReport>;
  readonly expectations: ExpectationResult[];
  readonly warnings: string[];
}

/** A body as a renderer needs it. */
export interface BodyView {
  readonly name: string;
  /** Full sizes, in units. Cylinders and capsules stand along local Z. */
  readonly shape:
    | { readonly type: "box"; readonly size: Triple }
    | { readonly type: "sphere"; readonly radius: number }
    | { readonly type: "cylinder" | "capsule"; readonly radius: number; readonly height: number };
  readonly material: string;
  readonly frozen: boolean;
  readonly pos: Triple;
  /** (w, x, y, z) */
  readonly quat: [number, number, number, number];
}

export function reportChip({ fault, log, program }: Chip): ChipReport {
  return {
    status: fault ? "faulted" : "running",
    log: log.lines.map(({ level, text }) => (level === "warning" ? `warning: ${text}` : text)),
    ...(fault && { fault }),
    files: [...program.names()],
  };
}

export function viewBody(body: Body): BodyView {
  const { name, shape, material, frozen } = body.settings;
  const { pos, rot } = body.pose;
  return {
    name,
    shape: shape.type === "box" ? { type: "box", size: toTriple(shape.size) } : { ...shape },
    material: material.name,
    frozen,
    pos: toTriple(pos),
    quat: [rot.w, rot.x, rot.y, rot.z],
  };
}

export interface MarkerView extends Marker {
  readonly chip: string;
  readonly name: string;
}

export const viewMarkers = ({ name: chip, markers }: Chip): MarkerView[] =>
  Array.from(markers, ([name, marker]) => ({ chip, name, ...structuredClone(marker) }));
