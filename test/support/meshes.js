/** A closed box, centred on its origin, as a scene's mesh. */
export const boxMesh = ([x, y, z]) => ({
  vertices: Array.from({ length: 8 }, (_, i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z].map((v) => v / 2)),
  triangles: ["0231", "4576", "0154", "2673", "0462", "1375"].flatMap((side) => {
    const [a, b, c, d] = [...side].map(Number);
    return [
      [a, b, c],
      [a, c, d],
    ];
  }),
});

/** For each kind of shape, a slab of a given size. A sheet and a height field are only the slab's top. */
export const SLABS = {
  box: (size) => ({ box: size }),
  hull: (size) => ({ hull: boxMesh(size).vertices }),
  mesh: (size) => ({ mesh: boxMesh(size) }),
  sheet: (size) => ({ mesh: { ...boxMesh(size), triangles: boxMesh(size).triangles.slice(2, 4) } }),
  field: ([x, y, z]) => ({ heightField: { size: [x, y], heights: Array(3).fill(Array(3).fill(z / 2)) } }),
};

/** The surface of revolution of an outline of (radius, z) pairs about the Z axis. */
export function latheMesh(outline, sides) {
  const vertices = outline.flatMap(([radius, z]) =>
    Array.from({ length: sides }, (_, i) => {
      const angle = (2 * Math.PI * i) / sides;
      return [radius * Math.cos(angle) + 0, radius * Math.sin(angle) + 0, z];
    }),
  );
  const triangles = vertices.slice(sides).flatMap((_, i) => {
    const next = i % sides === sides - 1 ? i + 1 - sides : i + 1;
    return [
      [i, next, next + sides],
      [i, next + sides, i + sides],
    ];
  });
  return { vertices, triangles };
}
