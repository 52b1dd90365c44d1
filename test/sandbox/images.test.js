import { expect, test, vi } from "vitest";
import { IMAGE_START } from "../../runtime/sandbox/layout";
import { Machine } from "../../runtime/sandbox/machine";
import { ModuleProgram } from "../../runtime/script/module-program";
import { scriptSandbox } from "../../runtime/sim/script-sandbox";
import { RUNAWAYS } from "../support/runaways";

const created = vi.spyOn(Machine, "create");
const sandbox = await scriptSandbox();
const machine = await created.mock.results[0].value;

function load(source) {
  const modules = new ModuleProgram("a.js", source, "js", () => undefined, 1e6);
  sandbox.enter(sandbox.template, { fuel: 2e6, memory: 4 << 20, now: 0, modules, call: () => undefined });
  const fault = sandbox.attempt(() => {
    sandbox.compile();
    sandbox.evaluate();
    sandbox.settle();
  });
  if (fault) return undefined;
  const { bytes, size, patchBytes } = sandbox.save();
  return { size, patchBytes, bytes: Buffer.from(bytes).toString("latin1") };
}

// Freed blocks are reused without being cleared, so this would pick up whatever was left in the heap.
const SCAVENGER =
  "globalThis.kept = Array.from({ length: 40 }, (_, i) => { const list = []; for (let n = 0; n < 17 * i; n++) list.push(n); return list; });";

test("a chip's image is the same to the byte, whatever ran before it", () => {
  const clean = load(SCAVENGER);
  const secret = load('globalThis.secret = new Uint8Array(3e6).fill(83); globalThis.more = "SWORDFISH".repeat(9999);');
  expect(secret.bytes).toContain("SWORDFISH");
  expect(load(SCAVENGER)).toEqual(clean);
  for (const { source } of RUNAWAYS) {
    load(source);
    expect(load(SCAVENGER).bytes === clean.bytes).toBe(true);
  }
});

test("nothing writes to the constants below the image, which all chips share", () => {
  const before = machine.bytes.slice(0, IMAGE_START);
  for (const { source } of RUNAWAYS) load(source);
  load('new Date(5).toString(); (0.1).toFixed(20); "é".normalize("NFD"); /\\p{L}/iu.test("a"); 7n ** 99n;');
  expect(Buffer.compare(before, machine.bytes.subarray(0, IMAGE_START))).toBe(0);
});
