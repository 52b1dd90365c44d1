// Measures the time and the size of a save of many chips.
import { ChipRuntime } from "../../dist/chips.js";
import { Simulation } from "../../dist/index.js";
import { assertNoFault } from "./fleet.js";
import { median, table } from "./timing.js";

const CHIPS = 1000;
const ROUNDS = 3;

const source = (gain) => `const state = persist({ total: 0, recent: [] }), Out = output("Out", 0);
onTick(() => {
  state.recent = [...state.recent.slice(-9), Math.random()];
  Out.value = state.total += ${gain} * state.recent[0];
});`;

const chipsWith = (gainOf) => Array.from({ length: CHIPS }, (_, i) => [`c${i}`, { source: source(gainOf(i)) }]);

async function createRuntime(chips) {
  const runtime = await ChipRuntime.create({ tickRate: 60 });
  for (const [name, chip] of chips) runtime.add(name, chip);
  return runtime;
}

/** Each chip is on a falling box. */
const createSimulation = (chips) =>
  Simulation.create({
    version: 1,
    world: { ground: false },
    bodies: Object.fromEntries(
      chips.map(([name], i) => [`${name}Box`, { box: [8, 8, 8], pos: [20 * (i % 32), 20 * (i >> 5), 0] }]),
    ),
    chips: Object.fromEntries(chips.map(([name, chip]) => [name, { ...chip, on: `${name}Box` }])),
  });

/** Each round times every operation once, so that background load affects all alike. */
async function measure(name, kind, create) {
  const times = {};
  const timed = async (operation, work) => {
    const start = performance.now();
    const result = await work();
    times[operation] = [...(times[operation] ?? []), performance.now() - start];
    return result;
  };
  let sizes;
  for (let round = 0; round < ROUNDS; round++) {
    const run = await timed("create", create);
    run.step(12);
    await timed("tick", () => run.step());
    const save = await timed("save", () => run.save());
    sizes = [save.length / CHIPS, save.length / run.snapshot().bytes];
    run.dispose();
    for (const layer of ["exact", "portable"]) {
      const resumed = await timed(layer, () => kind.resume(save, { trusted: layer === "exact" }));
      if (resumed.resumed !== layer) throw new Error(`The save did not resume from its ${layer} layer.`);
      resumed.step();
      assertNoFault(resumed);
      resumed.dispose();
    }
  }
  const ratio = (a, b) => (median(times[a]) / median(times[b])).toFixed(2);
  return [
    name,
    median(times.save).toFixed(0),
    ratio("save", "tick"),
    ...["save", "exact", "portable"].map((operation) => ratio(operation, "create")),
    sizes[0].toFixed(0),
    sizes[1].toFixed(3),
  ];
}

export async function saves() {
  const [same, different] = [chipsWith(() => 1), chipsWith((i) => i)];
  table(
    `A save of ${CHIPS} chips, and a resume from each layer`,
    ["", "save ms", "save/tick", "save/create", "exact/create", "portable/create", "bytes a chip", "size/snapshot"],
    [
      await measure("ChipRuntime, one script", ChipRuntime, () => createRuntime(same)),
      await measure("ChipRuntime, all different", ChipRuntime, () => createRuntime(different)),
      await measure("Simulation, one script", Simulation, () => createSimulation(same)),
    ],
  );
}
