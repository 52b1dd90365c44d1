import type { Collider, ImpulseJoint, RigidBody, World } from "@dimforge/rapier3d-compat";
import { boundsOf } from "../../engine/math/bounds";
import { toWorld } from "../../engine/math/pose";
import { IDENTITY, rotate } from "../../engine/math/quat";
import { addOuter, type Tensor } from "../../engine/math/tensor";
import { clamp } from "../../engine/math/units";
import { isZero, length, scale, sub, type Vec3, X, Y, Z, ZERO } from "../../engine/math/vec3";
import type { Physics, PhysicsHit, PhysicsRay } from "../game-physics/physics";
import { quote } from "../text/suggestions";
import { AXES_BY_UP, rotationToScript } from "./axes";
import { type RapierOptions, settingsFor } from "./options";
import { boxFor, colliderCorners } from "./shapes";
import { applyThrust } from "./thrust";
import { trianglesSwept } from "./triangles";
import { consoleWarnings } from "./warnings";

/** A `Physics` whose ids are the handles of Rapier's rigid bodies. */
export interface RapierPhysics extends Physics {
  /** Converts a position or a velocity from Rapier's axes and units to the scripts'. */
  toScript(vector: Vec3): Vec3;
  /** Converts a position or a velocity from the scripts' axes and units to Rapier's. */
  toRapier(vector: Vec3): Vec3;
}

/** Rapier's `QueryFilterFlags.EXCLUDE_SENSORS`. */
const EXCLUDE_SENSORS = 8;

/** The price of each triangle under a cast. */
const TRIANGLE_FUEL = { ray: 5, box: 200 };

/**
 * Lets chips use the rigid bodies of a Rapier world. Pass a function if the game replaces its world, as
 * `World.restoreSnapshot` does. Call the chips' `step` and then the world's `step` in each tick.
 */
export function rapierPhysics(world: World | (() => World), options: RapierOptions = {}): RapierPhysics {
  const currentWorld = typeof world === "function" ? world : () => world;
  const warn = consoleWarnings();
  const { scale: units, up, nameOf, ownerOf, speedLimit, spinLimit } = settingsFor(currentWorld(), options, warn);
  const axes = AXES_BY_UP[up];
  const toScript = (vector: Vec3): Vec3 => axes.toScript(vector, units);
  const toRapier = (vector: Vec3): Vec3 => axes.toRapier(vector, 1 / units);

  /** The names as of the last search. The game may have changed them since, so each use is checked. */
  const handlesByName = new Map<string, number>();

  /** Rapier's own look-up ignores a handle's generation, and so can return a later body. */
  function bodyWith(handle: number | undefined): RigidBody | undefined {
    const body = handle === undefined ? undefined : currentWorld().getRigidBody(handle);
    return body && body.handle === handle ? body : undefined;
  }

  /** The tensor is the sum of I·a·aᵀ over the principal axes a. */
  function inertiaOf(body: RigidBody): Tensor {
    const { x, y, z } = scale(body.principalInertia(), units * units);
    const frame = body.principalInertiaLocalFrame();
    const axis = (local: Vec3): Vec3 => axes.toScript(rotate(frame, local), 1);
    return addOuter(addOuter(addOuter([ZERO, ZERO, ZERO], axis(X), x), axis(Y), y), axis(Z), z);
  }

  /** Undefined for the ground: a collider with no body, or a fixed body with no name. */
  function handleFor(collider: Collider): number | undefined {
    // In a world from `restoreSnapshot`, `collider.parent()` returns the first body for a collider that has none.
    const body = bodyWith(currentWorld().colliders.raw.coParent(collider.handle));
    return body && (!body.isFixed() || nameOf(body)) ? body.handle : undefined;
  }

  /**
   * Runs a query with a ray's filter, which Rapier calls before it tests a collider. `size` is that of a swept box, in
   * Rapier's units. An error in `nameOf` must not unwind through Rapier's WebAssembly.
   */
  function withFilter<T>(ray: PhysicsRay, size: Vec3, query: (filter: (collider: Collider) => boolean) => T): T {
    const delta = toRapier(sub(ray.to, ray.from));
    const price = isZero(size) ? TRIANGLE_FUEL.ray : TRIANGLE_FUEL.box;
    const errors: unknown[] = [];
    const result = query((collider) => {
      try {
        return ray.accepts(handleFor(collider)) && ray.charge(price * trianglesSwept(collider, size, delta));
      } catch (error) {
        errors.push(error);
        return false;
      }
    });
    if (errors.length > 0) throw errors[0];
    return result;
  }

  const hitOn = (collider: Collider, fraction: number, normal: Vec3): PhysicsHit => ({
    fraction: clamp(fraction, 0, 1),
    // A cast that starts inside a collider may give any normal.
    normal: fraction > 0 ? axes.toScript(normal, 1) : ZERO,
    body: handleFor(collider),
  });

  return {
    toScript,
    toRapier,
    speedLimit,
    spinLimit,

    get gravity() {
      // A new world keeps the game's doubles, but Rapier steps with floats, and a restored world has only those.
      return 0 - Math.fround(currentWorld().gravity[up]) * units;
    },

    find(name) {
      const known = bodyWith(handlesByName.get(name));
      if (known && nameOf(known) === name) return known.handle;
      const found: number[] = [];
      currentWorld().forEachRigidBody((body) => {
        if (nameOf(body) === name) found.push(body.handle);
      });
      if (found.length > 1)
        warn("name", `${found.length} bodies have the name ${quote(name)}. The name refers to only one of them.`);
      if (handlesByName.size > 2 * currentWorld().bodies.len()) handlesByName.clear();
      if (found.length > 0) handlesByName.set(name, found[0]);
      return found[0];
    },

    describe(handle) {
      const body = bodyWith(handle);
      if (!body) return undefined;
      const { m11, m22, m33 } = body.effectiveWorldInvInertia();
      return {
        name: nameOf(body),
        owner: ownerOf(body),
        mass: body.mass(),
        inertia: inertiaOf(body),
        massCenter: toScript(body.localCom()),
        frozen: !body.isDynamic() || !body.isEnabled(),
        fixedRotation: m11 + m22 + m33 === 0,
        asleep: body.isSleeping(),
      };
    },

    motion(handle) {
      const body = bodyWith(handle) as RigidBody;
      const rot = body.rotation();
      return {
        // `worldCom` is out of date for a new body that has no collider.
        pos: toScript(toWorld({ pos: body.translation(), rot }, body.localCom())),
        rot: rotationToScript(axes, rot),
        vel: toScript(body.linvel()),
        angVel: axes.toScript(body.angvel(), 1),
      };
    },

    applyImpulse(handle, linear, angular) {
      const body = bodyWith(handle);
      if (!body) return;
      if (!isZero(linear)) applyThrust(currentWorld(), body, toRapier(linear), warn);
      if (!isZero(angular)) body.applyTorqueImpulse(axes.toRapier(angular, 1 / (units * units)), true);
    },

    cast(ray) {
      // The direction is the whole segment, so the time of impact is the fraction.
      const segment = { origin: toRapier(ray.from), dir: toRapier(sub(ray.to, ray.from)) };
      const hit = withFilter(ray, ZERO, (filter) =>
        currentWorld().castRayAndGetNormal(
          segment as Parameters<World["castRay"]>[0],
          1,
          true,
          EXCLUDE_SENSORS,
          undefined,
          undefined,
          undefined,
          filter,
        ),
      );
      return hit ? hitOn(hit.collider, hit.timeOfImpact, hit.normal) : undefined;
    },

    castBox(ray, size) {
      const box = boxFor(currentWorld(), toRapier(size));
      if (!box) return undefined;
      const [from, delta] = [toRapier(ray.from), toRapier(sub(ray.to, ray.from))];
      const distance = length(delta);
      return withFilter(ray, toRapier(size), (filter) => {
        const filters = [EXCLUDE_SENSORS, undefined, undefined, undefined, filter] as const;
        // Rapier's sweep finds nothing if the box does not move.
        if (distance === 0) {
          const collider = currentWorld().intersectionWithShape(from, IDENTITY, box, ...filters);
          return collider ? hitOn(collider, 0, ZERO) : undefined;
        }
        const hit = currentWorld().castShape(
          from,
          IDENTITY,
          scale(delta, 1 / distance),
          box,
          0,
          distance,
          true,
          ...filters,
        );
        return hit ? hitOn(hit.collider, hit.time_of_impact / distance, hit.normal1) : undefined;
      });
    },

    joined(handle) {
      // A fixed body stands for the world, which connects nothing.
      if (bodyWith(handle)?.isFixed()) return [];
      const { impulseJoints } = currentWorld();
      const joints: number[] = [];
      impulseJoints.forEachJointHandleAttachedToRigidBody(handle, (joint) => void joints.push(joint));
      const others: number[] = [];
      for (const jointHandle of joints) {
        const joint = impulseJoints.get(jointHandle) as ImpulseJoint;
        const first = joint.body1();
        const other = first.handle === handle ? joint.body2() : first;
        if (!other.isFixed()) others.push(other.handle);
      }
      return others;
    },

    bounds(handle) {
      const corners = colliderCorners(bodyWith(handle) as RigidBody).map(toScript);
      if (corners.length === 0) return undefined;
      const [min, max] = boundsOf(corners);
      return { min, max };
    },
  };
}
