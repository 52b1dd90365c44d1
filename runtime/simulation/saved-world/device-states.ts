/**
 * The state that each type of device has in the portable layer. A type that is not listed has none. These keys are part
 * of the format: if a law renames one, this file must translate it.
 */

import { z } from "zod";
import { number, triple } from "../../../engine/math/value-schemas";
import { fromTriple } from "../../../engine/math/vec3";
import { KEYS, type Key } from "../../../engine/players/controls";
import { modesSchema } from "../../../engine/players/modes";
import { MAX_STORED_POSITIONS } from "../../../engine/wiremod/gps";
import { MAX_BOGEYS, MAX_TARGETS } from "../../../engine/wiremod/target-finder";
import { bodyId, list, portValue, rotation } from "../../saves/schema";
import { writePortValue, writeRotation } from "../../saves/written-values";
import { drawingSchema } from "../../screens/schema";
import { gateState } from "./gate-state";

const amount = number(-1e15, 1e15);
const vector = triple(amount).transform(fromTriple);

/** A value for each of a sensor's outputs. */
const reading = z.record(z.string(), portValue);

const sensorState = z.object({
  next: amount.optional(),
  latest: reading.optional(),
  queue: list(z.object({ due: amount, reading }), 20_000).optional(),
});

const inputChanges = z.object({ received: reading.optional() });

/** The keys of any state that hold the values of ports. */
export type PortValues = z.output<typeof sensorState> & z.output<typeof inputChanges>;

type StateSchemas = Readonly<Record<string, z.ZodType<object>>>;

function createSchemas(): StateSchemas {
  const channel = z.object({ target: bodyId, held: z.boolean(), cursor: z.int().min(0) });

  /** A hinge's angle, not wrapped. Without it, the count of revolutions starts from zero. */
  const hinge = z.object({ angle: amount.optional() });
  const drive = hinge.extend({ brake: amount });
  const servo = z.object({ angle: amount, force: z.number(), targets: z.tuple([amount, amount, amount]) });
  const toggle = z.object({ pressed: z.boolean(), on: z.boolean() });

  return {
    axis: hinge,
    servo,
    linearServo: servo,
    gear: z.object({ error: amount, force: z.number(), steadyForce: amount, positions: list(amount, 2) }),
    clutch: z.object({ friction: amount }),
    rope: z.object({ length: amount }),
    elastic: z.object({ rest: amount, tension: z.number() }),
    hydraulic: z.object({ rest: amount, min: amount, max: amount }),
    wireHydraulic: inputChanges.extend({
      rest: amount,
      constant: amount,
      direction: amount.default(0),
      moved: amount.optional(),
    }),
    muscle: z.object({ rest: amount, min: amount, ticks: amount }),
    winch: z.object({ rest: amount }),
    motor: drive,
    wireMotor: hinge,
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
      uses: amount.default(0),
      modes: modesSchema.default({}),
    }),
    seat: z.object({ requested: amount, locked: z.boolean(), thirdPerson: z.boolean(), ejects: z.boolean() }),
    podController: inputChanges.extend({
      seat: z.string().optional(),
      damage: number(0, 1e15),
      strips: z.boolean(),
      ejects: z.boolean(),
      button: z.string().optional(),
    }),
    cameraController: inputChanges.extend({
      pos: vector,
      rot: rotation,
      seats: list(z.string(), 16_000),
      parent: amount,
      due: amount,
    }),
    screen: z.object({
      seat: z.string().optional(),
      viewers: list(amount, 10_000),
      linked: list(amount, 2),
      user: amount,
      drawing: z.lazy(drawingSchema).optional(),
    }),
    button: toggle,
    keyboard: toggle,
    gate: gateState,
    gyroscope: sensorState,
    speedometer: sensorState,
    gps: sensorState,
    accelerometer: sensorState,
    encoder: sensorState,
    ranger: sensorState,
    targetFinder: sensorState,
    wireVectorThruster: inputChanges.extend({ vector }),
    wireHoverball: inputChanges.extend({ target: amount, on: z.boolean().optional() }),
    wireWheel: inputChanges.extend({ angle: amount, go: number(-1, 1), flipped: z.boolean() }),
    wireTurret: z.object({ ready: amount }),
    wireRanger: sensorState,
    wireGyroscope: sensorState,
    wireSpeedometer: sensorState,
    wireGps: inputChanges.extend({
      ...sensorState.shape,
      stored: list(vector, MAX_STORED_POSITIONS).optional(),
      current: z.int().min(0).max(MAX_STORED_POSITIONS).optional(),
    }),
    wireTargetFinder: inputChanges.extend({
      channels: list(channel, MAX_TARGETS),
      bogeys: list(bodyId, MAX_BOGEYS),
      next: amount,
    }),
    wireButton: inputChanges.extend({ ...toggle.shape, user: bodyId }),
  };
}

let schemas: StateSchemas | undefined;

/** By the type's name. The schemas are built at first use, to keep start-up fast. */
export function deviceStates(): StateSchemas {
  schemas ??= createSchemas();
  return schemas;
}

/** Copies a device's settings or state, with each vector and each quaternion as a list of numbers. */
export function withLists(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withLists);
  if ("x" in value && "z" in value)
    return "w" in value ? writeRotation(value as never) : writePortValue(value as never);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withLists(each)]));
}
