import { Angle, Vector } from "../core/values";
import { matrixApply } from "./arithmetic";
import { matrixSetColumn } from "./elements";
import { type Matrix, matrixOfColumns, matrixResized, matrixSize, matrixSized3, matrixTranspose } from "./matrix";

/**
 * The rotation matrix of a quaternion whose norm is 1.
 * @e2 matrix(quaternion): matrix
 */
export function matrixOfQuat(q: Quat): Matrix {
  return matrixOfColumns(q.forward(), q.rotate(new Vector(0, 1, 0)), q.up());
}

/**
 * The rotation matrix of an angle. The columns are the forward, left and up directions.
 * @e2 matrix(angle): matrix
 */
export function matrixOfAngle(angles: Ang): Matrix {
  return matrixOfQuat(angles.toQuat());
}

/**
 * The matrix of a rotation about an axis, by the given degrees. A zero axis returns a zero matrix.
 * @e2 mRotation(vector, number): matrix
 */
export function matrixAboutAxis(axis: Vec, degrees: number): Matrix {
  return axis.length() > 0 ? matrixOfQuat(qRotation(axis, degrees)) : matrixSized3();
}

export function matrixOfPose(rotation: Matrix, { x, y, z }: Vec): Matrix {
  return matrixSetColumn(matrixResized(rotation, 4), 4, x, y, z, 1);
}

/**
 * The transform that rotates by an angle, and then translates by an optional vector.
 * @e2 matrix4(angle): matrix4
 * @e2 matrix4(angle, vector): matrix4
 */
export function matrixTransform(angles: Ang, position = new Vector(0, 0, 0)): Matrix {
  return matrixOfPose(matrixOfAngle(angles), position);
}

function matrixAxis(m: Matrix, column: number): Vec {
  const n = matrixSize(m);
  return new Vector(m[column], m[n + column], m[2 * n + column]);
}

/**
 * The local X axis, which is forward.
 * @e2 matrix:x(): vector
 * @e2 matrix4:x(): vector
 */
export function matrixAxisX(m: Matrix): Vec {
  return matrixAxis(m, 0);
}

/**
 * The local Y axis, which is left.
 * @e2 matrix:y(): vector
 * @e2 matrix4:y(): vector
 */
export function matrixAxisY(m: Matrix): Vec {
  return matrixAxis(m, 1);
}

/**
 * The local Z axis, which is up.
 * @e2 matrix:z(): vector
 * @e2 matrix4:z(): vector
 */
export function matrixAxisZ(m: Matrix): Vec {
  return matrixAxis(m, 2);
}

/**
 * The transform's translation.
 * @e2 matrix4:pos(): vector
 */
export function matrixPosition(m: Matrix): Vec {
  return matrixAxis(m, 3);
}

/**
 * The top left 3×3 part, which is a transform's rotation.
 * @e2 matrix4:rotationMatrix(): matrix
 */
export function matrixRotationPart(m: Matrix): Matrix {
  return matrixResized(m, 3);
}

/**
 * The matrix's rotation, as an angle in degrees.
 * @e2 matrix:toAngle(): angle
 * @e2 matrix4:toAngle(): angle
 */
export function matrixToAngle(m: Matrix): Ang {
  const { x, y, z } = matrixAxisX(m);
  // Rounding can leave a vertical axis just longer than 1.
  const pitch = Math.asin(Math.max(-1, Math.min(1, 0 - z)));
  return new Angle(pitch, Math.atan2(y, x), Math.atan2(matrixAxisY(m).z, matrixAxisZ(m).z)).mul(180 / Math.PI);
}

/**
 * The inverse of a rigid transform, which has only a rotation and a translation.
 * @e2 inverseA(matrix4): matrix4
 */
export function matrixInverseTransform(m: Matrix): Matrix {
  const inverse = matrixTranspose(matrixRotationPart(m));
  return matrixOfPose(inverse, matrixApply(inverse, matrixPosition(m).neg()) as Vec);
}
