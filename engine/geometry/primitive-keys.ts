/** The keys by which a scene states a primitive shape, for a body or for a part that adds one. */
import { z } from "zod";
import { size, triple } from "../math/value-schemas";
import { fromTriple } from "../math/vec3";
import { capsuleCylinderHeight, type Primitive } from "./shape";

/** Shape keys exclude each other, so a form shows only the one in use. */
export const shapeKey = <T extends z.ZodType>(schema: T, description: string): z.ZodOptional<T> =>
  schema.optional().describe(description).meta({ show: "ifSet" });

/** `length` is the schema of each side, radius and height. */
export function primitiveKeysOf(length: z.ZodNumber) {
  const radiusAndHeight = z.strictObject({ radius: length, height: length });
  return {
    box: shapeKey(triple(length), "A box with these side lengths."),
    sphere: shapeKey(length, "A sphere of this radius."),
    cylinder: shapeKey(radiusAndHeight, "A cylinder along local Z: `{ radius, height }`."),
    capsule: shapeKey(radiusAndHeight, "A capsule along local Z: `{ radius, height }`. The height is from tip to tip."),
  };
}

export const primitiveKeys = primitiveKeysOf(size);

export type PrimitiveEntry = z.output<z.ZodObject<typeof primitiveKeys>>;

/** Undefined if the entry has none of the keys. */
export function primitiveOf({ box, sphere, cylinder, capsule }: PrimitiveEntry): Primitive | undefined {
  if (box) return { type: "box", size: fromTriple(box) };
  if (sphere) return { type: "sphere", radius: sphere };
  if (cylinder) return { type: "cylinder", ...cylinder };
  return capsule && { type: "capsule", ...capsule };
}

/** Returns an error message if the entry's shape cannot exist. */
export const checkPrimitive = ({ capsule }: PrimitiveEntry): string | undefined =>
  capsule && capsuleCylinderHeight(capsule) < 0 ? "A capsule's height must be at least twice its radius." : undefined;
