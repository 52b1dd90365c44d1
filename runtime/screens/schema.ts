/** A drawing in the portable layer of a save. These keys are part of the format. */
import { z } from "zod";
import { number } from "../../engine/math/value-schemas";
import { ScreenLimit, ScreenParent } from "../protocol/index";
import { countVertices, isValidArea, OBJECT_TYPES } from "./objects";

const amount = number(-1e15, 1e15);
const integer = (min: number, max: number): z.ZodNumber => number(min, max).int();
const bytes = (max: number): z.ZodString => z.string().max(max);

export function drawingSchema(): z.ZodType<object> {
  const coordinates = z.object({
    area: z.tuple([amount, amount, amount, amount]).refine(isValidArea, "The area is empty."),
    topLeft: z.boolean(),
  });
  const amounts = "x y angle width height size radius red green blue alpha targetX targetY targetZ directionality body";
  const object = z.object({
    ...Object.fromEntries(amounts.split(" ").map((key) => [key, amount])),
    index: integer(1, ScreenLimit.Objects),
    type: z.enum(OBJECT_TYPES),
    fidelity: integer(3, 180),
    horizontalAlign: integer(0, 2),
    verticalAlign: integer(0, 2),
    text: bytes(ScreenLimit.Text),
    font: bytes(ScreenLimit.Font),
    material: bytes(ScreenLimit.Material),
    vertices: z
      .array(amount)
      .max(2 * ScreenLimit.Vertices)
      .refine(({ length }) => length % 2 === 0, "A vertex has two coordinates."),
    parent: integer(ScreenParent.Cursor, ScreenLimit.Objects),
    coordinates,
  });
  const objects = z
    .array(object)
    .max(ScreenLimit.Objects)
    .refine((list) => countVertices(list) <= ScreenLimit.ScreenVertices, "The screen has too many vertices.");
  return z.object({
    objects,
    hidden: objects,
    coordinates,
    frames: z.array(z.object({ name: bytes(ScreenLimit.FrameName), objects })).max(ScreenLimit.Frames),
    revision: amount,
  });
}
