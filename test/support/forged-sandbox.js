import { guestBundle } from "../../build/guest-bundle";
import { makeTemplate } from "../../build/template";
import { E2_CODE } from "../../runtime/generated/e2-code";
import { quickJsBinary } from "../../runtime/sandbox/assets";
import { Sandbox } from "../../runtime/sandbox/sandbox";

// A mock of runtime/chip/shared-sandbox. Scripts can call the host directly, as if they had broken out of the API.
const api = `(host, buffer) => {
  Object.assign(globalThis, { host, shared: new Float64Array(buffer) });
  return ${await guestBundle()}(host, buffer);
}`;
const sandbox = await Sandbox.create(quickJsBinary(), await makeTemplate(quickJsBinary(), api, JSON.parse(E2_CODE)));

export const scriptSandbox = async () => sandbox;
