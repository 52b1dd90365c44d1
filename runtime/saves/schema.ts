/**
 * The schema of the part of the portable layer that both kinds of save have. Every later release must read what this
 * schema accepts, so a change needs a new `SAVE_VERSION`, or a new key with a default.
 */
import { z } from "zod";
import { identifier, number, triple } from "../../engine/math/value-schemas";
import { fromTriple } from "../../engine/math/vec3";
import { budgetSchema } from "../chip/embedding/options";
import { disable, fullName, quota } from "../chip/entry/schema";
import { Limit } from "../protocol/index";

export const SAVE_VERSION = 1;

/** Like `z.array`, but stops at the first invalid item, so that millions of them cannot exhaust the memory. */
export const list = <Item extends z.ZodType>(
  item: Item,
  max = Infinity,
): z.ZodType<z.output<Item>[], z.input<Item>[]> =>
  z.custom<z.input<Item>[]>(Array.isArray, "Expected a list.").transform((items, { issues }) => {
    const fail = (message: string, path: PropertyKey[] = []): never => {
      issues.push({ code: "custom", message, path, input: items });
      return z.NEVER;
    };
    if (items.length > max) return fail(`${items.length} is too many: the limit is ${max}.`);
    const parsed: z.output<Item>[] = [];
    for (const [i, each] of items.entries()) {
      const { data, error } = item.safeParse(each);
      if (error) return fail(error.issues[0].message, [i, ...error.issues[0].path]);
      parsed.push(data);
    }
    return parsed;
  });

export const tick = z.int().min(0);

/** 0 is no body. */
export const bodyId = z.int32().min(0);

/** A body that falls for ever gets much farther than a scene can place it. */
export const point = triple(number(-1e12, 1e12)).transform(fromTriple);

const quatComponent = number(-2, 2);

/** A unit quaternion, with w first. */
export const rotation = z
  .tuple([quatComponent, quatComponent, quatComponent, quatComponent])
  .transform(([w, x, y, z]) => ({ w, x, y, z }))
  .refine(({ w, x, y, z }) => Math.abs(w * w + x * x + y * y + z * z - 1) < 0.01, "Expected a unit quaternion.");

export const pose = z.object({ pos: point, rot: rotation });

/** A body is its id, and a string is encoded as in engine/math/port-text.ts. */
export const portValue = z.union([
  z.number(),
  z.string().max(Limit.PortText + 1),
  triple(z.number()).transform(fromTriple),
]);

const JAVASCRIPT_TYPES = { number: "number", vector: "object", angle: "object", string: "string", body: "number" };

export const fitsPort = (type: keyof typeof JAVASCRIPT_TYPES, value: unknown): boolean =>
  typeof value === JAVASCRIPT_TYPES[type];

const range = { unit: z.string().optional(), min: z.number().optional(), max: z.number().optional() };

const port = z
  .object({
    name: identifier,
    type: z.enum(["number", "vector", "angle", "string", "body"]),
    direction: z.enum(["input", "output"]),
    initial: portValue,
    value: portValue,
    options: z.object(range).optional(),
  })
  .refine(
    ({ type, initial, value }) => fitsPort(type, initial) && fitsPort(type, value),
    "The value does not fit the port's type.",
  );

const param = z.object({ name: identifier, ...range, value: z.number(), initial: z.number() });

const location = { file: z.string(), line: z.number() };

const fault = z.object({
  kind: z.enum(["syntax", "error", "fuel", "memory", "stack"]),
  message: z.string(),
  ...location,
  column: z.number().optional(),
  stack: list(z.object({ name: z.string(), ...location })),
});

const owner = z.string().max(200);

/** Each `value` is JSON, as in runtime/protocol/sharing.ts. */
const globalTables = z.object({
  items: list(z.object({ isPublic: z.boolean(), table: z.string(), key: z.string(), owner, value: z.string() })),
  collections: list(z.object({ owner, id: z.int().min(1), value: z.string() })),
});

const chip = z.object({
  name: fullName,
  language: z.enum(["ts", "js", "e2"]),
  /** Each file's path, and its index in `sources`. The script comes first, and then its imports. */
  files: list(z.tuple([z.string(), z.int().min(0)]), 4096),
  on: bodyId,
  mount: pose,
  owner,
  quota,
  disable,
  paused: z.boolean(),
  fault: fault.optional(),
  /** Absent if no version of the script has loaded. */
  loaded: z
    .object({
      ports: list(port, 1024),
      params: list(param, 1024),
      /** The JSON text that runtime/guest/core/persist-format.ts defines. Only the guest parses it. */
      persist: z.string().optional(),
    })
    .optional(),
  overrides: list(z.tuple([z.string(), z.union([z.number(), z.boolean(), z.string(), triple(z.number())])])),
  /** The API's events that the chip has yet to receive, oldest first. The fields are in the plain form. */
  events: list(z.object({ name: z.string(), fields: z.record(z.string(), z.unknown()) }), 4096),
  /** The messages from E2 chips that the chip has yet to receive. `text` is JSON, as in runtime/protocol/sharing.ts. */
  messages: list(z.object({ owner, text: z.string() }), 65_536).optional(),
  log: list(z.object({ tick, level: z.enum(["info", "warning"]), text: z.string() }), 4096),
});

export const SAVE_KINDS = { chips: "ChipRuntime", simulation: "Simulation" };

export type SaveKind = keyof typeof SAVE_KINDS;

export const commonSchema = z.object({
  version: z.literal(SAVE_VERSION),
  kind: z.enum(["chips", "simulation"]),
  /** The hash of the build that can read the exact layer. */
  build: z.string(),
  ticks: tick,
  budget: budgetSchema.optional(),
  /** The name of each of the game's functions and events, and a text that changes when its types do. */
  api: list(z.tuple([z.string(), z.string()])),
  /** The texts of scripts. Chips that have the same file share an item. */
  sources: list(z.string()),
  /** In the order in which they run. */
  chips: list(chip),
  globalTables: globalTables.optional(),
  /** Each wired input, and its source signal. */
  wires: list(z.tuple([z.string(), z.string()])),
});

export type CommonLayer = z.output<typeof commonSchema>;
export type WrittenCommonLayer = z.input<typeof commonSchema>;
export type SavedChip = z.output<typeof chip>;
export type WrittenChip = z.input<typeof chip>;
