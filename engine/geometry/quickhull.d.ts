// The package's main entry does not load in Node. This bundle does, but it has no types.
declare module "quickhull3d/dist/quickhull3d.js" {
  /** Triangles of indices, anticlockwise as seen from outside. */
  export default function quickHull(points: [number, number, number][]): number[][];
}
