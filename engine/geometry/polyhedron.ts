import { addOuter, addTensors, diagonal, scaleTensor, type Tensor, traceOf } from "../math/tensor";
import { add, addScaled, cross, dot, scale, sub, type Vec3, vec3, ZERO } from "../math/vec3";

/** Three vertex indices, anticlockwise as seen from outside. */
export type Triangle = readonly [number, number, number];

export interface IndexedTriangles {
  readonly vertices: readonly Vec3[];
  readonly triangles: readonly Triangle[];
}

/** A closed surface that bounds a solid of uniform density. */
export interface Polyhedron extends IndexedTriangles {
  /** unit³; negative if the triangles face inwards. */
  readonly volume: number;
  readonly centroid: Vec3;
  /** The inertia per kilogram about the centroid, in unit². */
  readonly inertia: Tensor;
  /** Each triangle's outward normal times its area. */
  readonly faces: readonly Vec3[];
}

/**
 * Computes the mass properties by summing the tetrahedra from one vertex to each face. For a tetrahedron with corners
 * 0, a, b and c: ∫r·rᵀ dV = V/20·(a·aᵀ + b·bᵀ + c·cᵀ + s·sᵀ), where s = a + b + c.
 */
export function polyhedron({ vertices, triangles }: IndexedTriangles): Polyhedron {
  const [apex] = vertices;
  let volume = 0;
  let moment = ZERO;
  let covariance = diagonal(ZERO);
  const faces = triangles.map((triangle) => {
    const [a, b, c] = triangle.map((index) => sub(vertices[index], apex));
    const part = dot(a, cross(b, c)) / 6;
    const sum = add(add(a, b), c);
    volume += part;
    moment = addScaled(moment, sum, part / 4);
    for (const corner of [a, b, c, sum]) covariance = addOuter(covariance, corner, part / 20);
    return scale(cross(sub(b, a), sub(c, a)), 0.5);
  });
  const centre = scale(moment, 1 / volume);
  covariance = addOuter(scaleTensor(covariance, 1 / volume), centre, -1);
  const trace = traceOf(covariance);
  const inertia = addTensors(diagonal(vec3(trace, trace, trace)), scaleTensor(covariance, -1));
  return { vertices, triangles, volume, centroid: add(apex, centre), inertia, faces };
}

/** The area of a convex polyhedron's projection along a unit direction. */
export function projectedAreaOf({ faces }: Polyhedron, along: Vec3): number {
  let twice = 0;
  for (const face of faces) twice += Math.abs(dot(face, along));
  return twice / 2;
}
