/** Chooses linearly independent rows and columns of a matrix. */

export const norm = (values: readonly number[]): number =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));

/** Gram–Schmidt: the indices of the vectors that keep more than `tolerance` of their length beside the earlier ones. */
export function independent(vectors: readonly (readonly number[])[], tolerance: number): number[] {
  const basis: number[][] = [];
  return [...vectors.keys()].filter((i) => {
    const rest = basis.reduce(
      (vector, unit) => {
        const along = unit.reduce((sum, value, k) => sum + value * vector[k], 0);
        return vector.map((value, k) => value - along * unit[k]);
      },
      [...vectors[i]],
    );
    const size = norm(rest);
    return size > tolerance * norm(vectors[i]) && size > 0 && basis.push(rest.map((value) => value / size));
  });
}

/** Gaussian elimination: the pivot's column for each row. The rows must be independent. */
export function pivotsOf(rows: readonly (readonly number[])[]): number[] {
  const rest = rows.map((row) => row.map((value) => value / norm(row)));
  return rest.map((row, i) => {
    const pivot = row.reduce((best, value, k) => (Math.abs(value) > 1.001 * Math.abs(row[best]) ? k : best), 0);
    for (const later of rest.slice(i + 1)) {
      const factor = later[pivot] / row[pivot];
      for (let k = 0; k < row.length; k++) later[k] -= factor * row[k];
    }
    return pivot;
  });
}
