/** The data for the editor's sliders and meters. */
import { toTriple } from "../../engine/math/vec3";
import { componentNames } from "../chip/signals";
import { unitOf } from "../lab/plotted-signals";
import type { Fault } from "../sandbox/fault";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { isInlineScript, type Language, normaliseText } from "../text/files";

/** A slider for a param, or for one component of an unwired input. */
export interface Control {
  readonly signal: string;
  readonly kind: "param" | "input";
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly unit: string;
}

export interface Meter {
  readonly chip: string;
  readonly faulted: boolean;
  readonly receivesChat: boolean;
  readonly fuel: readonly [used: number, budget: number];
  readonly memory: readonly [used: number, limit: number];
  /** The paths of the chip's script and then of its imports. */
  readonly files: readonly string[];
}

/** The code that a chip has loaded. */
export interface ChipCode {
  readonly chip: string;
  readonly script: string;
  readonly language: Language;
  /** The normalised text of the script and its imports, by path. A script that is written in the scene is left out. */
  readonly sources: Readonly<Record<string, string>>;
  /** The fault that halted the chip, if any. */
  readonly fault: Fault | undefined;
}

/** The default range of a slider: up to a power of ten that is at least twice the initial value's magnitude. */
function defaultRange(initial: number, signed: boolean): { min: number; max: number } {
  let max = 1;
  while (max < 2 * Math.abs(initial) && max < 1e300) max *= 10;
  return { min: signed || initial <= 0 ? -max : 0, max };
}

export function controlsOf(sim: Simulation, owner: string): Control[] {
  const { signals, wires, chips } = internalsOf(sim).live.runtime;
  if (!signals.has(owner)) return [];
  const ports = chips.get(owner)?.ports;
  const params = Array.from(
    ports?.params ?? [],
    ([name, { value, initial, unit = "", ...range }]): Control => ({
      ...defaultRange(initial, false),
      ...range,
      signal: `${owner}.${name}`,
      kind: "param",
      value,
      unit,
    }),
  );
  const inputs = [...signals.quantitiesOf(owner)].flatMap(([key, quantity]) => {
    const { port, type } = quantity;
    const input = `${owner}.${key}`;
    if (port?.direction !== "input" || wires.sources.has(input) || type === "string" || type === "body") return [];
    const [values, initials] = [port.value, port.initial].map((each) =>
      typeof each === "object" ? toTriple(each) : [each as number],
    );
    const range =
      type === "angle"
        ? { min: -180, max: 180 }
        : defaultRange(Math.max(...initials.map(Math.abs)), type === "vector" || initials[0] < 0);
    const options = ports?.byName.get(key)?.options;
    const unit = unitOf(sim, input) || (type === "angle" ? "deg" : "");
    return componentNames(input, quantity).map(
      (signal, i): Control => ({ ...range, ...options, signal, kind: "input", value: values[i], unit }),
    );
  });
  return [...params, ...inputs];
}

export function metersOf(sim: Simulation): Meter[] {
  const { live } = internalsOf(sim);
  return Array.from(live.runtime.chips.values(), (chip) => {
    const { name, fault, usage, settings, program } = chip;
    return {
      chip: name,
      faulted: fault !== undefined,
      receivesChat: live.receivesChat(chip),
      fuel: [usage.fuel, settings.quota.soft],
      memory: [usage.memory, settings.quota.memory],
      files: [...program.fileNames()],
    };
  });
}

export const codeOf = (sim: Simulation): ChipCode[] =>
  Array.from(internalsOf(sim).live.runtime.chips.values(), ({ name, settings, program, fault }) => ({
    chip: name,
    script: program.entry,
    language: settings.language,
    sources: Object.fromEntries([...program.sources].filter(([path]) => !isInlineScript(path))),
    fault,
  }));

/** Objects whose identity changes whenever `codeOf` would. They are cheap enough to compare at every frame. */
export const programsOf = (sim: Simulation): unknown[] =>
  [...internalsOf(sim).live.runtime.chips.values()].flatMap(({ program, fault }) => [program, fault]);

/** The chips whose loaded code differs from the current text of their files. */
export const staleChips = (sim: Simulation, read: (path: string) => string | undefined): string[] =>
  [...internalsOf(sim).live.runtime.chips.values()]
    .filter(({ program }) =>
      [...program.sources].some(([path, text]) => !isInlineScript(path) && text !== normaliseText(read(path) ?? text)),
    )
    .map(({ name }) => name);
