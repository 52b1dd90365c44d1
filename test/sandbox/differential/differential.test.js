// Compares the released QuickJS with a reference build that has no fast paths. docs/quickjs.md describes the method.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quickJsBinary } from "../../../runtime/sandbox/assets";
import { runLength } from "../../support/soak";
import { differences } from "./census";
import { compareAcrossSwaps, compareWithReference, sweepFuel, sweepMemory } from "./comparisons";
import { EXHAUSTIVE_PROGRAMS } from "./exhaustive-programs";
import { PRELUDE } from "./prelude";
import { ProgramSandbox } from "./program-sandbox";
import { randomProgram } from "./random-program";
import { referenceBinary } from "./reference";

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);

const release = await ProgramSandbox.of(quickJsBinary());
const reference = await ProgramSandbox.of(await referenceBinary());

/** Checks a number of random programs, and returns all that `check` returns. A program that fails is saved. */
const forSeeds = (counts, check) =>
  Array.from({ length: runLength(counts) }, (_, i) => FIRST_SEED + i).flatMap((seed) => {
    const program = randomProgram(seed);
    try {
      return check(program, seed);
    } catch (error) {
      const file = join(mkdtempSync(join(tmpdir(), "tickchip-")), "main.js");
      writeFileSync(file, PRELUDE + program.source);
      error.message = `Seed ${seed}, saved as ${file}: ${error.message}`;
      throw error;
    }
  });

const oneStep = (code) => ({ source: `steps.push(() => {\n${code}\n});`, steps: 1 });
const FIRST_LINE_OF_STEP = PRELUDE.split("\n").length + 1;

test("the reference has no fast paths, and so needs more fuel for vectors", () => {
  const { source } = oneStep("for (let v = vec(1); v.x < 1000; ) v = v.add(0.5);");
  const [fast, slow] = [release, reference].map((sandbox) => sandbox.step(sandbox.load(source), 0).fuel);
  expect(slow).toBeGreaterThan(2 * fast);
});

test("a census shows one reference too many", () => {
  const state = release.load(oneStep("").source);
  const { words } = release.vm;
  const addReference = () => release.vm.setWord(words[state.step / 4], words[words[state.step / 4] / 4] + 1);
  const [plain, leaky] = [undefined, addReference].map((prepare) => release.step(state, 0, {}, prepare).state);
  expect(differences(release.census(leaky).counts, release.census(plain).counts)).toHaveLength(2);
});

test.each(Object.entries(EXHAUSTIVE_PROGRAMS))("both VMs agree on every case of %s", (_, program) => {
  const outcomes = compareWithReference(release, reference, program);
  expect(outcomes.map(({ fault }) => fault)).toEqual([undefined]);
});

test("both VMs give the same results, faults and heaps on random programs", () => {
  const outcomes = forSeeds({ quick: 25, soak: 700 }, (program) => compareWithReference(release, reference, program));
  const finished = outcomes.filter(({ fault }) => !fault);
  expect(finished.length).toBeGreaterThan(outcomes.length / 2);
  expect(finished.length).toBeLessThan(outcomes.length);
});

test("a run after an image swap equals a run without one", () => {
  forSeeds({ quick: 5, soak: 80 }, (program, seed) => compareAcrossSwaps(release, program, randomProgram(-1 - seed)));
});

// A store that misses its mark shows only if nothing else writes to its block, so these runs change old vectors and little else.
test.each([
  ["reuses a vector for a result", "results[i] = old.pop().add(0.5);"],
  ["frees a vector", "old.pop();"],
  ["calls vec", "results[i] = vec(i, 0.5, 7);"],
  ["constructs a vector", "results[i] = new Vec(i, 0.5, 7);"],
])("an image is restored exactly after a run that only %s", (_, statement) => {
  const pooled = statement.includes("old") ? 0 : 16;
  const source = `
    const results = Array(16).fill(0), gaps = [];
    const old = Array.from({ length: 40 }, (_, i) => (gaps.push(Array(i).fill(0)), new Vec(i, 2, 3)));
    for (let i = 0; i < ${pooled}; i++) old.pop();
    steps.push(() => { for (let i = 0; i < 16; i++) ${statement} });`;
  compareAcrossSwaps(release, { source, steps: 1 }, oneStep(""));
});

test("a random program that runs out of memory at any point only faults", () => {
  const freeBytes = Array.from({ length: 30 }, (_, i) => 16 * i * i);
  expect(forSeeds({ quick: 2, soak: 60 }, (program) => sweepMemory(release, program, freeBytes))).not.toEqual([]);
});

test("a random program that runs out of fuel at any point only faults", () => {
  expect(forSeeds({ quick: 2, soak: 60 }, (program) => sweepFuel(release, program, 30))).not.toEqual([]);
});

test.each([
  ["a new vector", "new Vec(0.5, 1, 2)"],
  ["a vector method", "first.cross(first).add(first)"],
  ["a new property", 'withProperty(vec(1), "w", [0.5])'],
])("memory or fuel that runs out in %s gives a fault on that line", (_, expression) => {
  const list = Array.from({ length: 20 }, () => expression).join(", ");
  const program = oneStep(`const first = vec(1, 2, 3), kept = [${list}];`);
  const everyAllocation = Array.from({ length: 60 }, (_, i) => 400 + 8 * i);
  for (const faults of [sweepMemory(release, program, everyAllocation), sweepFuel(release, program, 40)]) {
    const lines = faults.map(({ stack }) => stack.map(({ line }) => line));
    expect(lines.filter((each) => each.includes(FIRST_LINE_OF_STEP)).length).toBeGreaterThan(faults.length / 3);
  }
});
