/** The signals of bodies, devices and the world. */

import { type Body, clampMass, poseAfterOriginChange } from "../../engine/body/body";
import { gravityOn } from "../../engine/body/traits";
import { burnTimeLeft, ignite } from "../../engine/damage/fire";
import type { Device } from "../../engine/device/device";
import type { PortType, PortValue } from "../../engine/math/ports";
import type { Motion } from "../../engine/math/pose";
import { fromAngles, rotate, toAngles, unrotate } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { MAX_COORDINATE } from "../../engine/math/units";
import { isZero, maxAbs, scale, type Vec3, ZERO } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { portQuantities, type Quantities, type Quantity, readOnly } from "../chip/quantities";
import { angVelClampWarning, massClampWarning, speedClampWarning } from "../scene/clamps";
import { InputError } from "../text/errors";
import { coordinateQuantities } from "./joint-quantities";

/** The largest component of a steady force or torque. */
const MAX_LOAD = 1e15;

const settable = (read: () => number | boolean, min: number, max: number, set: (value: number) => void): Quantity => ({
  ...readOnly(read),
  prepare(value) {
    if (!((value as number) >= min && (value as number) <= max)) throw new InputError(`Must be from ${min} to ${max}.`);
    return () => set(value as number);
  },
});

export function bodyQuantities(world: World, body: Body): Quantities {
  const warn = (key: string, clamp: string | undefined): void => {
    if (clamp) world.onWarning(`${body.name}.${key}: ${clamp}`);
  };
  const motion = (type: PortType, read: () => Vec3, change: (value: Vec3) => Partial<Motion>): Quantity => ({
    type,
    read,
    prepare(value) {
      if (maxAbs(value as Vec3) > MAX_COORDINATE) throw new InputError(`Must be within ±${MAX_COORDINATE}.`);
      return () => world.changeBody(body, {}, change(value as Vec3));
    },
  });
  const localAngVel = (): Vec3 => scale(unrotate(body.rot, body.angVel), DEGREES_PER_RADIAN);
  const withAngVel = (local: Vec3): Partial<Motion> => {
    warn("angVelVector", angVelClampWarning(local, world, body));
    return { angVel: rotate(body.rot, scale(local, RADIANS_PER_DEGREE)) };
  };
  const withVel = (vel: Vec3): Partial<Motion> => {
    warn("vel", speedClampWarning(vel, world, body));
    return { vel };
  };
  const prepareMass = (mass: PortValue): (() => void) => {
    if ((mass as number) <= 0) throw new InputError("A mass must be more than 0.");
    return () => {
      warn("mass", massClampWarning(mass as number));
      world.edit(() => world.changeBody(body, { mass: clampMass(mass as number) }), { byHost: true });
    };
  };
  const pos = (): Vec3 => body.origin.pos;
  const { damage } = world;
  const setHealth = (health: number): void => {
    const lost = (body.status.health ?? 0) - health;
    if (lost > 0) damage.apply(body, lost, "direct");
    else body.setStatus({ health });
  };
  const health: Quantities =
    body.status.health === undefined ? [] : [["health", settable(() => body.status.health ?? 0, 0, 1e9, setHealth)]];
  const steady = (key: "force" | "torque"): Quantity => ({
    type: "vector",
    read: () => body.status.load?.[key] ?? ZERO,
    prepare(value) {
      if (maxAbs(value as Vec3) > MAX_LOAD) throw new InputError(`Must be within ±${MAX_LOAD}.`);
      return () => {
        const load = { force: ZERO, torque: ZERO, ...body.status.load, [key]: value as Vec3 };
        body.setStatus({ load: isZero(load.force) && isZero(load.torque) ? undefined : load });
      };
    },
  });
  const vel = (): Vec3 => body.vel;
  const angles = (): Vec3 => toAngles(body.rot);
  return [
    ["pos", motion("vector", pos, (pos) => poseAfterOriginChange(body.settings.shape, body.pose, { pos }))],
    ["vel", motion("vector", vel, withVel)],
    [
      "angles",
      motion("angle", angles, (angles) =>
        poseAfterOriginChange(body.settings.shape, body.pose, { rot: fromAngles(angles) }),
      ),
    ],
    ["angVelVector", motion("vector", localAngVel, withAngVel)],
    ["mass", { type: "number", read: () => body.settings.mass, prepare: prepareMass }],
    ["appliedForce", steady("force")],
    ["appliedTorque", steady("torque")],
    ["asleep", readOnly(() => !body.awake)],
    [
      "frozen",
      settable(
        () => body.isStatic,
        0,
        1,
        (on) => world.changeBody(body, { frozen: on !== 0 }),
      ),
    ],
    [
      "collides",
      settable(
        () => body.collides,
        0,
        1,
        (on) => world.changeBody(body, { collide: on !== 0 }),
      ),
    ],
    [
      "gravity",
      settable(
        () => gravityOn(body.settings, world.settings.gravity),
        -100_000,
        100_000,
        (gravity) => world.changeBody(body, { gravity }),
      ),
    ],
    [
      "burning",
      settable(
        () => burnTimeLeft(world, body),
        0,
        1e7,
        (seconds) => ignite(world, body, seconds),
      ),
    ],
    ...health,
  ];
}

export const DESTROYED_BODY_QUANTITIES: Quantities = [["health", readOnly(() => 0)]];

export function worldQuantities(world: World): Quantities {
  const awake = (): number => [...world.bodies()].filter((body) => body.awake).length;
  const prepare = (wind: PortValue): (() => void) => {
    if (maxAbs(wind as Vec3) > 100_000) throw new InputError("Must be within ±100000.");
    return () => world.fluids.setWind(wind as Vec3);
  };
  return [
    ["contacts", readOnly(() => world.contacts.count)],
    ["awake", readOnly(awake)],
    ["substeps", readOnly(() => world.substeps)],
    ["wind", { type: "vector", read: () => world.fluids.wind, prepare }],
  ];
}

export function deviceQuantities(world: World, device: Device): Quantities {
  // A hinge's or a slider's settable signals replace the read-only ones of its outputs.
  const ports = [
    ...portQuantities(device.ports.values(), ({ name }) => device.type.onSet?.(device, name)),
    ...coordinateQuantities(world, device),
  ];
  if (device.setup.kind === "part") return ports;
  const prepare = (value: PortValue) => (): void =>
    world.edit(() => world.setBroken(device, value !== 0), { byHost: true });
  return [["broken", { ...readOnly(() => device.broken), prepare }], ...ports];
}
