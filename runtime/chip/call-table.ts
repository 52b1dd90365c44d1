import { HOST_CALLS } from "../generated/host-calls";
import { HostCallError } from "../sandbox/fault";
import type { Arguments } from "../sandbox/sandbox";
import type { Extension } from "./extension";
import { disabledError } from "./families";
import type { Run } from "./run";

/** The handler of each host call, by id. */
export type CallTable = readonly ((run: Run, args: Arguments) => number | string | undefined)[];

/**
 * Every chip has the whole script API, whatever extensions its runtime has, so that all chips share one template. A
 * call that no extension provides throws as if its family were switched off.
 */
export function createCallTable(extensions: readonly Extension[]): CallTable {
  return HOST_CALLS.map(({ name, family }) => {
    const extension = extensions.find(({ calls }) => Object.hasOwn(calls, name));
    if (!extension) {
      return () => {
        throw family ? disabledError(family) : new HostCallError("This function is switched off for this chip");
      };
    }
    const { invoke } = extension.calls[name];
    return (run, args) => invoke(run, run.draftOf(extension), args);
  });
}
