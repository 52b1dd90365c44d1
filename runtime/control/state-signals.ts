/** Chooses the bodies that a model describes, and the signals that may serve as its state. */
import type { Assembly } from "../../engine/body/assembly";
import type { Body } from "../../engine/body/body";
import { dynamicAssemblyOf } from "../../engine/device/graph";
import { rotationVectorBetween, toAngles, unrotate } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { unwrap } from "../../engine/math/units";
import { maxAbs } from "../../engine/math/vec3";
import type { Mobility } from "../../engine/world/degrees-of-freedom";
import type { Plant } from "./plant";

export interface StateSignal {
  readonly name: string;
  /** Reads the value. An angle is read without a jump at ±180°. */
  read(): number;
}

/** Euler angles are singular at a pitch of ±90°. Beyond this pitch, the attitude is a rotation vector instead. */
const MAX_PITCH = 80;

const XYZ = ["x", "y", "z"] as const;

export const isWrappingAngle = (signal: string): boolean => /\.(angle|pitch|yaw|roll)$/i.test(signal);

/** Whether the state is the rotation of a body from its attitude in the model, which no signal gives. */
export const isRotationVector = (signal: string): boolean => /\.attitude\.[xyz]$/.test(signal);

export function stateSignal(plant: Plant, name: string): StateSignal {
  const start = plant.read(name);
  return { name, read: isWrappingAngle(name) ? () => unwrap(plant.read(name), start, 360) : () => plant.read(name) };
}

function attitudeOf(plant: Plant, { id, name, rot }: Body): StateSignal[] {
  if (Math.abs(toAngles(rot).x) < MAX_PITCH)
    return ["pitch", "yaw", "roll"].map((part) => stateSignal(plant, `${name}.angles.${part}`));
  return XYZ.map((axis) => ({
    name: `${name}.attitude.${axis}`,
    read: () =>
      unrotate(rot, rotationVectorBetween(rot, (plant.world.body(id) as Body).rot))[axis] * DEGREES_PER_RADIAN,
  }));
}

/** The candidates for a minimal state, in order of preference. Positions come before speeds. */
export function candidateStates(plant: Plant, { joints, freeBodies }: Mobility): StateSignal[] {
  const named = (name: string): StateSignal => stateSignal(plant, name);
  const parts = (name: string): StateSignal[] => XYZ.map((axis) => named(`${name}.${axis}`));
  const isOnSocket = ({ devices }: Body): boolean =>
    devices.some(({ setup }) => ["ballSocket", "advancedBallSocket"].includes(setup.typeName));
  const inOrder = (body: Body, linear: StateSignal[], angular: StateSignal[]): StateSignal[] =>
    isOnSocket(body) ? [...angular, ...linear] : [...linear, ...angular];
  return [
    ...joints.map(({ name, type }) => named(`${name}.${type.coordinate?.name}`)),
    ...freeBodies.flatMap((body) => inOrder(body, parts(`${body.name}.pos`), attitudeOf(plant, body))),
    ...joints.map(({ name }) => named(`${name}.speed`)),
    ...freeBodies.flatMap((body) => inOrder(body, parts(`${body.name}.vel`), parts(`${body.name}.angVelVector`))),
  ];
}

/**
 * The dynamic assemblies in the contraptions of `named`. With `withOthers`, also those of every contraption that is not
 * lying on something.
 */
export function assembliesOf({ world }: Plant, named: readonly Body[], withOthers: boolean): Assembly[] {
  const contraptions = new Set(named.map((body) => world.contraptionOf(body)));
  if (withOthers) {
    for (const contraption of new Set(Array.from(world.bodies(), (body) => world.contraptionOf(body))))
      if (![...contraption].some((body) => dynamicAssemblyOf(body) && world.contacts.isTouching(body.id)))
        contraptions.add(contraption);
  }
  const assemblies = [...contraptions].flatMap((bodies) =>
    [...bodies].flatMap((body) => dynamicAssemblyOf(body) ?? []),
  );
  return [...new Set(assemblies)].sort((p, q) => p.members[0].id - q.members[0].id);
}

/** The largest coordinate of any of the assemblies, which decides the rounding error of their positions. */
export const reachOf = (assemblies: readonly Assembly[]): number =>
  assemblies.reduce((most, { joltBody }) => Math.max(most, maxAbs(joltBody.pos)), 1);
