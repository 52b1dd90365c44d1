import { argumentComponents } from "../vector/components";
import { type Matrix, type MatrixLine, matrixBuild, matrixLineOf, matrixSize, matrixTranspose } from "./matrix";

/** Converts an E2 row or column number to a zero-based index. The number is rounded down and clamped. */
function matrixLineIndex(n: number, index: number): number {
  return index >= 1 ? Math.min(Math.floor(index), n) - 1 : 0;
}

/** Wiremod takes the column first, and then the row. */
function matrixCellIndex(m: Matrix, column: number, row: number): number {
  const n = matrixSize(m);
  return matrixLineIndex(n, row) * n + matrixLineIndex(n, column);
}

/**
 * The row at an index that counts from 1.
 * @e2 matrix2:row(number): vector2
 * @e2 matrix:row(number): vector
 * @e2 matrix4:row(number): vector4
 */
export function matrixRow(m: Matrix, row: number): MatrixLine {
  const n = matrixSize(m);
  const start = matrixLineIndex(n, row) * n;
  return matrixLineOf(n, (i) => m[start + i]);
}

/**
 * The column at an index that counts from 1.
 * @e2 matrix2:column(number): vector2
 * @e2 matrix:column(number): vector
 * @e2 matrix4:column(number): vector4
 */
export function matrixColumn(m: Matrix, column: number): MatrixLine {
  const n = matrixSize(m);
  const start = matrixLineIndex(n, column);
  return matrixLineOf(n, (i) => m[start + i * n]);
}

/**
 * The diagonal, from the top left.
 * @e2 diagonal(matrix2): vector2
 * @e2 diagonal(matrix): vector
 * @e2 diagonal(matrix4): vector4
 */
export function matrixDiagonal(m: Matrix): MatrixLine {
  const n = matrixSize(m);
  return matrixLineOf(n, (i) => m[i * n + i]);
}

/**
 * A copy with one row replaced.
 * @e2 matrix2:setRow(number, vector2): matrix2
 * @e2 matrix:setRow(number, vector): matrix
 * @e2 matrix4:setRow(number, vector4): matrix4
 * @e2 matrix2:setRow(number, number, number): matrix2
 * @e2 matrix:setRow(number, number, number, number): matrix
 * @e2 matrix4:setRow(number, number, number, number, number): matrix4
 */
export function matrixSetRow(m: Matrix, row: number, ...args: (MatrixLine | number)[]): Matrix {
  const n = matrixSize(m);
  const changed = m.slice();
  changed.splice(matrixLineIndex(n, row) * n, n, ...argumentComponents(args));
  return changed;
}

/**
 * A copy with one column replaced.
 * @e2 matrix2:setColumn(number, vector2): matrix2
 * @e2 matrix:setColumn(number, vector): matrix
 * @e2 matrix4:setColumn(number, vector4): matrix4
 * @e2 matrix2:setColumn(number, number, number): matrix2
 * @e2 matrix:setColumn(number, number, number, number): matrix
 * @e2 matrix4:setColumn(number, number, number, number, number): matrix4
 */
export function matrixSetColumn(m: Matrix, column: number, ...args: (MatrixLine | number)[]): Matrix {
  return matrixTranspose(matrixSetRow(matrixTranspose(m), column, ...args));
}

/**
 * A copy with the diagonal replaced.
 * @e2 matrix4:setDiagonal(vector4): matrix4
 * @e2 matrix4:setDiagonal(number, number, number, number): matrix4
 */
export function matrixSetDiagonal(m: Matrix, ...args: (MatrixLine | number)[]): Matrix {
  const n = matrixSize(m);
  const cells = argumentComponents(args);
  return matrixBuild(n, (row, column) => (row === column ? cells[row] : m[row * n + column]));
}

/**
 * A copy with the diagonal replaced. As in Wiremod, the copy is also transposed.
 * @e2 matrix:setDiagonal(vector): matrix
 * @e2 matrix:setDiagonal(number, number, number): matrix
 */
export function matrixSetDiagonal3(m: Matrix, ...args: (MatrixLine | number)[]): Matrix {
  return matrixSetDiagonal(matrixTranspose(m), ...args);
}

/**
 * A copy with two rows exchanged.
 * @e2 matrix2:swapRows(): matrix2
 * @e2 matrix:swapRows(number, number): matrix
 * @e2 matrix4:swapRows(number, number): matrix4
 */
export function matrixSwapRows(m: Matrix, first = 1, second = 2): Matrix {
  return matrixSetRow(matrixSetRow(m, first, matrixRow(m, second)), second, matrixRow(m, first));
}

/**
 * A copy with two columns exchanged.
 * @e2 matrix2:swapColumns(): matrix2
 * @e2 matrix:swapColumns(number, number): matrix
 * @e2 matrix4:swapColumns(number, number): matrix4
 */
export function matrixSwapColumns(m: Matrix, first = 1, second = 2): Matrix {
  return matrixTranspose(matrixSwapRows(matrixTranspose(m), first, second));
}

/**
 * The element at a column and a row, in that order. Both count from 1.
 * @e2 matrix2:element(number, number): number
 * @e2 matrix:element(number, number): number
 * @e2 matrix4:element(number, number): number
 */
export function matrixElement(m: Matrix, column: number, row: number): number {
  return m[matrixCellIndex(m, column, row)];
}

/**
 * A copy with one element replaced. The arguments are the column, the row and the new value.
 * @e2 matrix2:setElement(number, number, number): matrix2
 * @e2 matrix:setElement(number, number, number): matrix
 * @e2 matrix4:setElement(number, number, number): matrix4
 */
export function matrixSetElement(m: Matrix, column: number, row: number, value: number): Matrix {
  const changed = m.slice();
  changed[matrixCellIndex(m, column, row)] = value;
  return changed;
}

/**
 * A copy with two elements exchanged. Each element is given by its column and then its row.
 * @e2 matrix2:swapElements(number, number, number, number): matrix2
 * @e2 matrix:swapElements(number, number, number, number): matrix
 * @e2 matrix4:swapElements(number, number, number, number): matrix4
 */
export function matrixSwapElements(m: Matrix, columnA: number, rowA: number, columnB: number, rowB: number): Matrix {
  const changed = matrixSetElement(m, columnA, rowA, matrixElement(m, columnB, rowB));
  return matrixSetElement(changed, columnB, rowB, matrixElement(m, columnA, rowA));
}
