/** The zod schemas that check an API's declaration, and its plain form in a recording. */
import { z } from "zod";
import type { ApiFields, ApiSchema, ApiSignature, ApiType, PrimitiveType } from "../protocol/index";
import type { JsonDocument, JsonPath } from "../text/json-document";
import { quote, suggest } from "../text/suggestions";
import { apiName, functionName, handleName } from "./names";

const PRIMITIVE_TYPES: readonly string[] = [
  "number",
  "boolean",
  "string",
  "vector",
  "angle",
  "body",
] satisfies PrimitiveType[];

/** Every handle has these methods. */
const BUILT_IN_METHODS = ["id", "isValid", "toString", "toJSON", "constructor"];

const MAX_PARAMS = 16;
const MAX_TYPE_DEPTH = 8;

/** `checkTypes` checks a type's structure, since it can give better messages than a union can. */
export const apiType = z.custom<ApiType>();

export const apiFields = z.record(apiName, apiType);

export const description = z.string().max(2000).default("");

export const fuel = z.int().min(0).max(1e9).default(0);

const signature = z.strictObject({
  kind: z.enum(["query", "command"]),
  params: apiFields,
  returns: apiType.optional(),
  fuel,
  description,
});

export const apiSchemaSchema: z.ZodType<ApiSchema> = z.strictObject({
  functions: z.record(functionName, signature),
  events: z.record(apiName, z.strictObject({ fields: apiFields, description })),
  handles: z.record(handleName, z.strictObject({ description, methods: z.record(apiName, signature) })),
});

export const isListType = (type: ApiType): type is readonly [ApiType] => Array.isArray(type);

/** Splits a handle's type, such as "Door" or "Door?", into its name and whether it allows null. */
export const handleTypeOf = (type: string): [name: string, isNullable: boolean] =>
  type.endsWith("?") ? [type.slice(0, -1), true] : [type, false];

/** Throws `SceneError` for a malformed or unknown type. `root` is the schema's path in the document. */
export function checkTypes(
  { functions, events, handles }: ApiSchema,
  document: JsonDocument,
  root: JsonPath = [],
): void {
  const names = [...PRIMITIVE_TYPES, ...Object.keys(handles).flatMap((name) => [name, `${name}?`])];
  const checkType = (type: ApiType, path: JsonPath, depth: number): void => {
    if (depth > MAX_TYPE_DEPTH) document.fail(path, `A type may be nested at most ${MAX_TYPE_DEPTH} deep.`);
    if (typeof type === "string") {
      if (!names.includes(type))
        document.fail(path, `There is no type ${quote(type)}. ${suggest(type, names, { listAll: true })}`);
    } else if (isListType(type)) {
      if (type.length !== 1) document.fail(path, 'A list type has exactly one item type, as in ["number"].');
      checkType(type[0], [...path, 0], depth + 1);
    } else if (typeof type === "object" && type !== null) checkFields(type, path, depth + 1);
    else document.fail(path, 'Expected a type, such as "number", ["string"] or { x: "number" }.');
  };
  const checkFields = (fields: ApiFields, path: JsonPath, depth = 0): void => {
    for (const [name, type] of Object.entries(fields)) {
      const { error } = apiName.safeParse(name);
      if (error) document.fail([...path, name], error.issues[0].message, "key");
      checkType(type, [...path, name], depth);
    }
  };
  const checkSignature = ({ kind, params, returns }: ApiSignature, path: JsonPath): void => {
    if (Object.keys(params).length > MAX_PARAMS)
      document.fail([...path, "params"], `A function may have at most ${MAX_PARAMS} parameters.`);
    checkFields(params, [...path, "params"]);
    if (returns === undefined) {
      if (kind === "query") document.fail(path, 'A query needs "returns". A function that has effects is a "command".');
    } else if (kind === "command")
      document.fail([...path, "returns"], "A command cannot return a value, because it is called after the run.");
    else checkType(returns, [...path, "returns"], 0);
  };
  for (const [name, each] of Object.entries(functions)) checkSignature(each, [...root, "functions", name]);
  for (const [name, { fields }] of Object.entries(events)) checkFields(fields, [...root, "events", name]);
  for (const [type, { methods }] of Object.entries(handles)) {
    for (const [name, each] of Object.entries(methods)) {
      const path = [...root, "handles", type, "methods", name];
      if (BUILT_IN_METHODS.includes(name))
        document.fail(path, "Every handle already has a method of this name.", "key");
      checkSignature(each, path);
    }
  }
}

const IS_VALID: ApiSignature = { kind: "query", params: {}, returns: "boolean", fuel: 0, description: "" };

/**
 * Every function by its name, and every method as `Type.method`. A method's signature gets the handle as a first
 * parameter, `RECEIVER`.
 */
export function signaturesOf({ functions, handles }: ApiSchema): Map<string, ApiSignature> {
  const methods = Object.entries(handles).flatMap(([type, { methods }]) =>
    Object.entries({ ...methods, isValid: IS_VALID }).map(([name, each]): [string, ApiSignature] => [
      `${type}.${name}`,
      { ...each, params: { [RECEIVER]: type, ...each.params } },
    ]),
  );
  return new Map([...Object.entries(functions), ...methods]);
}

/** The parameter that holds a method's handle. It is no identifier, so no declared parameter has this name. */
export const RECEIVER = "the handle";
