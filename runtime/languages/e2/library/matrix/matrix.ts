import { Vector } from "../core/values";
import { componentsOf } from "../vector/components";

/** A square matrix of any size, in row-major order. */
export type Matrix = number[];

/** A row or a column, as the vector type of its size. */
export type MatrixLine = Vec | number[];

export function matrixSize(m: Matrix): number {
  return Math.sqrt(m.length);
}

export function matrixBuild(n: number, cellAt: (row: number, column: number) => number): Matrix {
  const cells: Matrix = [];
  for (let row = 0; row < n; row++) for (let column = 0; column < n; column++) cells.push(cellAt(row, column));
  return cells;
}

export function matrixLineOf(n: number, cellAt: (index: number) => number): MatrixLine {
  return n === 3 ? new Vector(cellAt(0), cellAt(1), cellAt(2)) : Array.from({ length: n }, (_, i) => cellAt(i));
}

export function matrixResized(m: Matrix, n: number): Matrix {
  const old = matrixSize(m);
  return matrixBuild(n, (row, column) => (row < old && column < old ? m[row * old + column] : 0));
}

export function matrixIdentity(n: number): Matrix {
  return matrixBuild(n, (row, column) => (row === column ? 1 : 0));
}

/**
 * A 2×2 matrix: all zeros, or the top left of a 3×3 one.
 * @e2 matrix2(): matrix2
 * @e2 matrix2(matrix): matrix2
 */
export function matrixSized2(m: Matrix = []): Matrix {
  return matrixResized(m, 2);
}

/**
 * A 3×3 matrix: all zeros, or a 2×2 one padded with zeros.
 * @e2 matrix(): matrix
 * @e2 matrix(matrix2): matrix
 */
export function matrixSized3(m: Matrix = []): Matrix {
  return matrixResized(m, 3);
}

/**
 * A 4×4 matrix: all zeros, or a smaller one padded with zeros.
 * @e2 matrix4(): matrix4
 * @e2 matrix4(matrix2): matrix4
 * @e2 matrix4(matrix): matrix4
 */
export function matrixSized4(m: Matrix = []): Matrix {
  return matrixResized(m, 4);
}

/**
 * The 2×2 identity matrix.
 * @e2 identity2(): matrix2
 */
export function matrixIdentity2(): Matrix {
  return matrixIdentity(2);
}

/**
 * The 3×3 identity matrix.
 * @e2 identity(): matrix
 */
export function matrixIdentity3(): Matrix {
  return matrixIdentity(3);
}

/**
 * The 4×4 identity matrix.
 * @e2 identity4(): matrix4
 */
export function matrixIdentity4(): Matrix {
  return matrixIdentity(4);
}

/**
 * A matrix from its elements, row by row.
 * @e2 matrix2(number, number, number, number): matrix2
 * @e2 matrix(number, number, number, number, number, number, number, number, number): matrix
 * @e2 matrix4(number, number, number, number, number, number, number, number, number, number, number, number, number, number, number, number): matrix4
 */
export function matrixOfCells(...cells: number[]): Matrix {
  return cells;
}

/**
 * A matrix from its rows.
 * @e2 rowMatrix2(vector2, vector2): matrix2
 * @e2 rowMatrix(vector, vector, vector): matrix
 * @e2 rowMatrix4(vector4, vector4, vector4, vector4): matrix4
 */
export function matrixOfRows(...rows: MatrixLine[]): Matrix {
  return rows.flatMap(componentsOf);
}

/**
 * A matrix from its columns.
 * @e2 matrix2(vector2, vector2): matrix2
 * @e2 matrix(vector, vector, vector): matrix
 * @e2 matrix4(vector4, vector4, vector4, vector4): matrix4
 */
export function matrixOfColumns(...columns: MatrixLine[]): Matrix {
  return matrixTranspose(matrixOfRows(...columns));
}

/**
 * A 4×4 matrix from four 2×2 blocks: top left, top right, bottom left and bottom right.
 * @e2 matrix4(matrix2, matrix2, matrix2, matrix2): matrix4
 */
export function matrixOfBlocks(...blocks: Matrix[]): Matrix {
  return matrixBuild(4, (row, column) => blocks[(row >> 1) * 2 + (column >> 1)][(row % 2) * 2 + (column % 2)]);
}

/**
 * The transpose: the matrix with its rows and columns exchanged.
 * @e2 transpose(matrix2): matrix2
 * @e2 transpose(matrix): matrix
 * @e2 transpose(matrix4): matrix4
 */
export function matrixTranspose(m: Matrix): Matrix {
  const n = matrixSize(m);
  return matrixBuild(n, (row, column) => m[column * n + row]);
}
