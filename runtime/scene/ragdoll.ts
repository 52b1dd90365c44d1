/** A ragdoll is shorthand for bodies and joints. */
import { z } from "zod";
import { traitsSchema } from "../../engine/body/traits";
import { type Pose, toWorld } from "../../engine/math/pose";
import { compose, fromAngles, fromAxisAngle, rotate, toAngles } from "../../engine/math/quat";
import { MAX_COORDINATE } from "../../engine/math/units";
import { number, type Triple, triple, vector } from "../../engine/math/value-schemas";
import { add, fromTriple, length, normalize, scale, sub, toTriple, type Vec3, X } from "../../engine/math/vec3";
import { type BodyEntry, bodySchema } from "./schema/body";
import { type JointEntry, jointSchema } from "./schema/device";

/** A bone of a figure 72 units tall that stands on the origin, faces +X and has its arms out. */
interface Bone {
  readonly name: string;
  /** Its ends. The first is where it joins its parent. */
  readonly from: Triple;
  readonly to: Triple;
  readonly radius: number;
  /** Its share of the mass. */
  readonly share: number;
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
      share: 0.03,
      joint: { name: `${side}Shoulder`, parent: "chest", swing: 90, twist: 45 },
    },
    {
      name: `${side}Forearm`,
      from: [0, 19 * y, 57],
      to: [0, 33 * y, 57],
      radius: 1.9,
      share: 0.025,
      joint: { name: `${side}Elbow`, parent: arm, axis: [0, 0, -y], min: 0, max: 140 },
    },
    {
      name: leg,
      from: [0, 3.6 * y, 36],
      to: [0, 3.6 * y, 19],
      radius: 3.2,
      share: 0.11,
      joint: { name: `${side}Hip`, parent: "pelvis", swing: 70, twist: 20 },
    },
    {
      name: `${side}Shin`,
      from: [0, 3.6 * y, 19],
      to: [0, 3.6 * y, 0],
      radius: 2.5,
      share: 0.06,
      joint: { name: `${side}Knee`, parent: leg, axis: [0, 1, 0], min: 0, max: 140 },
    },
  ];
}

const BONES: readonly Bone[] = [
  { name: "pelvis", from: [0, -7, 40], to: [0, 7, 40], radius: 4.5, share: 0.17 },
  {
    name: "chest",
    from: [0, 0, 44],
    to: [0, 0, 61],
    radius: 6,
    share: 0.3,
    joint: { name: "waist", parent: "pelvis", swing: 30, twist: 30 },
  },
  {
    name: "head",
    from: [0, 0, 61],
    to: [0, 0, 72],
    radius: 4.2,
    share: 0.08,
    joint: { name: "neck", parent: "chest", swing: 40, twist: 60 },
  },
  ...limbs("left", 1),
  ...limbs("right", -1),
];

/** A ragdoll's bodies and joints, each of which is called `NAME_member`. */
export const RAGDOLL_MEMBERS = BONES.flatMap(({ name, joint }) => (joint ? [name, joint.name] : name));

const HEIGHT = 72;
/** The joints' friction, for each kilogram of the figure, which lets it come to rest. */
const STIFFNESS = 0.001;

export const ragdollSchema = z.strictObject({
  pos: triple(number(-MAX_COORDINATE / 2, MAX_COORDINATE / 2))
    .transform(fromTriple)
    .prefault([0, 0, 0])
    .describe("The point between its feet."),
  angles: vector
    .prefault([0, 0, 0])
    .describe("Pitch, yaw and roll, in degrees. At 0 it stands, faces +X and has its arms out."),
  vel: vector.prefault([0, 0, 0]).describe("World velocity, in units/s."),
  height: number(12, 1000).default(HEIGHT).describe("In units."),
  mass: number(1, 50_000).default(80).describe("Of all its bones, in kg."),
  material: z.string().default("flesh").describe("Of every bone."),
  gravity: z
    .partialRecord(z.enum(BONES.map(({ name }) => name)), traitsSchema.shape.gravity.unwrap())
    .default({})
    .describe(
      `A bone's own \`gravity\`, by its name. The bones, each the body \`NAME_bone\`: ${BONES.map(({ name }) => `\`${name}\``).join(", ")}.`,
    ),
  owner: traitsSchema.shape.owner,
});

export type RagdollEntry = z.output<typeof ragdollSchema>;

export function expandRagdoll(
  name: string,
  entry: RagdollEntry,
): { bodies: [string, BodyEntry][]; joints: [string, JointEntry][] } {
  const frame: Pose = { pos: entry.pos, rot: fromAngles(entry.angles) };
  const size = entry.height / HEIGHT;
  const place = (point: Triple): Vec3 => toWorld(frame, scale(fromTriple(point), size));
  const bodies = BONES.map(({ name: bone, from, to, radius, share }): [string, BodyEntry] => [
    `${name}_${bone}`,
    bodySchema.parse({
      capsule: { radius: radius * size, height: length(sub(place(to), place(from))) },
      pos: toTriple(scale(add(place(from), place(to)), 0.5)),
      angles: toTriple(toAngles(compose(frame.rot, fromAxisAngle(X, from[2] === to[2] ? 90 : 0)))),
      vel: toTriple(entry.vel),
      mass: entry.mass * share,
      material: entry.material,
      gravity: entry.gravity[bone],
      owner: entry.owner,
    }),
  ]);
  const joints = BONES.flatMap(({ name: bone, from, to, joint }): [string, JointEntry][] => {
    if (!joint) return [];
    const { name: jointName, parent, ...limits } = joint;
    const axis = "axis" in limits ? rotate(frame.rot, fromTriple(limits.axis)) : normalize(sub(place(to), place(from)));
    const described = {
      ...limits,
      type: "axis" in limits ? "axis" : "ballSocket",
      a: `${name}_${bone}`,
      b: `${name}_${parent}`,
      at: toTriple(place(from)),
      axis: toTriple(axis),
      friction: STIFFNESS * entry.mass * size,
    };
    return [[`${name}_${jointName}`, jointSchema.parse(described)]];
  });
  return { bodies, joints };
}
