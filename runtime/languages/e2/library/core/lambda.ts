/** E2's `function` values, and the type check that compiled code makes before it calls one. */

import { raise } from "./errors";
import type { TypeName } from "./values";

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
