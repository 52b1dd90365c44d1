// The build finds its patch sites by their signatures. Every build tests that on the pinned binary, and this file on others.
import binaryen from "binaryen";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkLayout } from "../../build/quickjs/layout-checks";
import { OPCODES } from "../../build/quickjs/opcodes";
import { isDispatch } from "../../build/quickjs/patterns";
import { disassemble, findSites, readStock } from "../../build/quickjs/stock";
import { CLASSES, FIELDS, FUNCTIONS, find, INTERPRETER } from "../../build/quickjs/symbols";
import { parseWat, printWat } from "../../build/quickjs/wat";
import { CHUNK, RUNTIME } from "../../runtime/sandbox/layout";

const stock = readStock();
const text = binaryen.readBinary(stock.binary).emitStackIR();
const pinned = disassemble(stock);

const shuffled = (items) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed: 1, numRuns: 1 })[0];

/** A function's code without the numbers that a permutation changes. */
const withoutNumbers = ({ body }) => body.map((line) => line.replace(/\$(label|block|scratch|\d)\w*/g, "$"));

test("the same sites are found after the functions and the interpreter's locals are permuted", () => {
  const module = parseWat(text);
  const functions = shuffled([...module.functions.values()]);
  module.functions.clear();
  for (const fn of functions) {
    module.functions.set(fn.name, fn);
    if (fn.body.length > 10_000) fn.head.push(...shuffled(fn.head.splice(1)));
  }
  // A binary has no names, so reading it back numbers everything by its new position.
  const reassembled = binaryen.parseText(printWat(module, ""));
  reassembled.setFeatures(binaryen.Features.MVP | binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt);
  const permuted = parseWat(binaryen.readBinary(reassembled.emitBinary()).emitStackIR());
  const [before, after] = [parseWat(text), permuted].map((each) =>
    each.fields.find((line) => line.startsWith("(elem")),
  );
  expect(after).not.toBe(before);

  expect(findSites(permuted, stock.loader)).toEqual([]);
  for (const name of Object.keys(FUNCTIONS))
    expect(withoutNumbers(find(permuted, name)), name).toEqual(withoutNumbers(find(pinned, name)));
});

describe("the build stops", () => {
  const changed = (change) => {
    const module = parseWat(text);
    change(
      module,
      [...module.functions.values()].find(({ body }) => body.includes("memory.size")),
    );
    return findSites(module, stock.loader);
  };

  test("if a signature matches nothing", () => {
    const problems = changed((_, sbrk) => sbrk.body.splice(sbrk.body.indexOf("memory.size"), 1, "i32.const 1"));
    expect(problems).toEqual(["The signature of sbrk has 0 matches, and must have 1."]);
  });

  test("if a signature matches twice", () => {
    const problems = changed(({ functions }, sbrk) => {
      functions.set("$twin", { ...sbrk, name: "$twin" });
      for (const { body } of functions.values()) if (body.includes(`call ${sbrk.name}`)) body.push("call $twin");
    });
    expect(problems).toEqual(["The signature of sbrk has 2 matches, and must have 1."]);
  });

  test("if the interpreter has another number of instructions", () => {
    const problems = changed(({ functions }) => {
      for (const fn of functions.values())
        fn.body = fn.body.map((line) => (isDispatch(line) ? `${line} $block` : line));
    });
    expect(problems).toEqual(["OPCODES lists 244 instructions, and the interpreter has 245."]);
  });

  test("if the loader has no code for an import", () => {
    expect(findSites(parseWat(text), stock.loader.replace("Date.now()", "0"))).toEqual([
      "The signature of the import now has 0 matches, and must have 1.",
    ]);
  });

  test("on another binary, even if every signature matches", () => {
    const customSection = [0, 2, 1, 120];
    expect(() => disassemble({ ...stock, binary: Uint8Array.from([...stock.binary, ...customSection]) })).toThrow(
      /^QuickJS cannot be patched: .*\.wasm\n- The file is not the pinned binary\. Its SHA-256 is \w{64}\.\nSee "Upgrading" in docs\/quickjs\.md\.$/,
    );
  });

  const numbers = [
    ...[...Object.values(FIELDS), RUNTIME].flatMap((table) => Object.keys(table).map((key) => [key, table, 4])),
    ...["size", "inUse"].map((key) => [key, CHUNK, 4]),
    ...["mul", "lt", "strict_neq", "call_constructor", "throw", "goto8"].map((key) => [key, OPCODES, 1]),
    ["float64Array", CLASSES, -1],
    ["indexLines", INTERPRETER, 1],
  ];
  test.each(numbers)("if the number for %s is wrong", (key, table, error) => {
    table[key] += error;
    onTestFinished(() => {
      table[key] -= error;
    });
    expect(checkLayout(pinned)).not.toEqual([]);
  });
});
