import { pack } from "../../engine/math/packed";
import { type Pose, poseToLocal } from "../../engine/math/pose";
import { addTensors, inertiaAboutOrigin, scaleTensor, type Tensor } from "../../engine/math/tensor";
import { METRES_PER_UNIT } from "../../engine/math/units";
import { addScaled, ZERO } from "../../engine/math/vec3";
import { Slot } from "../protocol/index";

export interface MemberMass {
  /** In kg, and above 0. */
  readonly mass: number;
  /** In unit², about the member's mass centre and in its own axes. */
  readonly inertiaPerKilogram: Tensor;
  /** The pose of the mass centre. */
  readonly pose: Pose;
}

/**
 * Writes the members' total mass, their mass centre, and their inertia about that centre in the axes of `frame`, to the
 * shared slots. With no members, the centre is that of `frame`.
 */
export function writeContraptionMass(shared: Float64Array, frame: Pose, members: readonly MemberMass[]): void {
  const total = members.reduce((sum, { mass }) => sum + mass, 0);
  const pos =
    total > 0 ? members.reduce((sum, { mass, pose }) => addScaled(sum, pose.pos, mass / total), ZERO) : frame.pos;
  const tensors = members.map(({ mass, inertiaPerKilogram, pose }) => {
    const local = poseToLocal({ pos, rot: frame.rot }, pose);
    return inertiaAboutOrigin(mass, inertiaPerKilogram, local.pos, local.rot);
  });
  const tensor: Tensor = total > 0 ? tensors.reduce(addTensors) : [ZERO, ZERO, ZERO];
  shared[Slot.TotalMass] = total;
  const rows = [pos, ...scaleTensor(tensor, METRES_PER_UNIT * METRES_PER_UNIT)];
  for (const [i, row] of rows.entries()) pack(shared, Slot.Result + 3 * i, row);
}
