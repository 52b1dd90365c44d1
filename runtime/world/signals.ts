/** What each kind of thing shows as signals. */

import { type Body, clampMass, poseAfterOriginChange } from "../../engine/body/body";
import { gravityOn } from "../../engine/body/traits";
import { burnTimeLeft, ignite } from "../../engine/damage/fire";
import type { Device } from "../../engine/device/device";
import type { Port, PortType, PortValue } from "../../engine/math/ports";
import type { Motion } from "../../engine/math/pose";
import { fromAngles, rotate, toAngles, unrotate } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { MAX_COORDINATE } from "../../engine/math/units";
import { maxAbs, scale, type Vec3 } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import { outOfRange } from "../chip/ports";
import { toSignalValue } from "../chip/values";
import { angVelClampWarning, massClampWarning, speedClampWarning } from "../scene/clamps";
import { InputError } from "../text/errors";

/** A value of a body, a device or a chip, which is one signal or three. */
export interface Quantity {
  readonly type: PortType;
  /** The port that it is, if it is one. */
  readonly port?: Port;
  read(): PortValue;
  /** For one that can be set: checks a value, and gives the act of setting it. */
  prepare?(value: PortValue): () => void;
}

export type Quantities = [key: string, Quantity][];

const readable = (read: () => number | boolean): Quantity => ({ type: "number", read: () => Number(read()) });

const settable = (read: () => number | boolean, min: number, max: number, set: (value: number) => void): Quantity => ({
  ...readable(read),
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
  const localSpin = (): Vec3 => scale(unrotate(body.rot, body.angVel), DEGREES_PER_RADIAN);
  const withSpin = (local: Vec3): Partial<Motion> => {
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
    ["angVelVector", motion("vector", localSpin, withSpin)],
    ["mass", { type: "number", read: () => body.settings.mass, prepare: prepareMass }],
    ["asleep", readable(() => !body.awake)],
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

/** All that is left of a body that was destroyed. */
export const WRECK_QUANTITIES: Quantities = [["health", readable(() => 0)]];

export function worldQuantities(world: World): Quantities {
  const awake = (): number => [...world.bodies()].filter((body) => body.awake).length;
  const prepare = (wind: PortValue): (() => void) => {
    if (maxAbs(wind as Vec3) > 100_000) throw new InputError("Must be within ±100000.");
    return () => world.fluids.setWind(wind as Vec3);
  };
  return [
    ["contacts", readable(() => world.contacts.count)],
    ["awake", readable(awake)],
    ["substeps", readable(() => world.substeps)],
    ["wind", { type: "vector", read: () => world.fluids.wind, prepare }],
  ];
}

function portQuantities(ports: Iterable<Port>, onSet?: (port: Port) => void): Quantities {
  return Array.from(ports, (port) => {
    const prepare = (value: PortValue) => (): void => {
      port.value = value;
      onSet?.(port);
    };
    return [
      port.name,
      {
        type: port.type,
        port,

        read: () => port.value,
        ...(port.direction === "input" && { prepare }),
      },
    ];
  });
}

export function deviceQuantities(device: Device): Quantities {
  const ports = portQuantities(device.ports.values());
  if (device.setup.kind === "part") return ports;
  const prepare = (value: PortValue) => (): void =>
    device.world.edit(() => device.world.setBroken(device, value !== 0), { byHost: true });
  return [["broken", { type: "number", read: () => Number(device.broken), prepare }], ...ports];
}

function paramQuantities(chip: Chip): Quantities {
  return Array.from(chip.ports.params, ([name, param]) => {
    const prepare = (value: PortValue): (() => void) => {
      const problem = outOfRange(name, value, param);
      if (problem) throw new InputError(`${problem}.`);
      return () => {
        const fault = chip.retune(name, value as number);
        if (fault)
          throw new InputError(`With ${name} at ${value}, ${fault.file}:${fault.line} fails: ${fault.message}`);
      };
    };
    return [name, { ...readable(() => param.value), prepare }];
  });
}

export function chipQuantities(chip: Chip): Quantities {
  return [
    ...paramQuantities(chip),
    ...portQuantities(chip.ports.list, ({ name, type, value }) =>
      chip.give(name, toSignalValue(chip.host.world, type, value)),
    ),
    ["quota.fuel", { type: "number", read: () => chip.usage.fuel }],
    ["quota.memory", { type: "number", read: () => chip.usage.memory }],
  ];
}
