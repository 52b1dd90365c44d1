import type { Signature } from "../../protocol/index";
import { host, parse, stringify } from "./bridge";
import { expectType, flatten, unflatten } from "./values";

/** Defines a global for one of the embedder's functions. Arguments and results are JSON arrays of flattened values. */
export function defineHostFunction(name: string, { params, returns }: Signature): void {
  (globalThis as Record<string, unknown>)[name] = (...args: unknown[]): unknown => {
    const flat = params.map((type, i) => {
      expectType(args[i], type, `Argument ${i + 1} of ${name}`);
      return flatten(args[i]);
    });
    const [x, y, z] = parse(host.callHostFunction(name, stringify(flat)));
    return returns && unflatten(returns, x, y, z);
  };
}
