import { resolve } from "./overloads";
import type { FunctionState } from "./scope";
import type { CompilationUnit } from "./unit";
import { anyUnknown, literal, type Value } from "./value";

/** Compiles the library's `select`, which evaluates only the argument that it returns. Undefined for any other call. */
export function lazySelect(
  unit: CompilationUnit,
  func: FunctionState,
  name: string,
  receiver: Value | undefined,
  args: readonly Value[],
): Value | undefined {
  if (name !== "select" || receiver || anyUnknown(args)) return undefined;
  const callee = resolve(unit, { name, types: args.map(({ type }) => type) });
  if (!callee || !("declaration" in callee) || callee.declaration !== "selectValue") return undefined;
  unit.observer?.resolved(callee);
  const [{ type }, index] = [args[1], func.temporary()];
  // A binary search keeps the nesting shallow. It also clamps the index, and takes NaN as 1.
  const choose = (first: number, last: number): string => {
    if (first === last)
      return args[first].type === type ? args[first].code : `${unit.use("defaultValue")}(${literal(type)})`;
    const middle = Math.ceil((first + last) / 2);
    return `(${index}>=${middle}?${choose(middle, last)}:${choose(first, middle - 1)})`;
  };
  return { type, code: `(${index}=${args[0].code},${choose(1, args.length - 1)})` };
}
