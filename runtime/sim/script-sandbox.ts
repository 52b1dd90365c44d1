import { API_CODE } from "../generated/api";
import { QUICKJS_BASE64 } from "../generated/quickjs";
import { ENTRIES, Slot } from "../guest/protocol";
import { Sandbox } from "../sandbox/sandbox";

export type ScriptSandbox = Sandbox<(typeof ENTRIES)[number]>;

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

let sandbox: Promise<ScriptSandbox> | undefined;

/** The one sandbox of this thread. It holds nothing between runs, so all simulations can share it. */
export function scriptSandbox(): Promise<ScriptSandbox> {
  sandbox ??= Sandbox.create(decodeBase64(QUICKJS_BASE64), {
    code: API_CODE,
    entries: ENTRIES,
    sharedNumbers: Slot.Count,
  });
  return sandbox;
}
