// Simulates a memory bug in QuickJS: a typed array whose data pointer has been overwritten.
import { expect, test } from "vitest";
import { FIELDS } from "../../build/quickjs/symbols";
import { quickJsBinary } from "../../runtime/sandbox/assets";
import * as layout from "../../runtime/sandbox/layout";
import { ProgramSandbox } from "./differential/program-sandbox";

const { DELTAS, EVAL, FENCE, FUEL, HEAP_START, IMAGE_START, MARKS, PATCHES, TO_BASELINE } = layout;

const sandbox = await ProgramSandbox.of(quickJsBinary());
const { vm } = sandbox;

const LENGTH = 256;
const FILLER = 0xab;
const WRITES = {
  "a store": `for (let i = 0; i < ${LENGTH}; i++) wild[i] = ${FILLER};`,
  "a fill": `wild.fill(${FILLER});`,
};

/** Runs `code` with the array `wild` at `address`. */
function writeAt(address, code) {
  const chip = sandbox.load(`globalThis.wild = new Uint8Array(${LENGTH}); steps.push(() => { ${code} });`);
  return sandbox.step(chip, 0, {}, () => {
    const array = vm.words[sandbox.realm.evaluate("wild", "test", EVAL.script) / 4];
    vm.setWord(array + FIELDS.object.items, address);
  });
}

const filledAt = (address) => vm.bytes.subarray(address, address + LENGTH).filter((byte) => byte === FILLER).length;

const SHARED = {
  "QuickJS's constants": IMAGE_START - 4096,
  "the last byte below the image": IMAGE_START - 1,
  "the first byte behind the fence": FENCE,
  "the template": HEAP_START + TO_BASELINE,
  "the base image": DELTAS,
  "the patches": PATCHES,
  "the fuel": FUEL,
  "the dirty marks": MARKS,
};

for (const [kind, code] of Object.entries(WRITES)) {
  test(`${kind} through a wild pointer succeeds within the chip's own stack`, () => {
    const address = layout.STACK_FLOOR;
    vm.bytes.fill(0, address, address + LENGTH);
    expect(writeAt(address, code).fault).toBeUndefined();
    expect(filledAt(address)).toBe(LENGTH);
  });

  test.each(Object.entries(SHARED))(`${kind} to %s faults the chip, and writes nothing`, (_, address) => {
    expect(writeAt(address, code).fault).toMatchObject({ kind: "error", message: expect.stringMatching(/aborted/) });
    expect(filledAt(address)).toBeLessThan(LENGTH / 16);
    expect(vm.bytes[address]).not.toBe(FILLER);
  });
}

test("a fill that starts below the fence and ends behind it writes nothing", () => {
  expect(writeAt(FENCE - LENGTH / 2, WRITES["a fill"]).fault).toBeDefined();
  expect(filledAt(FENCE - LENGTH / 2)).toBe(0);
});

test("a chip that overwrites the script API in its own image does not change another chip", () => {
  const other = sandbox.load("steps.push(() => note(vec(3, 4, 0).length()));");
  const before = sandbox.memoryOf(other);
  for (let address = HEAP_START; address < HEAP_START + 500_000; address += 50_000) {
    writeAt(address, WRITES["a fill"]);
    expect(sandbox.memoryOf(other).equals(before)).toBe(true);
  }
  expect(sandbox.step(other, 0).trace).toBe("5\n");
});
