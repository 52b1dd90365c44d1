import type { LeafShape } from "../jolt/shape-cache";
import type { MassData, VelocityLimits } from "../math/impulse";
import { ORIGIN, type Pose, poseToWorld } from "../math/pose";
import { type PrincipalAxes, principalAxes } from "../math/principal-axes";
import { addTensors, flatten, inertiaAboutOrigin, invert, isIsotropic, type Tensor, traceOf } from "../math/tensor";
import { RADIANS_PER_DEGREE } from "../math/trig";
import type { Body } from "./body";
import { type DragSurface, dragSurfacesOf } from "./drag-surface";

/** A body's colliders, with poses in its assembly's frame. */
export const leavesOf = ({ id, settings, offset }: Body): LeafShape[] =>
  settings.shape.colliders.map((collider) => ({
    bodyId: id,
    collider,
    pose: offset === ORIGIN ? collider.pose : poseToWorld(offset, collider.pose),
  }));

/** If any member has its own limit, the lowest such limit replaces the world's. */
function limitsOf(members: readonly Body[], world: VelocityLimits): VelocityLimits {
  const lowest = (key: keyof VelocityLimits, unit: number): number => {
    const own = members.flatMap(({ settings }) => settings[key] ?? []);
    return own.length ? own.reduce((a, b) => Math.min(a, b)) * unit : world[key];
  };
  return { speedLimit: lowest("speedLimit", 1), spinLimit: lowest("spinLimit", RADIANS_PER_DEGREE) };
}

/**
 * The mass, inertia and other properties derived from an assembly's members. They are constant, because any edit of a
 * member creates a new assembly.
 */
export class MassProperties implements MassData {
  /** Whether a member is welded or parented to the world, or has a mesh that cannot move. */
  readonly anchored: boolean;
  /** Whether the assembly never moves: it is anchored or frozen. */
  readonly isStatic: boolean;
  /** Whether forces have no effect: the assembly is static or kinematic. */
  readonly hasInfiniteMass: boolean;
  /** Whether a torque changes the angular velocity. */
  readonly canRotate: boolean;
  readonly mass: number;
  /** In the assembly's frame, kg·unit². */
  readonly inertia: Tensor;
  /** An upper bound on the inverse inertia about any axis, in 1/(kg·unit²). */
  readonly inverseInertiaBound: number;
  readonly limits: VelocityLimits;
  /** The smallest dimension of any collider, in units. */
  readonly thickness: number;
  /** The largest bounding radius of any member, in units. */
  readonly largestRadius: number;
  /** The longest substep that the members allow, in seconds. */
  readonly maxTimeStep: number;
  /** The sum of mass times `groundFriction`, in kg. */
  readonly groundFrictionMass: number;
  /** Whether a script created any member. */
  readonly spawned: boolean;
  /** The owner that all members share, or undefined if they differ. */
  readonly owner: string | undefined;
  /** The drag surfaces of the members that contribute a shape, grouped by body. Empty if the mass is infinite. */
  readonly dragSurfaces: readonly DragSurface[];
  /** `inertia` and its inverse, in row-major order. */
  readonly flatInertia: readonly number[];
  readonly inverseInertia: readonly number[];
  /** Undefined if the angular velocity cannot precess: the principal moments are equal, or `canRotate` is false. */
  readonly principalAxes: PrincipalAxes | undefined;
  /** The members that override the world's gravity, or undefined if none does. */
  protected readonly withOwnGravity: readonly Body[] | undefined;

  constructor(
    readonly members: readonly Body[],
    worldLimits: VelocityLimits,
    offsetOf = (body: Body): Pose => body.offset,
  ) {
    const massive = members.filter((body) => body.contributesMass);
    const kinematic = massive.some(({ settings }) => settings.kinematic);
    this.anchored = members.some(
      ({ anchored, contributesShape, settings }) =>
        anchored || (contributesShape && settings.shape.immovable && !kinematic),
    );
    this.isStatic = this.anchored || members.some(({ settings }) => settings.frozen);
    this.hasInfiniteMass = this.isStatic || kinematic;
    this.canRotate = !this.hasInfiniteMass && !massive.some(({ settings }) => settings.fixedRotation);
    this.mass = massive.reduce((sum, body) => sum + body.settings.mass, 0);
    this.inertia = massive
      .map((body) => {
        const { pos, rot } = offsetOf(body);
        return inertiaAboutOrigin(body.settings.mass, body.settings.shape.inertia, pos, rot);
      })
      .reduce(addTensors);
    const inverse = invert(this.inertia);
    this.inverseInertia = flatten(inverse);
    this.flatInertia = flatten(this.inertia);
    this.principalAxes = this.canRotate && !isIsotropic(this.inertia) ? principalAxes(this.inertia) : undefined;
    this.inverseInertiaBound = this.canRotate ? traceOf(inverse) : 0;
    this.limits = limitsOf(massive, worldLimits);
    this.thickness = members.reduce((least, { settings }) => Math.min(least, settings.shape.thickness), Infinity);
    this.largestRadius = members.reduce((most, { settings }) => Math.max(most, settings.shape.boundingRadius), 0);
    this.maxTimeStep = members.reduce((least, { settings }) => Math.min(least, settings.maxTimeStep ?? 1), 1);
    this.groundFrictionMass = massive.reduce((sum, { settings }) => sum + settings.groundFriction * settings.mass, 0);
    this.spawned = members.some(({ settings }) => settings.spawned);
    const { owner } = members[0].settings;
    this.owner = members.every(({ settings }) => settings.owner === owner) ? owner : undefined;
    this.dragSurfaces = this.hasInfiniteMass
      ? []
      : members.filter((body) => body.contributesShape).flatMap(dragSurfacesOf);
    const withOwnGravity = massive.filter((body) => body.settings.gravity !== true);
    this.withOwnGravity = withOwnGravity.length ? withOwnGravity : undefined;
  }
}
