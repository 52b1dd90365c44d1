/** The arguments of each request that the adapter supports. Clients add keys of their own, which are ignored. */
import { z } from "zod";
import { UsageError } from "../terminal/exit";

const none = z.object({});
const thread = z.object({ threadId: z.int().optional() });
const count = z.int().nonnegative();

const launch = z
  .object({
    program: z.string({ error: "expected the path of a scene, a script or a recording, or a share link" }).min(1),
    cwd: z.string().optional(),
    stopOnEntry: z.boolean().optional(),
    noDebug: z.boolean().optional(),
    set: z
      .record(
        z.string(),
        z.union([z.number(), z.boolean(), z.string(), z.tuple([z.number(), z.number(), z.number()])], {
          error: "expected a number, a boolean, a string or [x, y, z]",
        }),
      )
      .optional(),
    seconds: z.number().min(0).max(1e7).optional(),
    ticks: count.max(1e10).optional(),
    watch: z.boolean().optional(),
    stopWhen: z.array(z.string()).optional(),
  })
  .refine(({ seconds, ticks }) => seconds === undefined || ticks === undefined, 'give "seconds" or "ticks", not both');

const source = z.object({ path: z.string().nullish(), sourceReference: count.nullish() });

/** Clients send an unused field as an empty string or as null. */
const optionalText = z
  .string()
  .nullish()
  .transform((text) => (text?.trim() ? text : undefined));

export const ARGUMENTS = {
  initialize: z.object({
    linesStartAt1: z.boolean().default(true),
    columnsStartAt1: z.boolean().default(true),
    pathFormat: z.enum(["path", "uri"]).default("path"),
  }),
  launch,
  restart: z.object({ arguments: launch.optional() }),
  configurationDone: none,
  terminate: none,
  disconnect: none,
  setBreakpoints: z.object({
    source,
    breakpoints: z
      .array(z.object({ line: count, condition: optionalText, hitCondition: optionalText, logMessage: optionalText }))
      .optional(),
    lines: z.array(count).optional(),
  }),
  setExceptionBreakpoints: z.object({
    filters: z.array(z.string()).default([]),
    filterOptions: z.array(z.object({ filterId: z.string(), condition: optionalText })).default([]),
  }),
  continue: thread,
  next: thread,
  stepIn: thread,
  stepOut: thread,
  stepBack: thread.extend({ granularity: z.string().optional() }),
  reverseContinue: thread,
  pause: thread,
  threads: none,
  stackTrace: z.object({ threadId: z.int(), startFrame: count.default(0), levels: count.default(0) }),
  scopes: z.object({ frameId: z.int() }),
  variables: z.object({ variablesReference: z.int(), start: count.default(0), count: count.default(0) }),
  evaluate: z.object({ expression: z.string(), frameId: z.int().nullish() }),
  exceptionInfo: thread,
  source: z.object({ source: source.optional(), sourceReference: count.optional() }),
  loadedSources: none,
};

export type Command = keyof typeof ARGUMENTS;

export type Arguments<Name extends Command> = z.output<(typeof ARGUMENTS)[Name]>;

export type ClientSource = z.output<typeof source>;

export const isCommand = (name: string): name is Command => Object.hasOwn(ARGUMENTS, name);

/** Throws `UsageError`. */
export function parseArguments<Name extends Command>(command: Name, given: unknown): Arguments<Name> {
  const { data, error } = ARGUMENTS[command].safeParse(given ?? {});
  if (!error) return data as Arguments<Name>;
  const [{ path, message }] = error.issues;
  throw new UsageError(`${command}: ${path.length ? `"${path.join(".")}": ` : ""}${message}`);
}
