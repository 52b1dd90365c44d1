/**
 * The interface through which chips use a game's own physics. Its frames and units are those of scripts: right-handed
 * with Z up, in kilograms, seconds, radians and units of one inch.
 */
import type { Quat } from "../../engine/math/quat";
import type { Vec3 } from "../../engine/math/vec3";

/** A vector that a game returns. The vectors that a game receives are always `{ x, y, z }`. */
export type PhysicsVector = Vec3 | readonly number[];

/** The properties of a body, apart from its motion. The body's own frame has X forward, Y left and Z up. */
export interface PhysicsBody {
  /** The name for which `find` returns this body. A body without a name can be reached only by a ranger or a joint. */
  readonly name?: string;
  /** A chip may push only the bodies that have its owner. The default is "". */
  readonly owner?: string;
  /** In kg. Pushes do not move a body of mass 0. */
  readonly mass: number;
  /**
   * About the mass centre, in the body's axes and in kg·unit². Either the moments about X, Y and Z, or the tensor's
   * three rows. Pushes do not rotate a body that has a moment of 0.
   */
  readonly inertia: PhysicsVector | readonly PhysicsVector[];
  /** The mass centre in the body's frame. The default is the origin. */
  readonly massCenter?: PhysicsVector;
  /** Whether pushes have no effect, as for a static or kinematic body. */
  readonly frozen?: boolean;
  /** Whether pushes cannot rotate the body. */
  readonly fixedRotation?: boolean;
  readonly asleep?: boolean;
}

/** The motion of a body's mass centre, in the world frame. */
export interface PhysicsMotion {
  /** In units. */
  readonly pos: PhysicsVector;
  /** The unit quaternion that rotates the body's axes to the world's. */
  readonly rot: Quat;
  /** In units/s. */
  readonly vel: PhysicsVector;
  /** In rad/s, about the world's axes. */
  readonly angVel: PhysicsVector;
}

/** A line segment in the world frame, and the things that it may hit. */
export interface PhysicsRay {
  readonly from: Vec3;
  readonly to: Vec3;
  /**
   * Whether the ray may hit this body. Without an id, whether it may hit the ground, which is everything that is not a
   * body. Each call costs the chip fuel, so call this once for each shape that the cast tests.
   */
  accepts(id?: number): boolean;
  /**
   * Charges the chip for costly work, such as a sweep over many triangles, before that work is done. Returns false if
   * the chip cannot pay. The cast should then skip the work, because its result will not be used.
   */
  charge(fuel: number): boolean;
}

/** The first thing that a ray meets. */
export interface PhysicsHit {
  /** The distance along the ray, from 0 at `from` to 1 at `to`. A ray that starts inside a solid has 0. */
  readonly fraction: number;
  /** The surface's outward normal in the world frame. */
  readonly normal: PhysicsVector;
  /** The id of the body that was hit. Absent for the ground. */
  readonly body?: number;
}

/**
 * A game's rigid bodies. An id is any finite number that the game chooses, including 0. Only `applyImpulse` may change
 * anything. Results are copied at once, so a method may reuse the object that it returns.
 */
export interface Physics {
  /** The downward acceleration that `gravity()` reports, in units/s². The game applies gravity itself. */
  readonly gravity: number;
  /** The speed above which pushes cannot take a body, in units/s. The default is 4,000. */
  readonly speedLimit?: number;
  /** The angular speed above which pushes cannot take a body, in rad/s. The default is 61.0865. */
  readonly spinLimit?: number;
  /** The id of the body that has this name, if there is one. */
  find(name: string): number | undefined;
  /** Undefined if the body no longer exists. */
  describe(id: number): PhysicsBody | undefined;
  motion(id: number): PhysicsMotion;
  /**
   * Receives the sum of one run's pushes on a body, after the run has succeeded. Both impulses are in the world frame.
   * `linear` is in kg·unit/s and acts at the mass centre. `angular` is in kg·unit²/s.
   */
  applyImpulse(id: number, linear: Vec3, angular: Vec3): void;
  /** Returns undefined for a miss. Without this method, rangers are switched off. */
  cast?(ray: PhysicsRay): PhysicsHit | undefined;
  /** As `cast`, but sweeps a world-aligned box whose sides are `size`. Hull rangers need this method. */
  castBox?(ray: PhysicsRay, size: Vec3): PhysicsHit | undefined;
  /** The ids of the bodies that joints connect directly to this one. Without this method, a contraption is one body. */
  joined?(id: number): readonly number[];
  /** The corners of the body's bounding box, in the body's frame. The default is estimated from the inertia. */
  bounds?(id: number): { readonly min: PhysicsVector; readonly max: PhysicsVector } | undefined;
}
