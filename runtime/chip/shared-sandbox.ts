import { TEMPLATE_ADDRESSES } from "../generated/template-addresses";
import type { ENTRIES } from "../protocol/index";
import { quickJsBinary, templateBytes } from "../sandbox/assets";
import { Sandbox } from "../sandbox/sandbox";

export type ScriptSandbox = Sandbox<(typeof ENTRIES)[number]>;

let sandbox: Promise<ScriptSandbox> | undefined;

/** This thread's only sandbox. A sandbox keeps no state between runs, so all simulations can share one. */
export function scriptSandbox(): Promise<ScriptSandbox> {
  sandbox ??= Sandbox.create(quickJsBinary(), { ...JSON.parse(TEMPLATE_ADDRESSES), bytes: templateBytes() });
  return sandbox;
}
