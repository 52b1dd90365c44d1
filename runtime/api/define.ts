import { z } from "zod";
import type { ApiSchema, ApiSignature } from "../protocol/index";
import { JsonDocument } from "../text/json-document";
import { suggest } from "../text/suggestions";
import { validate } from "../text/validate";
import type { Api, ApiDeclaration, CheckedDeclaration, EventTypes } from "./declaration";
import { ApiImplementation } from "./implementation";
import { apiName, functionName, handleName } from "./names";
import { apiFields, apiType, checkTypes, description, fuel } from "./schema";

const callback = z.custom<unknown>((value) => typeof value === "function", "Expected a function.");

const functionDeclaration = z
  .strictObject({
    params: apiFields.default({}),
    returns: apiType.optional(),
    fuel,
    description,
    query: callback.optional(),
    command: callback.optional(),
  })
  .refine(({ query, command }) => !query !== !command, 'A function needs either "query" or "command".')
  .transform(
    ({ query, command, params, returns, ...rest }): ApiSignature => ({
      kind: query ? "query" : "command",
      params,
      ...(returns !== undefined && { returns }),
      ...rest,
    }),
  );

const handleDeclaration = z
  .strictObject({
    description,
    find: callback,
    id: callback,
    methods: z.record(apiName, functionDeclaration).default({}),
  })
  .transform(({ description, methods }) => ({ description, methods }));

const apiDeclaration = z.strictObject({
  functions: z.record(functionName, functionDeclaration).default({}),
  events: z.record(apiName, apiFields).default({}),
  eventDescriptions: z.record(apiName, description).default({}),
  handles: z.record(handleName, handleDeclaration).default({}),
});

const implementations = new WeakMap<Api, ApiImplementation>();

/** Declares a game's functions, events and handle types for its chips. Throws `SceneError` for an invalid declaration. */
export function defineApi<const Params, const Returns, const Events, Finds, const MethodParams, const MethodReturns>(
  declaration: ApiDeclaration<Params, Returns, Events, Finds, MethodParams, MethodReturns>,
): Api<EventTypes<Events, Finds>> {
  const document = new JsonDocument("api", { ...declaration }, 0);
  const { functions, events, eventDescriptions, handles } = validate(document, apiDeclaration);
  for (const name of Object.keys(eventDescriptions)) {
    if (!Object.hasOwn(events, name))
      document.fail(["eventDescriptions", name], `There is no such event. ${suggest(name, Object.keys(events))}`);
  }
  const descriptions = new Map(Object.entries(eventDescriptions));
  const described = Object.entries(events).map(([name, fields]) => [
    name,
    { fields, description: descriptions.get(name) ?? "" },
  ]);
  const checked: ApiSchema = { functions, events: Object.fromEntries(described), handles };
  checkTypes(checked, document);
  const api = { schema: structuredClone(checked) };
  implementations.set(api, new ApiImplementation(api.schema, declaration as CheckedDeclaration));
  return api;
}

/** Without an API, returns one that has nothing in it. */
export function implementationOf(api: Api = defineApi({})): ApiImplementation {
  const implementation = implementations.get(api);
  if (!implementation) throw new TypeError('The option "api" takes the result of defineApi.');
  return implementation;
}
