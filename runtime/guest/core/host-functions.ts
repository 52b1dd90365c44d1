import type { Signature } from "../../protocol/index";
import { host, parse, stringify } from "./bridge";
import { expectType, flatten, unflatten } from "./values";

/** Makes one of the embedder's functions a global. Arguments and result cross as JSON arrays of flattened values. */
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
