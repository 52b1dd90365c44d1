import type { Assembly } from "../body/assembly";
import { IDENTITY } from "../math/quat";
import { addOuter, addTensors, applyRotated, diagonal, invert, type Tensor } from "../math/tensor";
import { clamp } from "../math/units";
import {
  add,
  addScaled,
  addScaledInto,
  cross,
  dot,
  scale,
  scaleInto,
  scratch,
  sub,
  type Vec3,
  X,
  Y,
  Z,
  ZERO,
} from "../math/vec3";
import type { SolverBody } from "./solver-body";

/** The largest relative change in velocity. A larger one would not be a correction of integration error. */
const MAX_RESCALE = 0.02;

const MOMENTUM = scratch();

const massOf = ({ assembly }: SolverBody): number => (assembly as Assembly).mass;

export function kineticEnergyOf(bodies: readonly SolverBody[]): number {
  let sum = 0;
  for (const body of bodies) {
    const { vel, angVel } = body.now;
    sum += massOf(body) * dot(vel, vel) + dot(angVel, body.momentumInto(MOMENTUM, angVel));
  }
  return sum / 2;
}

/** The work that the step's forces have done since its start. */
export function workOn(bodies: readonly SolverBody[]): number {
  let sum = 0;
  for (const body of bodies)
    sum += massOf(body) * (dot(body.acceleration, body.now.pos) - dot(body.acceleration, body.start.pos));
  return sum;
}

interface RigidMotion {
  readonly centre: Vec3;
  readonly vel: Vec3;
  readonly angVel: Vec3;
}

function addRigidMotion(bodies: readonly SolverBody[], { centre, vel, angVel }: RigidMotion, sign: 1 | -1): void {
  for (const { now } of bodies) {
    addScaledInto(now.vel, now.vel, add(vel, cross(angVel, sub(now.pos, centre))), sign);
    addScaledInto(now.angVel, now.angVel, angVel, sign);
  }
}

/** The motion of one rigid body with the same total linear and angular momentum as these bodies. */
function rigidMotionOf(bodies: readonly SolverBody[]): RigidMotion {
  const mass = bodies.reduce((sum, body) => sum + massOf(body), 0);
  const mean = (key: "pos" | "vel"): Vec3 =>
    bodies.reduce((sum, body) => addScaled(sum, body.now[key], massOf(body) / mass), ZERO);
  const [centre, vel] = [mean("pos"), mean("vel")];
  // A body with fixed rotation absorbs angular momentum, so the mechanism does not conserve it.
  if (bodies.some(({ assembly }) => !assembly?.canRotate)) return { centre, vel, angVel: ZERO };
  let momentum = ZERO;
  let inertia = diagonal(ZERO);
  for (const body of bodies) {
    const lever = sub(body.now.pos, centre);
    const parallelAxisTerm = massOf(body) * dot(lever, lever);
    const row = (axis: Vec3): Vec3 => addScaled(body.momentumInto(MOMENTUM, axis), axis, parallelAxisTerm);
    const own: Tensor = [row(X), row(Y), row(Z)];
    inertia = addTensors(inertia, addOuter(own, lever, -massOf(body)));
    momentum = add(
      add(momentum, body.momentumInto(MOMENTUM, body.now.angVel)),
      cross(lever, scale(body.now.vel, massOf(body))),
    );
  }
  return { centre, vel, angVel: applyRotated(invert(inertia), IDENTITY, momentum) };
}

/**
 * Changes the kinetic energy by `change`, by scaling the bodies' velocities. If the mechanism is not anchored, only the
 * relative motion of its bodies is scaled, which preserves its linear and angular momentum.
 */
export function addKineticEnergy(bodies: readonly SolverBody[], change: number, isAnchored: boolean): void {
  const rigid = isAnchored ? undefined : rigidMotionOf(bodies);
  if (rigid) addRigidMotion(bodies, rigid, -1);
  const energy = kineticEnergyOf(bodies);
  const factor = energy > 0 ? clamp(Math.sqrt(Math.max(0, 1 + change / energy)), 1 - MAX_RESCALE, 1 + MAX_RESCALE) : 1;
  for (const { now } of bodies) {
    scaleInto(now.vel, now.vel, factor);
    scaleInto(now.angVel, now.angVel, factor);
  }
  if (rigid) addRigidMotion(bodies, rigid, 1);
}
