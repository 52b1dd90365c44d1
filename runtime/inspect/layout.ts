/** The places of a scene's bodies and devices, from which the editor computes its geometric edits. */
import type { Device } from "../../engine/device/device";
import { JOINT_TYPES } from "../../engine/world/catalogue";
import type { World } from "../../engine/world/world";
import { checkScene } from "../scene/check";
import { expandScene } from "../scene/expand";
import { parseScene } from "../scene/parse";
import type { JsonObject } from "../scene/schema/annotations";
import type { JointEntry } from "../scene/schema/device";
import { SCENE_VERSION } from "../scene/schema/scene";
import { buildContents } from "../simulation/build/contents";
import { internalsOf } from "../simulation/internals";
import { Simulation } from "../simulation/simulation";
import { type Placement, placementOf } from "../simulation/views";
import type { FileReader } from "../text/files";
import { coordinateQuantities } from "../world/joint-quantities";

/** The placement is that of the body's origin. */
export interface BodyLayout extends Placement {
  readonly mass: number;
  /** Whether the body is frozen or kinematic. */
  readonly isFixed: boolean;
}

/** A joint or a part. A part's `a` is its carrier, and its `b` is the body that it adds. */
export interface DeviceLayout {
  readonly kind: "joint" | "part";
  /** Undefined for the world. */
  readonly a: string | undefined;
  readonly b: string | undefined;
  /** The world placement of each end. */
  readonly ends: readonly [Placement, Placement];
  /** Whether each end is written as a local frame. */
  readonly hasFrames: readonly [boolean, boolean];
  /** Whether moving one of the two bodies alone would pull the device apart. */
  readonly isRigid: boolean;
  readonly isTwoEnded: boolean;
  /** Present for a hinge or a slider. */
  readonly coordinate: "angle" | "length" | undefined;
}

/** Gears are left out, because they have no ends. */
export interface Layout {
  readonly bodies: ReadonlyMap<string, BodyLayout>;
  readonly devices: ReadonlyMap<string, DeviceLayout>;
}

export interface Layouts {
  /** With every joint closed, and before any joint has been given its starting `angle` or `length`. */
  readonly rest: Layout;
  readonly starting: Layout;
}

function deviceLayoutOf({ a, b, endA, endB, type, setup, settings, broken, holds }: Device): DeviceLayout {
  const { frameA, frameB } = settings as Partial<JointEntry>;
  return {
    kind: setup.kind,
    a: a?.name,
    b: b?.name,
    ends: [placementOf(endA), placementOf(endB)],
    hasFrames: [frameA !== undefined, frameB !== undefined],
    isRigid: holds !== undefined && !broken,
    isTwoEnded: type.twoEnded === true,
    coordinate: type.coordinate?.name,
  };
}

function layoutOfWorld(world: World): Layout {
  const bodies = Array.from(world.bodies(), ({ name, origin, settings }): [string, BodyLayout] => [
    name,
    { ...placementOf(origin), mass: settings.mass, isFixed: settings.frozen || settings.kinematic },
  ]);
  const devices = [...world.devices].filter(({ type }) => !type.gearTerms);
  return { bodies: new Map(bodies), devices: new Map(devices.map((device) => [device.name, deviceLayoutOf(device)])) };
}

export const layoutOf = (sim: Simulation): Layout => layoutOfWorld(internalsOf(sim).live.world);

/** Builds a scene without its chips, so that nothing but its joints moves a body. Throws `SceneError`. */
export async function layoutsOf(text: string, file: string, read: FileReader): Promise<Layouts> {
  const { contents } = checkScene(expandScene(...parseScene(text, file), read), read);
  const sim = await Simulation.create({ version: SCENE_VERSION });
  try {
    const { live } = internalsOf(sim);
    const { world } = live;
    const joints = contents.joints.map((joint) => {
      const key = JOINT_TYPES[joint.entry.type].coordinate?.name;
      return key ? { ...joint, entry: { ...joint.entry, [key]: undefined, speed: undefined } } : joint;
    });
    // A part's material affects no pose, and this world lacks the scene's own materials.
    const parts = contents.parts.map((part) => ({ ...part, entry: { ...part.entry, material: "default" } }));
    buildContents(live, { ...contents, joints, parts, chips: [], wires: [] }, read);
    const rest = layoutOfWorld(world);
    for (const { name, entry, location } of contents.joints) {
      const [[key, position] = []] = coordinateQuantities(world, world.devices.named(name) as Device);
      const value = key && (entry as JsonObject)[key];
      if (typeof value === "number") location.attempt(() => position?.prepare?.(value)());
    }
    return { rest, starting: layoutOfWorld(world) };
  } finally {
    sim.dispose();
  }
}
