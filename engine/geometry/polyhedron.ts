import { addOuter, addTensors, diagonal, scaleTensor, type Tensor, traceOf } from "../math/tensor";
import { add, addScaled, cross, dot, scale, sub, type Vec3, vec3, ZERO } from "../math/vec3";

/** Three indices of vertices, anticlockwise as seen from outside. */
export type Triangle = readonly [number, number, number];

export interface Surface {
  readonly vertices: readonly Vec3[];
  readonly triangles: readonly Triangle[];
}

/** A closed surface, evenly filled. */
export interface Polyhedron extends Surface {
  /** unit³; negative if the triangles face inwards. */
  readonly volume: number;
  readonly centroid: Vec3;
  /** Of one kilogram, about the centroid, in unit². */
  readonly inertia: Tensor;
  /** Each triangle's outward normal times its area. */
  readonly faces: readonly Vec3[];
}

/** How much of a solid is under a plane. */
export interface Immersion {
  /** The share of its volume. */
  readonly fraction: number;
  /** The centre of that part. */
  readonly centre: Vec3;
}

/** Sums the tetrahedra from one vertex to each face. For corners 0, a, b, c: ∫r·rᵀ dV = V/20·(a·aᵀ + b·bᵀ + c·cᵀ + s·sᵀ), with s = a + b + c. */
export function polyhedron({ vertices, triangles }: Surface): Polyhedron {
  const [apex] = vertices;
  let volume = 0;
  let moment = ZERO;
  let spread = diagonal(ZERO);
  const faces = triangles.map((triangle) => {
    const [a, b, c] = triangle.map((index) => sub(vertices[index], apex));
    const part = dot(a, cross(b, c)) / 6;
    const sum = add(add(a, b), c);
    volume += part;
    moment = addScaled(moment, sum, part / 4);
    for (const corner of [a, b, c, sum]) spread = addOuter(spread, corner, part / 20);
    return scale(cross(sub(b, a), sub(c, a)), 0.5);
  });
  const centre = scale(moment, 1 / volume);
  spread = addOuter(scaleTensor(spread, 1 / volume), centre, -1);
  const trace = traceOf(spread);
  const inertia = addTensors(diagonal(vec3(trace, trace, trace)), scaleTensor(spread, -1));
  return { vertices, triangles, volume, centroid: add(apex, centre), inertia, faces };
}

/** The area of a convex polyhedron's shadow along a unit direction. */
export function shadowOf({ faces }: Polyhedron, along: Vec3): number {
  let twice = 0;
  for (const face of faces) twice += Math.abs(dot(face, along));
  return twice / 2;
}

/**
 * The part where up·p < level. Each triangle is clipped to it, and joined to a point in the plane;
 * the cut face lies in that plane too, so it adds no volume and need not be found.
 */
export function immersePolyhedron(solid: Polyhedron, up: Vec3, level: number): Immersion {
  const apex = addScaled(solid.centroid, up, level - dot(up, solid.centroid));
  const points = solid.vertices.map((vertex) => sub(vertex, apex));
  const heights = points.map((point) => dot(point, up));
  let volume = 0;
  let moment = ZERO;
  for (const triangle of solid.triangles) {
    const under: Vec3[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const i = triangle[corner];
      const j = triangle[(corner + 1) % 3];
      if (heights[i] < 0) under.push(points[i]);
      if (heights[i] < 0 !== heights[j] < 0)
        under.push(addScaled(points[i], sub(points[j], points[i]), heights[i] / (heights[i] - heights[j])));
    }
    for (let last = 2; last < under.length; last++) {
      const part = dot(under[0], cross(under[last - 1], under[last])) / 6;
      volume += part;
      moment = addScaled(moment, add(add(under[0], under[last - 1]), under[last]), part / 4);
    }
  }
  if (!(volume > 0)) return { fraction: 0, centre: apex };
  return { fraction: Math.min(1, volume / solid.volume), centre: addScaled(apex, moment, 1 / volume) };
}
