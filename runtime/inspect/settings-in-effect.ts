/** The values that a loaded scene gives to the settings whose default is not a constant of the schema. */
import type { Body } from "../../engine/body/body";
import { fullHealth } from "../../engine/body/traits";
import type { Device } from "../../engine/device/device";
import type { Collider } from "../../engine/geometry/compound-shape";
import { ORIGIN, type Pose, poseToLocal } from "../../engine/math/pose";
import { toAngles } from "../../engine/math/quat";
import { METRES_PER_UNIT } from "../../engine/math/units";
import { toTriple } from "../../engine/math/vec3";
import { DEFAULT_QUOTA } from "../chip/quota";
import type { JointEntry } from "../scene/schema/device";
import type { Scene } from "../scene/schema/scene";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

type Settings = Readonly<Record<string, unknown>>;

const surfaceOf = ({ material, density, sensor, filter, color }: Collider): Settings => ({
  ...filter,
  material: material.name,
  density,
  sensor,
  color,
});

/** xx, yy, zz, xy, xz and yz, in kg·m². A product that is only a rounding error is 0. */
function inertiaOf({ shape, mass }: Body["settings"]): number[] {
  const [x, y, z] = shape.inertia;
  return [x.x, y.y, z.z, x.y, x.z, y.z].map((each) =>
    Math.abs(each) < 1e-9 * (x.x + y.y) ? 0 : each * mass * METRES_PER_UNIT * METRES_PER_UNIT,
  );
}

function bodySettings({ name, settings }: Body, { world, bodies }: Scene, sim: Simulation): Settings {
  const { shape, material, mass, frozen } = settings;
  const { density = material.density, sensor = false, layers = ["default"], mask = ["default"] } = bodies[name];
  const vector = (key: string): unknown[] => [..."xyz"].map((axis) => sim.signal(`${name}.${key}.${axis}`));
  return {
    ...{ mass, frozen, density, sensor, layers, mask },
    material: material.name,
    vel: vector("vel"),
    angVelVector: vector("angVelVector"),
    speedLimit: settings.speedLimit ?? world.speedLimit,
    spinLimit: settings.spinLimit ?? world.spinLimit,
    maxTimeStep: settings.maxTimeStep ?? world.maxTimeStep,
    health: fullHealth(settings),
    massCenter: bodies[name].massCenter ?? pointOf({ ...ORIGIN, pos: shape.centreOfMass }),
    inertia: inertiaOf(settings),
    visuals: shape.visuals?.map(({ color }) => ({
      material: shape.colliders[0].material.name,
      color: color ?? shape.colliders[0].color,
    })),
    shapes: shape.colliders.map((collider) => ({ ...surfaceOf(collider), mass: collider.massFraction * mass })),
  };
}

/** Rounded to a thousandth of a unit, since the solver holds positions in single precision. */
const pointOf = ({ pos }: Pose): number[] => toTriple(pos).map((each) => Math.round(each * 1000) / 1000 + 0);

function frameSettings(body: Body | undefined, end: Pose): Settings {
  const frame = poseToLocal(body?.origin ?? ORIGIN, end);
  return { at: pointOf(frame), angles: pointOf({ ...frame, pos: toAngles(frame.rot) }) };
}

function jointSettings({ setup, a, b, endA, endB, state, settings }: Device): Settings {
  const { rest, length = rest, min, max } = state as Record<string, number | undefined>;
  const { frameA, frameB } = settings as Partial<JointEntry>;
  return {
    ...{ collide: setup.collide, at: pointOf(endA), to: pointOf(endB), length, min, max },
    frameA: frameA ? undefined : frameSettings(a, endA),
    frameB: frameB ? undefined : frameSettings(b, endB),
  };
}

/** The settings of `world`, and of each body, joint and chip in the scene, by name. Call this at tick 0. */
export function settingsInEffect(sim: Simulation): Record<string, Settings> {
  const { scene, live } = internalsOf(sim);
  const settings: Record<string, Settings> = { world: { quota: { ...DEFAULT_QUOTA, ...scene.world.quota } } };
  for (const body of live.world.bodies())
    if (Object.hasOwn(scene.bodies, body.name)) settings[body.name] = bodySettings(body, scene, sim);
  for (const device of live.world.devices)
    if (Object.hasOwn(scene.joints, device.name)) settings[device.name] = jointSettings(device);
  for (const [name, chip] of live.runtime.chips) {
    const { language, owner, quota } = chip.settings;
    settings[name] = { language, owner, quota };
  }
  return settings;
}

/** The chips' and the parts' inputs that take a body, which a scene gives by name. */
export function bodyInputsOf(sim: Simulation): string[] {
  const { runtime, world } = internalsOf(sim).live;
  const parts = [...world.devices].filter(({ setup }) => setup.kind === "part" && !setup.creator);
  return [...runtime.chips.keys(), ...parts.map(({ name }) => name)].flatMap((owner) =>
    [...runtime.signals.quantitiesOf(owner)].flatMap(([key, { port, type }]) =>
      type === "body" && port?.direction === "input" ? `${owner}.${key}` : [],
    ),
  );
}
