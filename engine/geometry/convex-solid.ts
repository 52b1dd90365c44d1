import { clamp } from "../math/units";
import { addScaled, dot, isZero, length, normalize, sub, type Vec3, vec3, X, Y, Z, ZERO } from "../math/vec3";
import type { Polyhedron } from "./polyhedron";
import { capsuleCylinderHeight, type Primitive } from "./shape";
import { PARALLEL, type Plane, planeOf, type Ray, type RayHit, type Solid, signedDistance } from "./solid";

const INSIDE: RayHit = { fraction: 0, normal: ZERO };

const projectOnXY = ({ x, y }: Vec3): Vec3 => vec3(x, y, 0);

/** The fractions of `delta` between which a line is within `radius` of the origin. */
function chord(from: Vec3, delta: Vec3, radius: number): [enter: number, leave: number] | undefined {
  const speedSquared = dot(delta, delta);
  if (speedSquared === 0) return length(from) <= radius ? [-Infinity, Infinity] : undefined;
  const middle = -dot(from, delta) / speedSquared;
  const nearest = addScaled(from, delta, middle);
  const half = Math.sqrt((radius * radius - dot(nearest, nearest)) / speedSquared);
  return half >= 0 ? [middle - half, middle + half] : undefined;
}

/** The intersection of some half-spaces with a cylinder about the Z axis, whose radius may be infinite. */
export class ConvexSolid implements Solid {
  constructor(
    private readonly planes: readonly Plane[],
    private readonly radius = Infinity,
  ) {}

  /** The hit test moves each plane outwards by the tolerance, so that no ray passes between two flush solids. */
  cast({ from, delta, tolerance }: Ray): RayHit | undefined {
    const parallel = PARALLEL * length(delta);
    let startsInside = true;
    let [enter, leave] = [0, 1];
    let fraction = -Infinity;
    let normal: Vec3 | undefined;
    let grazed: Vec3 | undefined;
    if (this.radius < Infinity) {
      const [start, step] = [projectOnXY(from), projectOnXY(delta)];
      const span = chord(start, step, this.radius);
      startsInside = length(start) < this.radius - tolerance;
      if (!span || (!startsInside && dot(start, step) >= -parallel * this.radius)) return undefined;
      leave = Math.min(1, span[1]);
      if (!startsInside) {
        [fraction] = span;
        enter = Math.max(0, fraction);
        normal = normalize(addScaled(start, step, fraction));
      }
    }
    for (const plane of this.planes) {
      const height = signedDistance(plane, from);
      const rate = dot(plane.normal, delta);
      if (height < -tolerance) {
        if (rate > 0) leave = Math.min(leave, (tolerance - height) / rate);
        continue;
      }
      startsInside = false;
      if (height <= tolerance && Math.abs(rate) <= parallel) grazed = plane.normal;
      else if (rate >= 0) return undefined;
      else {
        enter = Math.max(enter, (tolerance - height) / rate);
        if (-height / rate > fraction) [fraction, normal] = [-height / rate, plane.normal];
      }
    }
    if (startsInside) return INSIDE;
    return normal && enter <= leave ? { fraction: clamp(fraction, 0, leave), normal, grazed } : undefined;
  }

  facesAt(point: Vec3, margin: number): Plane[] {
    const near: Plane[] = [];
    if (this.radius < Infinity && length(projectOnXY(point)) > this.radius + margin) return near;
    for (const plane of this.planes) {
      const height = signedDistance(plane, point);
      if (height > margin) return [];
      if (height >= -margin) near.push(plane);
    }
    return near;
  }
}

/** The points within a radius of a segment of the Z axis. A sphere is a capsule whose segment has zero length. */
class CapsuleSolid implements Solid {
  constructor(
    private readonly radius: number,
    private readonly halfLength: number,
  ) {}

  cast({ from, delta, tolerance }: Ray): RayHit | undefined {
    const { radius, halfLength } = this;
    const outward = this.#fromAxis(from);
    if (length(outward) < radius - tolerance) return INSIDE;
    if (dot(outward, delta) >= 0) return undefined;
    const side = chord(projectOnXY(from), projectOnXY(delta), radius)?.[0];

    const entries = [-halfLength, halfLength].map((z) => chord(addScaled(from, Z, -z), delta, radius)?.[0] ?? Infinity);
    if (side !== undefined && Math.abs(from.z + side * delta.z) <= halfLength) entries.push(side);
    const fraction = Math.max(0, Math.min(...entries));
    return fraction <= 1
      ? { fraction, normal: normalize(this.#fromAxis(addScaled(from, delta, fraction))) }
      : undefined;
  }

  facesAt(): Plane[] {
    return [];
  }

  #fromAxis(point: Vec3): Vec3 {
    return sub(point, vec3(0, 0, clamp(point.z, -this.halfLength, this.halfLength)));
  }
}

const slab = (axis: Vec3, size: number): Plane[] =>
  [axis, sub(ZERO, axis)].map((normal) => ({ normal, offset: size / 2 }));

export function primitiveSolid(shape: Primitive): Solid {
  if (shape.type === "box") return new ConvexSolid([X, Y, Z].flatMap((axis) => slab(axis, dot(axis, shape.size))));
  if (shape.type === "cylinder") return new ConvexSolid(slab(Z, shape.height), shape.radius);
  return new CapsuleSolid(shape.radius, shape.type === "capsule" ? capsuleCylinderHeight(shape) / 2 : 0);
}

/** Coplanar triangles are merged into one face. */
export function hullSolid(hull: Polyhedron): Solid {
  const planes: Plane[] = [];
  for (const triangle of hull.triangles) {
    const plane = planeOf(hull, triangle);
    const isKnown = planes.some(({ normal }) => length(sub(normal, plane.normal)) < PARALLEL);
    if (!isKnown && !isZero(plane.normal)) planes.push(plane);
  }
  return new ConvexSolid(planes);
}
