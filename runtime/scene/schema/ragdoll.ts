import { z } from "zod";
import { traitsSchema } from "../../../engine/body/traits";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { number, triple, vector } from "../../../engine/math/value-schemas";
import { fromTriple } from "../../../engine/math/vec3";
import { BONES, SKELETON_HEIGHT } from "./skeleton";

const BONE_NAMES = BONES.map(({ name }) => name);

export const ragdollSchema = z.strictObject({
  pos: triple(number(-MAX_COORDINATE / 2, MAX_COORDINATE / 2))
    .transform(fromTriple)
    .prefault([0, 0, 0])
    .describe("The point between the ragdoll's feet, in world coordinates.")
    .meta({ show: "always" }),
  angles: vector
    .prefault([0, 0, 0])
    .describe("Pitch, yaw and roll. With all three at 0 the ragdoll stands, faces +X and holds its arms out.")
    .meta({ unit: "degrees", show: "always" }),
  vel: vector.prefault([0, 0, 0]).describe("The velocity of every bone, in world axes.").meta({ unit: "units/s" }),
  height: number(12, 1000).default(SKELETON_HEIGHT).describe("The standing height.").meta({ unit: "units" }),
  mass: number(1, 50_000).default(80).describe("The total mass of the bones.").meta({ unit: "kg", show: "always" }),
  material: z
    .string()
    .default("flesh")
    .describe("The material of every bone.")
    .meta({ refers: "material", show: "always" }),
  gravity: z
    .partialRecord(z.enum(BONE_NAMES), traitsSchema.shape.gravity.unwrap())
    .default({})
    .describe(
      `The \`gravity\` of individual bones, by bone name. Each bone is the body \`NAME_bone\`. The bones are ${BONE_NAMES.map((name) => `\`${name}\``).join(", ")}.`,
    )
    .meta({ show: "always" }),
  owner: traitsSchema.shape.owner,
});

export type RagdollEntry = z.output<typeof ragdollSchema>;
