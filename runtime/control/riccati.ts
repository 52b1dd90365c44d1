/** The linear algebra of the discrete-time LQR problem. The matrices should be scaled so that their entries are comparable. */
import { EigenvalueDecomposition, Matrix, solve } from "ml-matrix";

const MAX_DOUBLINGS = 40;

/**
 * The gain K for which u = −K·x minimises Σ xᵀQx + uᵀRu, by the structure-preserving doubling algorithm. Each iteration
 * doubles the horizon. Undefined if the cost has no finite limit.
 */
export function optimalGain(A: Matrix, B: Matrix, Q: Matrix, R: Matrix): Matrix | undefined {
  const gainFor = (P: Matrix): Matrix => {
    const weighted = B.transpose().mmul(P);
    return solve(Matrix.add(R, weighted.mmul(B)), weighted.mmul(A));
  };
  const identity = Matrix.eye(A.rows);
  let [transition, reach, cost] = [A, B.mmul(solve(R, B.transpose())), Q];
  for (let i = 0; i < MAX_DOUBLINGS; i++) {
    const coupling = Matrix.add(identity, reach.mmul(cost));
    const carried = solve(coupling, transition);
    const added = transition.transpose().mmul(cost).mmul(carried);
    reach = Matrix.add(reach, transition.mmul(solve(coupling, reach)).mmul(transition.transpose()));
    cost = Matrix.add(cost, added);
    transition = transition.mmul(carried);
    if (!Number.isFinite(cost.norm())) return undefined;
    if (i > 8 && added.norm() <= 1e-11 * cost.norm()) return gainFor(cost);
  }
  return undefined;
}

/** Gram–Schmidt: adds the candidate's orthogonal part to an orthonormal basis, if that part is longer than `tolerance`. */
function extend(basis: Matrix[], candidate: Matrix, tolerance: number): void {
  const rest = candidate.clone();
  for (let pass = 0; pass < 2; pass++) for (const unit of basis) rest.sub(Matrix.mul(unit, unit.dot(rest)));
  if (rest.norm() > tolerance) basis.push(rest.div(rest.norm()));
}

/** A motion that no input affects. */
export interface Mode {
  /** The eigenvalue of A. */
  readonly re: number;
  readonly im: number;
  /** The size of each state in the mode. */
  readonly shape: readonly number[];
}

/** The modes outside the controllable subspace. A coupling below `tolerance` counts as none. */
export function uncontrollableModes(A: Matrix, B: Matrix, tolerance: number): Mode[] {
  const identity = Matrix.eye(A.rows);
  const basis: Matrix[] = [];
  for (let j = 0; j < B.columns; j++) extend(basis, B.getColumnVector(j), tolerance);
  for (const unit of basis) extend(basis, Matrix.sub(A, identity).mmul(unit), tolerance);
  const controllable = basis.length;
  for (let i = 0; i < A.rows; i++) extend(basis, identity.getColumnVector(i), 0.5 / Math.sqrt(A.rows));
  if (basis.length === controllable) return [];
  const rest = new Matrix(basis.slice(controllable).map((unit) => unit.to1DArray())).transpose();
  const { realEigenvalues, imaginaryEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    rest.transpose().mmul(A).mmul(rest),
  );
  const shapes = rest.mmul(eigenvectorMatrix).abs();
  return realEigenvalues.map((re, k) => {
    // The real and the imaginary part of a complex pair's eigenvector are in neighbouring columns.
    const im = imaginaryEigenvalues[k];
    const other = shapes.getColumn(k + Math.sign(im));
    return { re, im, shape: shapes.getColumn(k).map((size, i) => Math.max(size, other[i])) };
  });
}
