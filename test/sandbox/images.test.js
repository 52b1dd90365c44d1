import { expect, test, vi } from "vitest";
import { scriptSandbox, scriptTemplate } from "../../runtime/chip/shared-sandbox";
import { ModuleProgram } from "../../runtime/languages/typescript/module-program";
import { withoutSpareBytes } from "../../runtime/sandbox/images";
import { BLOCK, BREAK, IMAGE_START, PATCH, PATCHED_END } from "../../runtime/sandbox/layout";
import { Vm } from "../../runtime/sandbox/vm";
import { RUNAWAYS } from "../support/runaways";

const created = vi.spyOn(Vm, "create");
const sandbox = await scriptSandbox();
const vm = await created.mock.results[0].value;

const contextFor = (source) => {
  const modules = new ModuleProgram("a.js", source, "js", () => undefined, 1e6);
  return { fuel: 2e6, memory: 4 << 20, now: 0, modules, call: () => undefined };
};

/** The loaded image, and the zeros that should follow it. */
const memory = () => Buffer.from(vm.bytes.subarray(IMAGE_START, Math.max(vm.words[BREAK / 4], 2 * PATCHED_END)));

const TEMPLATE_MEMORY = memory();

function start(source) {
  sandbox.enter(sandbox.template, contextFor(source));
  return sandbox.catchFault(() => {
    sandbox.compile();
    sandbox.evaluate();
    sandbox.runJobs();
  });
}

function load(source) {
  if (start(source)) return undefined;
  return { size: sandbox.save().size, bytes: memory().toString("latin1") };
}

// Freed blocks are reused without being cleared, so this script would pick up any bytes left in the heap.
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

test("an image is restored exactly, though only its dirty blocks are copied", () => {
  const workloads = [
    "kept.push(vec(n).cross(vec(1, 2, n)))",
    "kept.push(new Date(n * 1e9).toString(), (n / 7).toFixed(9), 3n ** BigInt(n))",
    'kept.push(/(a|é)+/iu.exec("É".repeat(n)), JSON.stringify(kept).length)',
    "kept.push(new DataView(new ArrayBuffer(300))), kept.at(-1).setFloat64(100 + n, Math.random())",
    "(kept[0] ??= (function* () { for (let a = 1; ; a *= 1.5) yield a; })()).next()",
    "Promise.reject(n).catch(async (m) => kept.push(await m))",
    "kept.push(new Float32Array(9000).fill(n)), (kept.self = kept)",
  ];
  const chips = [...workloads, ...workloads].map((work, i) => {
    const source = `const kept = []; let n = 0; onTick(() => { n++; ${work}; });`;
    expect(start(source)).toBeUndefined();
    sandbox.seedRandom(BigInt(i));
    return { source, image: sandbox.saveAfterLoad(source), bytes: memory() };
  });
  for (let tick = 0; tick < 30; tick++) {
    start(RUNAWAYS[tick].source);
    for (const chip of chips) {
      sandbox.enter(chip.image, contextFor(chip.source));
      expect(memory().equals(chip.bytes), chip.source).toBe(true);
      const fault = sandbox.catchFault(() => {
        sandbox.invoke("run");
        sandbox.runJobs();
      });
      expect(fault).toBeUndefined();
      chip.bytes = memory();
      sandbox.save(chip.image);
    }
  }
});

test("nothing writes to the constants below the image, which all chips share", () => {
  const before = vm.bytes.slice(0, IMAGE_START);
  for (const { source } of RUNAWAYS) load(source);
  load('new Date(5).toString(); (0.1).toFixed(20); "é".normalize("NFD"); /\\p{L}/iu.test("a"); 7n ** 99n;');
  expect(Buffer.compare(before, vm.bytes.subarray(0, IMAGE_START))).toBe(0);
});

/** Scripts whose heaps fit in the template's free memory, outgrow it, and end beyond `PATCHED_END`. */
const HEAPS = [10, 900, 4000, 25_000].map(
  (length) => `globalThis.kept = Array.from({ length: ${length} }, (_, i) => ({ i })); onTick(() => kept.push({}));`,
);

function loadWithBase(source, key) {
  const context = { ...contextFor(source), fuel: 1e8 };
  sandbox.enter(sandbox.template, context);
  const fault = sandbox.catchFault(() => {
    sandbox.compile();
    sandbox.evaluate();
  });
  expect(fault).toBeUndefined();
  return sandbox.saveAfterLoad(key);
}

/** The memory before and after one run, and the run's fuel. The image does not change. */
function outcomeOf(image) {
  sandbox.enter(image, contextFor(""));
  const before = memory();
  expect(sandbox.catchFault(() => sandbox.invokeProcedure("run"))).toBeUndefined();
  return { bytes: Buffer.concat([before, memory()]), fuel: sandbox.fuelUsed };
}

test("swapping out a base image restores every byte of the template", () => {
  for (const source of HEAPS) {
    loadWithBase(source, source);
    sandbox.enter(sandbox.template, contextFor(""));
    expect(memory().equals(TEMPLATE_MEMORY)).toBe(true);
  }
});

test("a chip's bytes and fuel are the same with the base image of a larger or a smaller heap", () => {
  const own = HEAPS.map((source) => loadWithBase(source, source));
  expect(IMAGE_START + own.at(-1).size).toBeGreaterThan(PATCHED_END);
  const expected = own.map(outcomeOf);
  for (const [k, key] of HEAPS.entries()) {
    const images = HEAPS.map((source) => loadWithBase(source, key));
    for (const [i, image] of images.entries()) {
      expect(image.base).toBe(own[k].base);
      const resumed = structuredClone(withoutSpareBytes(image));
      sandbox.admit(resumed);
      for (const { bytes, fuel } of [image, resumed].map(outcomeOf)) {
        expect(bytes.equals(expected[i].bytes), `heap ${i} on base image ${k}`).toBe(true);
        expect(fuel).toBe(expected[i].fuel);
      }
    }
  }
});

test("garbage collections leave the template's blocks unpatched", () => {
  const [cycles, cycleBytes] = [5000, 100];
  const source = `onTick(() => { for (let i = 0; i < ${cycles}; i++) { const cycle = { list: [] }; cycle.self = cycle; } });`;
  sandbox.enter(loadWithBase(source, source), contextFor(source));
  expect(sandbox.catchFault(() => sandbox.invokeProcedure("run"))).toBeUndefined();
  // Only a collection frees a cycle.
  expect(sandbox.liveBytes).toBeLessThan((cycles * cycleBytes) / 4);
  const { bytes, patchBytes } = sandbox.save();
  const { freeStart } = scriptTemplate();
  const view = new DataView(bytes.buffer);
  const addresses = Array.from({ length: patchBytes / PATCH }, (_, i) => view.getUint32(PATCH * i, true));
  const templateBlocks = (freeStart - IMAGE_START) / BLOCK;
  expect(addresses.filter((address) => address < freeStart).length).toBeLessThan(templateBlocks / 100);
});
