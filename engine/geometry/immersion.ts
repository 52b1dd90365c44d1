import { memoize } from "../math/memoize";
import { cosDeg, sinDeg } from "../math/trig";
import { clamp } from "../math/units";
import { scale, type Vec3 } from "../math/vec3";
import { clip, clippable, type Immersion } from "./clip";
import { boxBetween, lathe } from "./hull";
import type { Polyhedron } from "./polyhedron";
import { capsuleCylinderHeight, type Primitive, type Shape } from "./shape";

const SIDES = 24;
/** The latitudes of the vertex rings on a capsule's upper cap, in degrees. */
const LATITUDES = [0, 15, 30, 45, 60, 75, 90];

const clippableOf = memoize((shape: Exclude<Shape, { type: "sphere" }>) =>
  clippable("solid" in shape ? shape.solid : toPolyhedron(shape)),
);

function toPolyhedron(shape: Exclude<Primitive, { type: "sphere" }>): Polyhedron {
  if (shape.type === "box") return boxBetween(scale(shape.size, -0.5), scale(shape.size, 0.5));
  const { radius, height } = shape;
  const top =
    shape.type === "capsule"
      ? LATITUDES.map(
          (angle) => [radius * cosDeg(angle), capsuleCylinderHeight(shape) / 2 + radius * sinDeg(angle)] as const,
        )
      : [radius, 0].map((r) => [r, height / 2] as const);
  return lathe([...top.map(([r, z]) => [r, -z] as const).reverse(), ...top], SIDES);
}

/** A cap of height h has the volume πh²(3r − h)/3, and its centroid is 3(2r − h)²/(4(3r − h)) from the centre. */
function sphereImmersion(r: number, up: Vec3, level: number): Immersion {
  const h = clamp(r + level, 0, 2 * r);
  const below = (3 * (2 * r - h) * (2 * r - h)) / (4 * (3 * r - h));
  return { fraction: (h * h * (3 * r - h)) / (4 * r * r * r), centre: scale(up, -below) };
}

/**
 * The part of a shape where up·p < level, in the shape's frame. Cylinders and capsules are approximated by polyhedra.
 */
export function immersionOf(shape: Shape, up: Vec3, level: number): Immersion {
  if (shape.type === "sphere") return sphereImmersion(shape.radius, up, level);
  return clip(clippableOf(shape), up, level);
}
