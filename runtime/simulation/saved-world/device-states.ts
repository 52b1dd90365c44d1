/**
 * The state that each type of device has in the portable layer. A type that is not listed has none. These keys are part
 * of the format: if a law renames one, this file must translate it.
 */
import { z } from "zod";
import { number, triple } from "../../../engine/math/value-schemas";
import { fromTriple } from "../../../engine/math/vec3";
import { KEYS, type Key } from "../../../engine/players/controls";
import { list, portValue, rotation } from "../../saves/schema";
import { writePortValue, writeRotation } from "../../saves/written-values";

const amount = number(-1e15, 1e15);
const point = triple(amount).transform(fromTriple);

/** A value for each of a sensor's outputs. */
const reading = z.record(z.string(), portValue);

export const sensorState = z.object({
  next: amount.optional(),
  latest: reading.optional(),
  queue: list(z.object({ due: amount, reading }), 20_000).optional(),
});

/** A hinge's angle, not wrapped. Without it, the count of revolutions starts from zero. */
const hinge = z.object({ angle: amount.optional() });
const drive = hinge.extend({ brake: amount });
const servo = z.object({ angle: amount, force: z.number(), targets: z.tuple([amount, amount, amount]) });
const toggle = z.object({ pressed: z.boolean(), on: z.boolean() });

export const DEVICE_STATES: Readonly<Record<string, z.ZodType<object>>> = {
  axis: hinge,
  servo,
  linearServo: servo,
  gear: z.object({ error: amount, force: z.number(), steadyForce: amount, positions: list(amount, 2) }),
  clutch: z.object({ friction: amount }),
  rope: z.object({ length: amount }),
  elastic: z.object({ rest: amount, tension: z.number() }),
  hydraulic: z.object({ rest: amount, min: amount, max: amount }),
  wireHydraulic: z.object({ rest: amount, constant: amount }),
  muscle: z.object({ rest: amount, min: amount, ticks: amount }),
  winch: z.object({ rest: amount }),
  motor: drive,
  physgun: z.object({ rot: rotation }),
  wheel: drive,
  hoverball: z.object({ target: amount, lastInput: amount }),
  magnet: z.object({ wasOn: z.boolean() }),
  turret: z.object({ ready: amount }),
  explosive: z.object({ pressed: z.boolean(), due: amount.optional(), fired: amount.optional() }),
  player: z.object({
    down: list(z.enum(Object.keys(KEYS) as Key[]), 100),
    jumps: z.boolean(),
    seated: z.boolean().default(false),
  }),
  seat: z.object({ requested: amount, locked: z.boolean(), thirdPerson: z.boolean(), ejects: z.boolean() }),
  podController: z.object({
    seat: z.string().optional(),
    last: z.array(amount).length(6),
    lastVehicles: z.string(),
    damage: number(0, 1e15),
    strips: z.boolean(),
    ejects: z.boolean(),
    button: z.string().optional(),
  }),
  cameraController: z.object({
    pos: point,
    rot: rotation,
    seats: list(z.string(), 1000),
    parent: amount,
    last: z.tuple([z.string(), amount, point, point, point]),
    due: amount,
  }),
  button: toggle,
  keyboard: toggle,
  gyroscope: sensorState,
  speedometer: sensorState,
  gps: sensorState,
  accelerometer: sensorState,
  encoder: sensorState,
  ranger: sensorState,
  targetFinder: sensorState,
};

/** Copies a device's settings or state, with each vector and each quaternion as a list of numbers. */
export function withLists(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withLists);
  if ("x" in value && "z" in value)
    return "w" in value ? writeRotation(value as never) : writePortValue(value as never);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withLists(each)]));
}
