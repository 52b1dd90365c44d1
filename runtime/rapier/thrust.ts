/**
 * Rapier spreads gravity over the n substeps of a step. An impulse of m·g·dt before the step therefore does not hold a
 * body still: the body rises by g·dt²·(n − 1)/2n, and a hovering script settles too high. This module makes a linear
 * impulse act as a constant force during the next step instead. The velocity after the step is the same.
 */
import type { RigidBody, World } from "@dimforge/rapier3d-compat";
import { add, sameVector, scale, type Vec3, ZERO } from "../../engine/math/vec3";
import type { Warn } from "./warnings";

interface PendingImpulse {
  readonly impulse: Vec3;
  /** The body's velocity just after the impulse. If that has changed, the game has overridden the impulse. */
  readonly vel: Vec3;
  /** The number of impulses since the last step. */
  readonly count: number;
}

/** More pushes than this on one body between two steps suggest that the game does not step its world. */
const USUAL_PUSHES = 50;

type PendingImpulses = Map<RigidBody, PendingImpulse>;

const pendingByWorld = new WeakMap<World, PendingImpulses>();

/** Replaces each pending impulse with a force, and returns the game's own force on each of those bodies. */
function convertToForces(pending: PendingImpulses, timestep: number): [RigidBody, Vec3][] {
  const ownForces: [RigidBody, Vec3][] = [];
  for (const [body, { impulse, vel }] of pending) {
    if (!(timestep > 0 && body.isValid() && sameVector(body.linvel(), vel))) continue;
    ownForces.push([body, body.userForce()]);
    body.applyImpulse(scale(impulse, -1), false);
    body.addForce(scale(impulse, 1 / timestep), false);
  }
  pending.clear();
  return ownForces;
}

/** Rapier keeps a force until it is reset, and has no callback around a step. So the world's `step` is wrapped. */
function wrapStep(world: World): PendingImpulses {
  const pending: PendingImpulses = new Map();
  const step = world.step.bind(world);
  world.step = (...args) => {
    const ownForces = convertToForces(pending, world.timestep);
    try {
      step(...args);
    } finally {
      for (const [body, force] of ownForces) {
        body.resetForces(false);
        body.addForce(force, false);
      }
    }
  };
  pendingByWorld.set(world, pending);
  return pending;
}

/** Changes the body's velocity now. Between steps, the world holds no such force, so its snapshots hold none. */
export function applyThrust(world: World, body: RigidBody, impulse: Vec3, warn: Warn): void {
  const pending = pendingByWorld.get(world) ?? wrapStep(world);
  const earlier = pending.get(body);
  const sum = earlier && sameVector(body.linvel(), earlier.vel) ? earlier.impulse : ZERO;
  body.applyImpulse(impulse, true);
  const count = (earlier?.count ?? 0) + 1;
  pending.set(body, { impulse: add(sum, impulse), vel: body.linvel(), count });
  if (count > USUAL_PUSHES)
    warn("step", `Chips have pushed a body ${count} times with no world.step(). Call it after each step of the chips.`);
}
