import { TEMPLATE_ADDRESSES } from "../generated/template-addresses";
import type { ENTRIES } from "../protocol/index";
import { quickJsBinary, templateBytes } from "../sandbox/assets";
import { Sandbox } from "../sandbox/sandbox";
import type { Template } from "../sandbox/template";

export type ScriptSandbox = Sandbox<(typeof ENTRIES)[number]>;

export const scriptTemplate = (): Template<(typeof ENTRIES)[number]> => ({
  ...JSON.parse(TEMPLATE_ADDRESSES),
  bytes: templateBytes(),
});

let sandbox: Promise<ScriptSandbox> | undefined;

/** This thread's only sandbox. A sandbox keeps no state between runs, so all simulations can share one. */
export function scriptSandbox(): Promise<ScriptSandbox> {
  sandbox ??= Sandbox.create(quickJsBinary(), scriptTemplate());
  return sandbox;
}
