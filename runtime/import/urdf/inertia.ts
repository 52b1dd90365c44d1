/** Arithmetic on mass properties. Inertias are in kg·unit². */
import { type Pose, toWorld } from "../../../engine/math/pose";
import { principalAxes } from "../../../engine/math/principal-axes";
import { IDENTITY, type Quat, quat } from "../../../engine/math/quat";
import { addTensors, diagonal, inertiaAboutOrigin, type Tensor } from "../../../engine/math/tensor";
import { addScaled, isFiniteVector, sub, type Vec3, vec3, ZERO } from "../../../engine/math/vec3";
import { impossibleInertia } from "../../scene/geometry";
import type { Inertial } from "./robot";

/** The principal moments in ascending order, and the rotation from their axes to the tensor's. */
export function principalOf(tensor: Tensor): { moments: [number, number, number]; rot: Quat } {
  const [least, middle, greatest, w, x, y, z] = principalAxes(tensor);
  return { moments: [least, middle, greatest], rot: quat(w, x, y, z) };
}

export const rotatedTensor = (tensor: Tensor, rot: Quat): Tensor => inertiaAboutOrigin(1, tensor, ZERO, rot);

export const isotropic = (moment: number): Tensor => diagonal(vec3(moment, moment, moment));

export const pointMass = (mass: number, center: Vec3): Inertial => ({ mass, center, inertia: isotropic(0) });

/** Whether a real body could have these mass properties. */
export const isPossible = ({ mass, inertia }: Inertial): boolean =>
  mass > 0 && mass < Infinity && inertia.every(isFiniteVector) && !impossibleInertia(inertia);

/** The same mass properties in the parent frame of `pose`. */
export const placed = ({ mass, center, inertia }: Inertial, pose: Pose): Inertial => ({
  mass,
  center: toWorld(pose, center),
  inertia: rotatedTensor(inertia, pose.rot),
});

/** The mass properties of several parts together. A part of negative mass is taken away. The total must be above 0. */
export function combined(parts: readonly Inertial[]): Inertial {
  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const center = parts.reduce((sum, part) => addScaled(sum, part.center, part.mass / mass), ZERO);
  const inertia = parts
    .map((part) =>
      addTensors(part.inertia, inertiaAboutOrigin(part.mass, isotropic(0), sub(part.center, center), IDENTITY)),
    )
    .reduce(addTensors);
  return { mass, center, inertia };
}

/** The solid box that has these mass properties. */
export function equivalentBox({ mass, center, inertia }: Inertial): { size: Vec3; pose: Pose } {
  const { moments, rot } = principalOf(inertia);
  const sum = moments[0] + moments[1] + moments[2];
  const [x, y, z] = moments.map((moment) => Math.sqrt(Math.max(0, (6 * (sum - 2 * moment)) / mass)));
  return { size: vec3(x, y, z), pose: { pos: center, rot } };
}
