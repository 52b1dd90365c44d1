import type { Collider } from "../geometry/compound-shape";
import type { Shape } from "../geometry/shape";
import { ORIGIN } from "../math/pose";
import type { Body } from "./body";
import type { Traits } from "./traits";

/**
 * One collider of a body, as the drag and buoyancy laws see it. It caches the values that each tick reads from the
 * body, its settings and the collider, which are far apart in memory.
 */
export interface DragSurface extends Pick<Traits, "drag" | "dragCoefficient" | "samplePerShape"> {
  readonly body: Body;
  readonly collider: Collider;
  /** The three sides of the collider's equivalent box, followed by its `angularDragFactor` about each axis. */
  readonly dimensions: readonly number[];
  /** Undefined for a box, which `dimensions` describes fully. */
  readonly shape: Shape | undefined;
  /** Whether the body is its assembly's only member. */
  readonly isSoleMember: boolean;
  /** Whether the collider's centroid is the assembly's mass centre. */
  readonly isCentred: boolean;
  /** Whether the collider's frame is the body's frame. */
  readonly isAligned: boolean;
  /** Whether this is the body's last drag surface. */
  readonly isLast: boolean;
  /** Whether the body has any damping trait. */
  readonly hasDamping: boolean;
}

/** h·S⁴/32, where h is the equivalent box's side along an axis, and S is the longer of the other two sides. */
function angularDragFactor(h: number, a: number, b: number): number {
  const square = Math.max(a * a, b * b);
  return (h * square * square) / 32;
}

/** One drag surface for each collider that has mass. */
export function dragSurfacesOf(body: Body): DragSurface[] {
  const { shape: compound, drag, dragCoefficient, samplePerShape } = body.settings;
  const { linearDamping, angularDamping, floorDamping, freeFallDamping, waterDamping } = body.settings;
  const isSoleMember = body.offset === ORIGIN;
  const colliders = compound.colliders.filter(({ massFraction }) => massFraction !== 0);
  return colliders.map((collider, i) => {
    const { x, y, z } = collider.boxSize;
    return {
      body,
      collider,
      dimensions: [x, y, z, angularDragFactor(x, y, z), angularDragFactor(y, x, z), angularDragFactor(z, x, y)],
      shape: collider.shape.type === "box" ? undefined : collider.shape,
      drag,
      dragCoefficient,
      samplePerShape,
      isSoleMember,
      isCentred: isSoleMember && compound.colliders.length === 1,
      isAligned: collider.pose === ORIGIN,
      isLast: i === colliders.length - 1,
      hasDamping: linearDamping + angularDamping + floorDamping + freeFallDamping + waterDamping > 0,
    };
  });
}
