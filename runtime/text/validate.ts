import type { z } from "zod";
import { InputError, type Problem, SceneError } from "./errors";
import { JsonDocument, type JsonPath } from "./json-document";
import { quote, suggest } from "./suggestions";

const MAX_PROBLEMS = 20;

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  tuple: "a list",
  array: "a list",
  record: "an object",
  object: "an object",
  boolean: "true or false",
};

export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The schemas that can report an unknown key. */
type KeyedSchema = z.ZodObject | z.ZodRecord<z.ZodEnum>;

const knownKeys = (schema: KeyedSchema): string[] =>
  "shape" in schema ? Object.keys(schema.shape) : schema.keyType.options.map(String);

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const found = describeValue(issue.input);
  switch (issue.code) {
    case "unrecognized_keys":
      return `Unknown key. ${suggest(issue.keys[0], knownKeys(issue.inst as KeyedSchema))}`;
    case "invalid_type": {
      const wanted = TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`;
      return issue.input === undefined ? `This is missing; it must be ${wanted}.` : `Expected ${wanted}, not ${found}.`;
    }
    case "invalid_value":
      return `Cannot be ${found}. ${suggest(String(issue.input), issue.values.map(String))}`;
    case "too_big":
      return `${issue.origin === "number" ? "Must be" : "The length must be"} at most ${issue.maximum}, not ${found}.`;
    case "too_small":
      return `${issue.origin === "number" ? "Must be" : "The length must be"} ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, not ${found}.`;
    case "invalid_union": {
      const { discriminator, options = [] } = issue as { discriminator?: string; options?: string[] };
      if (!discriminator) return undefined;
      const given = (issue.input as Record<string, unknown>)[discriminator];
      const cause = given === undefined ? "This is missing." : `Cannot be ${describeValue(given)}.`;
      return `${cause} ${suggest(String(given ?? ""), options, { listAll: true })}`;
    }
    case "invalid_key":
      return issue.issues[0].message;
    default:
      return undefined;
  }
}

/** If a value is an object and only one member of a union is, that member's issues are more exact than the union's. */
function exactIssues(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const isAboutKey = ({ code, path }: z.core.$ZodIssue): boolean =>
    code === "unrecognized_keys" || typeof path[0] === "string";
  const members = issue.errors.filter((issues) => issues.every(isAboutKey));
  if (members.length !== 1) return [issue];
  return members[0].flatMap((inner) => exactIssues({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** Parses a value that is in no document. Throws `InputError` with the first problem. */
export function parseValue<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return result.data;
  throw new InputError(exactIssues(result.error.issues[0])[0].message);
}

/**
 * Parses the document's value with the schema. Throws `SceneError` with the location of each problem. `amend` may add
 * to the problem at a path.
 */
export function validate<T>(
  document: JsonDocument,
  schema: z.ZodType<T>,
  amend = (problem: Problem, _path: JsonPath): Problem => problem,
): T {
  let explained = 0;
  const result = schema.safeParse(document.value, {
    error: (issue) => (explained++ < 1000 ? explain(issue) : undefined),
  });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MAX_PROBLEMS).flatMap(exactIssues);
  const problems = issues.slice(0, MAX_PROBLEMS).map((issue) => {
    const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
    const part = issue.code === "unrecognized_keys" || issue.code === "invalid_key" ? "key" : "value";
    return amend(document.problem(path, issue.message, part), path);
  });
  throw new SceneError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)));
}

/** Parses the options object of a public function. Each problem begins with `name`. Throws `SceneError`. */
export const validateOptions = <T>(name: string, options: object, schema: z.ZodType<T>): T =>
  validate(new JsonDocument(name, { ...options }, 0), schema);

/** Call this before `validate`, so that a newer format is reported as such and not as unknown keys. */
export function checkVersion(document: JsonDocument, kind: string, current: number): void {
  const { value } = document;
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    document.fail([], `A ${kind} is an object, such as { "version": ${current} }.`);
  }
  const { version } = value as { version?: unknown };
  if (version === current) return;
  if (version === undefined) document.fail([], `The ${kind} needs "version": ${current}.`);
  document.fail(
    ["version"],
    typeof version === "number" && version > current
      ? `This ${kind} has version ${version}, and needs a newer Tickchip: this one reads version ${current}.`
      : `Expected ${current}, not ${describeValue(version)}.`,
  );
}
