/** The properties that the differential tests assert of a program. Each function throws if its property does not hold. */
import assert from "node:assert/strict";
import { differences } from "./census";

/** A step that the reference cannot finish within these limits is left out. The fast paths may use other amounts. */
const REFERENCE_LIMITS = { fuel: 2e7, memory: 4 << 20 };

/** The allocator rounds a block up if the rest would be too small to use, so equal heaps differ slightly in size. */
const BYTE_TOLERANCE = 0.005;

/** Each step runs once in each round. */
const scheduleOf = ({ steps, rounds = 1 }) => Array.from({ length: rounds * steps }, (_, i) => i % steps);

/** A run's visible result. The depth of a stack overflow depends on the size of the interpreter's frame, and so does its line. */
const outcomeOf = ({ fault, trace }) => (fault?.kind === "stack" ? "stack" : (fault ?? trace));

function assertSameHeap(actual, expected) {
  assert.deepEqual(differences(actual.counts, expected.counts), []);
  assert(
    Math.abs(actual.bytes / expected.bytes - 1) < BYTE_TOLERANCE,
    `${actual.bytes} bytes, and ${expected.bytes} expected`,
  );
}

/** Both VMs give the same results, faults and heaps. Returns the outcomes. */
export function compareWithReference(release, reference, program) {
  let [state, expectedState] = [release.load(program.source), reference.load(program.source)];
  const outcomes = [];
  for (const [turn, index] of scheduleOf(program).entries()) {
    const expected = reference.step(expectedState, index, REFERENCE_LIMITS);
    outcomes.push(expected);
    if (expected.fault?.kind === "fuel" || expected.fault?.kind === "memory") continue;
    // In the second round, the collector also interrupts the step.
    const prepare = () => turn >= program.steps && release.collectAfter((program.source.length * turn) % 2000);
    const actual = release.step(state, index, {}, prepare);
    assert.deepEqual(outcomeOf(actual), outcomeOf(expected));
    [state, expectedState] = [actual.state, expected.state];
    if (index === program.steps - 1) assertSameHeap(release.census(state), reference.census(expectedState));
  }
  return outcomes;
}

/** A run after an image swap equals a run without one, and an image leaves nothing behind in the next. */
export function compareAcrossSwaps(sandbox, program, neighbour) {
  const [first, other] = [sandbox.load(program.source), sandbox.load(neighbour.source)];
  const otherMemory = sandbox.memoryOf(other);
  const runAll = (between) => {
    let state = first;
    return scheduleOf(program).map((index) => {
      const { state: next, ...outcome } = sandbox.step(state, index, REFERENCE_LIMITS);
      const memory = outcome.fault ? undefined : sandbox.memory();
      state = next;
      between(state, memory, index);
      return { ...outcome, memory };
    });
  };
  const alone = runAll(() => {});
  const swapped = runAll((state, memory, index) => {
    assert(sandbox.memoryOf(other).equals(otherMemory), "A run changed another image.");
    sandbox.step(other, index % neighbour.steps, REFERENCE_LIMITS);
    assert(!memory || sandbox.memoryOf(state).equals(memory), "An image was not restored as it was saved.");
  });
  for (const [i, { memory, ...outcome }] of swapped.entries()) {
    const { memory: expectedMemory, ...expected } = alone[i];
    assert.deepEqual(outcome, expected);
    assert(!memory || memory.equals(expectedMemory), "A swap changed the heap after a run.");
  }
}

/**
 * Runs a step with each of `shortages`, which are pairs of limits and a `prepare` function. A run must end either with a
 * fault of the given kind or as it does with no shortage, and must leave nothing behind. Returns the faults.
 */
function sweep(sandbox, state, index, kind, shortages) {
  const memory = sandbox.memoryOf(state);
  const expected = outcomeOf(sandbox.step(state, index, REFERENCE_LIMITS));
  return shortages.flatMap(([limits, prepare]) => {
    const actual = sandbox.step(state, index, { ...REFERENCE_LIMITS, ...limits }, prepare);
    if (actual.fault?.kind !== kind) assert.deepEqual(outcomeOf(actual), expected);
    assert(sandbox.memoryOf(state).equals(memory), "A stopped run changed its chip's image.");
    return actual.fault?.kind === kind ? [actual.fault] : [];
  });
}

/** Stops the first step at each of these numbers of free bytes, of which the last is the largest. */
export function sweepMemory(sandbox, program, freeBytes) {
  const { state, leaveFree } = sandbox.withFullHeap(sandbox.load(program.source), freeBytes.at(-1) + 64);
  const shortages = freeBytes.map((bytes) => [{ memory: 0 }, () => leaveFree(bytes)]);
  return sweep(sandbox, state, 0, "memory", shortages);
}

/** Stops the first step at `count` amounts of fuel, spread evenly over what the step needs. */
export function sweepFuel(sandbox, program, count) {
  const state = sandbox.load(program.source);
  const { fuel } = sandbox.step(state, 0, REFERENCE_LIMITS);
  const shortages = Array.from({ length: count }, (_, i) => [{ fuel: Math.ceil((fuel * (i + 1)) / count) }]);
  return sweep(sandbox, state, 0, "fuel", shortages);
}
