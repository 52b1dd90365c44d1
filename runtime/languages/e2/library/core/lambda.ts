/** E2's `function` values, and the type check that compiled code makes before it calls one. */

import { typeIdOf } from "../../../../protocol/e2-types";
import { raise } from "./errors";
import type { E2Array, TypeName } from "./values";

export interface Lambda {
  /** The type ids of the parameters, concatenated. */
  readonly parameterTypes: string;
  readonly returnType: TypeName | undefined;
  readonly body: (...values: unknown[]) => unknown;
}

export function lambdaBody(
  lambda: Lambda | null,
  argumentTypes: string,
  returnType: TypeName | undefined,
): Lambda["body"] {
  if (!lambda) raise("This function variable has no value yet");
  if (lambda.parameterTypes !== argumentTypes)
    raise(`The lambda takes (${lambda.parameterTypes}), but was called with (${argumentTypes})`);
  if (lambda.returnType !== returnType)
    raise(`The lambda returns the type ${lambda.returnType ?? "void"}, not ${returnType ?? "void"}`);
  return lambda.body;
}

/**
 * 1 if the variable has been assigned a function.
 * @e2 operator is(function): number
 */
export function lambdaIsSet(lambda: Lambda | null): number {
  return lambda ? 1 : 0;
}

/**
 * An array of the type ids of the lambda's parameters, such as "n" or "xv2".
 * @e2 function:getParameterTypes(): array
 */
export function lambdaParameterTypes(lambda: Lambda | null): E2Array {
  return [undefined, ...(lambda?.parameterTypes.match(/<\w+>|x..|./g) ?? [])];
}

/**
 * The type id of the lambda's result, or an empty string if it has none.
 * @e2 function:getReturnType(): string
 */
export function lambdaReturnType(lambda: Lambda | null): string {
  return lambda?.returnType ? typeIdOf(lambda.returnType) : "";
}

/**
 * The lambda's signature in type ids, such as "function(ns): n".
 * @e2 toString(function): string
 * @e2 function:toString(): string
 */
export function lambdaText(lambda: Lambda | null): string {
  if (!lambda) return "nil";
  return `function(${lambda.parameterTypes})${lambda.returnType ? `: ${typeIdOf(lambda.returnType)}` : ""}`;
}
