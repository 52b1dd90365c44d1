import { quickJsBinary } from "../assets";
import { API_CODE } from "../generated/api";
import { ENTRIES, Slot } from "../guest/protocol";
import { Sandbox } from "../sandbox/sandbox";

export type ScriptSandbox = Sandbox<(typeof ENTRIES)[number]>;

let sandbox: Promise<ScriptSandbox> | undefined;

/** The one sandbox of this thread. It holds nothing between runs, so all simulations can share it. */
export function scriptSandbox(): Promise<ScriptSandbox> {
  sandbox ??= Sandbox.create(quickJsBinary(), {
    code: API_CODE,
    entries: ENTRIES,
    sharedNumbers: Slot.Count,
  });
  return sandbox;
}
