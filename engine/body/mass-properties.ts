import type { LeafShape } from "../jolt/shape-cache";
import { ORIGIN, type Pose, poseToWorld } from "../math/pose";
import { type PrincipalAxes, principalAxes } from "../math/principal-axes";
import { addTensors, flatten, inertiaAboutOrigin, invert, isIsotropic, type Tensor, traceOf } from "../math/tensor";
import { RADIANS_PER_DEGREE } from "../math/trig";
import type { Body } from "./body";
import { type DragSurface, dragSurfacesOf } from "./drag-surface";

export interface VelocityLimits {
  /** units/s */
  readonly speedLimit: number;
  /** rad/s */
  readonly spinLimit: number;
}

/** A body's shapes, placed in its assembly's frame. */
export const leavesOf = ({ id, settings, offset }: Body): LeafShape[] =>
  settings.shape.colliders.map((piece) => ({
    bodyId: id,
    collider: piece,
    pose: offset === ORIGIN ? piece.pose : poseToWorld(offset, piece.pose),
  }));

/** Bodies' own limits replace the world's, and the lowest of them holds. */
function limitsOf(members: readonly Body[], world: VelocityLimits): VelocityLimits {
  const lowest = (key: keyof VelocityLimits, unit: number): number => {
    const own = members.flatMap(({ settings }) => settings[key] ?? []);
    return own.length ? own.reduce((a, b) => Math.min(a, b)) * unit : world[key];
  };
  return { speedLimit: lowest("speedLimit", 1), spinLimit: lowest("spinLimit", RADIANS_PER_DEGREE) };
}

/** What follows from an assembly's members. It never changes, since any edit of a member makes a new assembly. */
export class MassProperties {
  /** It is fixed to the world, or has a mesh that cannot move. */
  readonly anchored: boolean;
  /** It never moves: it is anchored or frozen. */
  readonly isStatic: boolean;
  /** No force moves it: it is pinned or kinematic. */
  readonly hasInfiniteMass: boolean;
  /** Whether a torque changes its spin. */
  readonly canRotate: boolean;
  readonly mass: number;
  /** In the assembly's frame, kg·unit². */
  readonly inertia: Tensor;
  /** No unit angular impulse changes the spin by more than this, in 1/(kg·unit²). */
  readonly inverseInertiaBound: number;
  readonly limits: VelocityLimits;
  /** The thinnest side of any shape, in units. */
  readonly thickness: number;
  /** The longest step that its bodies allow, in seconds. */
  readonly maxTimeStep: number;
  /** The sum of mass times `groundFriction`, in kg. */
  readonly groundFrictionMass: number;
  /** Whether a script made any of it. */
  readonly spawned: boolean;
  /** The owner of all its bodies, or undefined if they have several. */
  readonly owner: string | undefined;
  /** Those of its solid bodies, one body after another. None if it is fixed. */
  readonly dragSurfaces: readonly DragSurface[];
  /** `inertia` and its inverse, row after row. */
  readonly flatInertia: readonly number[];
  readonly inverseInertia: readonly number[];
  /** Undefined if its spin never precesses: its moments are equal, or no torque changes its spin. */
  readonly principalAxes: PrincipalAxes | undefined;
  /** Undefined if all fall as the world says. */
  protected readonly withOwnGravity: readonly Body[] | undefined;

  constructor(
    readonly members: readonly Body[],
    worldLimits: VelocityLimits,
    offsetOf = (body: Body): Pose => body.offset,
  ) {
    const massive = members.filter((body) => body.contributesMass);
    const kinematic = massive.some(({ settings }) => settings.kinematic);
    this.anchored = members.some(
      ({ anchored, contributesShape: solid, settings }) =>
        anchored || (solid && settings.shape.immovable && !kinematic),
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
