import type { Collider } from "../geometry/compound-shape";
import type { Shape } from "../geometry/shape";
import { ORIGIN } from "../math/pose";
import type { Body } from "./body";
import type { Traits } from "./traits";

/**
 * One piece of a body, as air and water meet it. It gathers what every tick needs from the body,
 * its settings and the piece, which lie far apart in memory.
 */
export interface DragSurface extends Pick<Traits, "drag" | "dragCoefficient" | "samplePerShape"> {
  readonly body: Body;
  readonly piece: Collider;
  /** Three numbers for the sides of its equivalent box, and three for its `paddle` about each axis. */
  readonly measures: readonly number[];
  /** Undefined for a box, which the sides describe. */
  readonly shape: Shape | undefined;
  /** Its body is the whole assembly. */
  readonly alone: boolean;
  /** Its centre is the assembly's mass centre. */
  readonly central: boolean;
  /** Its frame is its body's. */
  readonly aligned: boolean;
  /** It is the last of its body's. */
  readonly last: boolean;
  /** Its body has some kind of damping. */
  readonly damped: boolean;
}

/** h·S⁴/32, where h is the equivalent box's side along an axis, and S the longer one across it. */
function paddle(h: number, a: number, b: number): number {
  const square = Math.max(a * a, b * b);
  return (h * square * square) / 32;
}

/** One for each piece that has mass. */
export function dragSurfacesOf(body: Body): DragSurface[] {
  const { shape: form, drag, dragCoefficient, samplePerShape } = body.settings;
  const { linearDamping, angularDamping, floorDamping, freeFallDamping, waterDamping } = body.settings;
  const alone = body.offset === ORIGIN;
  const pieces = form.colliders.filter(({ massFraction: share }) => share !== 0);
  return pieces.map((piece, i) => {
    const { x, y, z } = piece.boxSize;
    return {
      body,
      piece,
      measures: [x, y, z, paddle(x, y, z), paddle(y, x, z), paddle(z, x, y)],
      shape: piece.shape.type === "box" ? undefined : piece.shape,
      drag,
      dragCoefficient,
      samplePerShape,
      alone,
      central: alone && form.colliders.length === 1,
      aligned: piece.pose === ORIGIN,
      last: i === pieces.length - 1,
      damped: linearDamping + angularDamping + floorDamping + freeFallDamping + waterDamping > 0,
    };
  });
}
