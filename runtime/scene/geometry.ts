/** The engine's geometry and its limits, for code that writes scenes. */
export { MAX_SHAPES } from "../../engine/geometry/budget";
export { convexHullOf } from "../../engine/geometry/hull";
export { triangulate } from "../../engine/geometry/polygon";
export type { IndexedTriangles, Polyhedron, Triangle } from "../../engine/geometry/polyhedron";
export { centroidOf, inertiaPerKilogram, type Primitive, type Shape, volume } from "../../engine/geometry/shape";
export { impossibleInertia, tensorOf, unsolvableInertia } from "../../engine/geometry/stated-inertia";
export { parseObj } from "./resolve/obj";
