/** The settings of a part that either adds a body of a stated shape, or acts on a body that the scene already has. */
import { z } from "zod";
import { checkPrimitive, type PrimitiveEntry, primitiveKeys } from "../geometry/primitive-keys";

/** `usualShape` is the key of the part's default shape. The editor removes that key when it sets `body`. */
export const partBodySettings = (usualShape: keyof PrimitiveEntry) => ({
  body: z
    .string()
    .optional()
    .describe("An existing body for the part to act on. The part then adds no body, and takes no shape.")
    .meta({ refers: "body", excludes: usualShape }),
  ...primitiveKeys,
});

type PartBodySettings = PrimitiveEntry & { readonly body?: string; readonly on?: string };

const SHAPE_KEYS = Object.keys(primitiveKeys) as (keyof PrimitiveEntry)[];

export function checkPartBody(settings: PartBodySettings): string | undefined {
  const { body, on } = settings;
  const [first, second] = (["body", ...SHAPE_KEYS] as const).filter((key) => settings[key] !== undefined);
  if (second) return `Give either "${first}" or "${second}".`;
  if (body === "world") return '"body" must be a body, and not the world.';
  if (body !== undefined && body === on) return '"body" and "on" must be two different bodies.';
  return checkPrimitive(settings);
}
