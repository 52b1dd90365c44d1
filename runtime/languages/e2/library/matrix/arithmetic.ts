import { componentsOf } from "../vector/components";
import { matrixDiagonal } from "./elements";
import { type Matrix, type MatrixLine, matrixBuild, matrixIdentity, matrixLineOf, matrixSize } from "./matrix";

/**
 * 1 if any element is not 0.
 * @e2 operator is(matrix): number
 * @e2 operator is(matrix4): number
 */
export function matrixIsTrue(m: Matrix): number {
  return m.some((cell) => cell !== 0) ? 1 : 0;
}

/**
 * 1 if any element is not 0. As in Wiremod, the last element is ignored.
 * @e2 operator is(matrix2): number
 */
export function matrix2IsTrue(m: Matrix): number {
  return matrixIsTrue(m.slice(0, 3));
}

/**
 * 1 if all corresponding elements are equal.
 * @e2 operator ==(matrix2, matrix2): number
 * @e2 operator ==(matrix, matrix): number
 * @e2 operator ==(matrix4, matrix4): number
 */
export function matrixEquals(a: Matrix, b: Matrix): number {
  return a.every((cell, i) => cell === b[i]) ? 1 : 0;
}

/**
 * The matrix with every element negated.
 * @e2 operator -(matrix2): matrix2
 * @e2 operator -(matrix): matrix
 * @e2 operator -(matrix4): matrix4
 */
export function matrixNegate(m: Matrix): Matrix {
  return m.map((cell) => -cell);
}

/**
 * The sum.
 * @e2 operator +(matrix2, matrix2): matrix2
 * @e2 operator +(matrix, matrix): matrix
 * @e2 operator +(matrix4, matrix4): matrix4
 */
export function matrixAdd(a: Matrix, b: Matrix): Matrix {
  return a.map((cell, i) => cell + b[i]);
}

/**
 * The difference.
 * @e2 operator -(matrix2, matrix2): matrix2
 * @e2 operator -(matrix, matrix): matrix
 * @e2 operator -(matrix4, matrix4): matrix4
 */
export function matrixSubtract(a: Matrix, b: Matrix): Matrix {
  return a.map((cell, i) => cell - b[i]);
}

/**
 * The matrix with every element multiplied by the number.
 * @e2 operator *(matrix2, number): matrix2
 * @e2 operator *(matrix, number): matrix
 * @e2 operator *(matrix4, number): matrix4
 */
export function matrixScale(m: Matrix, factor: number): Matrix {
  return m.map((cell) => cell * factor);
}

/**
 * The matrix with every element multiplied by the number.
 * @e2 operator *(number, matrix2): matrix2
 * @e2 operator *(number, matrix): matrix
 * @e2 operator *(number, matrix4): matrix4
 */
export function matrixScaleFromLeft(factor: number, m: Matrix): Matrix {
  return matrixScale(m, factor);
}

/**
 * The matrix with every element divided by the number.
 * @e2 operator /(matrix2, number): matrix2
 * @e2 operator /(matrix, number): matrix
 * @e2 operator /(matrix4, number): matrix4
 */
export function matrixDivide(m: Matrix, divisor: number): Matrix {
  return m.map((cell) => cell / divisor);
}

/**
 * The matrix product.
 * @e2 operator *(matrix2, matrix2): matrix2
 * @e2 operator *(matrix, matrix): matrix
 * @e2 operator *(matrix4, matrix4): matrix4
 */
export function matrixMultiply(a: Matrix, b: Matrix): Matrix {
  const n = matrixSize(a);
  return matrixBuild(n, (row, column) => {
    let total = 0;
    for (let i = 0; i < n; i++) total += a[row * n + i] * b[i * n + column];
    return total;
  });
}

/**
 * The matrix times a column vector.
 * @e2 operator *(matrix2, vector2): vector2
 * @e2 operator *(matrix, vector): vector
 * @e2 operator *(matrix4, vector4): vector4
 */
export function matrixApply(m: Matrix, vector: MatrixLine): MatrixLine {
  const cells = componentsOf(vector);
  const n = cells.length;
  return matrixLineOf(n, (row) => cells.reduce((total, cell, i) => total + m[row * n + i] * cell, 0));
}

/**
 * The matrix raised to the power 0, 1 or 2. The power −1 is the inverse of an invertible 2×2 or 3×3 matrix. Any other
 * case returns a zero matrix.
 * @e2 operator ^(matrix2, number): matrix2
 * @e2 operator ^(matrix, number): matrix
 * @e2 operator ^(matrix4, number): matrix4
 */
export function matrixPower(m: Matrix, power: number): Matrix {
  const n = matrixSize(m);
  if (power === 0) return matrixIdentity(n);
  if (power === 1) return m;
  if (power === 2) return matrixMultiply(m, m);
  const determinant = power === -1 && n < 4 ? matrixDeterminant(m) : 0;
  return determinant === 0 ? m.map(() => 0) : matrixDivide(matrixAdjugate(m), determinant);
}

/**
 * The sum of the diagonal.
 * @e2 trace(matrix2): number
 * @e2 trace(matrix): number
 * @e2 trace(matrix4): number
 */
export function matrixTrace(m: Matrix): number {
  return componentsOf(matrixDiagonal(m)).reduce((total, cell) => total + cell);
}

/** For 2×2 and 3×3 matrices. In a 3×3 matrix, taking the other rows and columns in cyclic order supplies the sign. */
function matrixCofactor(m: Matrix, row: number, column: number): number {
  if (m.length === 4) return (row === column ? 1 : -1) * m[3 - row * 2 - column];
  const cellAt = (down: number, across: number) => m[((row + down) % 3) * 3 + ((column + across) % 3)];
  return cellAt(1, 1) * cellAt(2, 2) - cellAt(1, 2) * cellAt(2, 1);
}

/**
 * The determinant.
 * @e2 det(matrix2): number
 * @e2 det(matrix): number
 */
export function matrixDeterminant(m: Matrix): number {
  return m.slice(0, matrixSize(m)).reduce((total, cell, column) => total + cell * matrixCofactor(m, 0, column), 0);
}

/**
 * The adjugate: the transpose of the matrix of cofactors.
 * @e2 adj(matrix2): matrix2
 * @e2 adj(matrix): matrix
 */
export function matrixAdjugate(m: Matrix): Matrix {
  return matrixBuild(matrixSize(m), (row, column) => matrixCofactor(m, column, row));
}
