/** The ragdoll's rest pose: a figure that stands on the origin, faces +X and holds its arms out sideways. */
import type { Triple } from "../../../engine/math/value-schemas";

/** In units. */
export const SKELETON_HEIGHT = 72;

interface Bone {
  readonly name: string;
  /** The bone's end points. The joint to its parent is at `from`. */
  readonly from: Triple;
  readonly to: Triple;
  readonly radius: number;
  /** The bone's fraction of the ragdoll's mass. */
  readonly massFraction: number;
  readonly joint?: { readonly name: string; readonly parent: string } & (
    | { readonly swing: number; readonly twist: number }
    | { readonly axis: Triple; readonly min: number; readonly max: number }
  );
}

function limbs(side: string, y: number): Bone[] {
  const [arm, leg] = [`${side}Arm`, `${side}Thigh`];
  return [
    {
      name: arm,
      from: [0, 7 * y, 57],
      to: [0, 19 * y, 57],
      radius: 2.2,
      massFraction: 0.03,
      joint: { name: `${side}Shoulder`, parent: "chest", swing: 90, twist: 45 },
    },
    {
      name: `${side}Forearm`,
      from: [0, 19 * y, 57],
      to: [0, 33 * y, 57],
      radius: 1.9,
      massFraction: 0.025,
      joint: { name: `${side}Elbow`, parent: arm, axis: [0, 0, -y], min: 0, max: 140 },
    },
    {
      name: leg,
      from: [0, 3.6 * y, 36],
      to: [0, 3.6 * y, 19],
      radius: 3.2,
      massFraction: 0.11,
      joint: { name: `${side}Hip`, parent: "pelvis", swing: 70, twist: 20 },
    },
    {
      name: `${side}Shin`,
      from: [0, 3.6 * y, 19],
      to: [0, 3.6 * y, 0],
      radius: 2.5,
      massFraction: 0.06,
      joint: { name: `${side}Knee`, parent: leg, axis: [0, 1, 0], min: 0, max: 140 },
    },
  ];
}

export const BONES: readonly Bone[] = [
  { name: "pelvis", from: [0, -7, 40], to: [0, 7, 40], radius: 4.5, massFraction: 0.17 },
  {
    name: "chest",
    from: [0, 0, 44],
    to: [0, 0, 61],
    radius: 6,
    massFraction: 0.3,
    joint: { name: "waist", parent: "pelvis", swing: 30, twist: 30 },
  },
  {
    name: "head",
    from: [0, 0, 61],
    to: [0, 0, 72],
    radius: 4.2,
    massFraction: 0.08,
    joint: { name: "neck", parent: "chest", swing: 40, twist: 60 },
  },
  ...limbs("left", 1),
  ...limbs("right", -1),
];

/** The bodies and joints of a ragdoll. Each is named `NAME_member` in the world. */
export const RAGDOLL_MEMBERS = BONES.flatMap(({ name, joint }) => (joint ? [name, joint.name] : name));
