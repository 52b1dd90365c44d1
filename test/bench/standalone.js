// Measures chips that run in another game, with no physics engine.
import { ChipRuntime, defineApi } from "../../dist/chips.js";
import { assertNoFault } from "./fleet.js";
import { table, timeInterleaved } from "./timing.js";

const CHIPS = 1000;
const RUNAWAYS = 200;
const BUDGET = 900_000;

const api = defineApi({
  functions: {
    price: { params: { item: "string" }, returns: "number", query: ({ item }) => item.length },
    earn: { params: { amount: "number" }, command() {} },
  },
});

const COUNTER = { source: 'const n = output("N", 0); onTick(() => { n.value++; });' };

async function runtimeOf(count, chip, options) {
  const chips = await ChipRuntime.create({ tickRate: 60, api, ...options });
  for (let i = 0; i < count; i++) chips.add(`c${i}`, { owner: `o${i % 20}`, ...chip });
  return chips;
}

/** The median milliseconds of a tick of each runtime. */
function timeTicks(runtimes) {
  const steps = Object.fromEntries(Object.entries(runtimes).map(([name, chips]) => [name, () => chips.step()]));
  const times = timeInterleaved(steps, { warmUp: 10, timed: 20, steps: 3 });
  for (const chips of Object.values(runtimes)) assertNoFault(chips);
  return Object.entries(times);
}

async function workloads() {
  const times = timeTicks({
    "Counting on an output": await runtimeOf(CHIPS, COUNTER),
    "The same, under a budget": await runtimeOf(CHIPS, COUNTER, { budget: 100_000 * CHIPS }),
    "The same, in E2": await runtimeOf(CHIPS, { language: "e2", source: "@outputs N\nevent tick() { N++ }" }),
    "A query and a command": await runtimeOf(CHIPS, { source: 'onTick(() => earn(price("apple")));' }),
    "Waiting for a timer": await runtimeOf(CHIPS, { source: "after(1e6, () => {});" }),
  });
  const rows = times.map(([name, time]) => [name, ((1000 * time) / CHIPS).toFixed(2), (time / times[0][1]).toFixed(2)]);
  table(`${CHIPS} chips with no physics`, ["", "µs a chip", "ratio"], rows);
}

/** The budget is below the `hard` quota, so the runaways never fault. */
async function runaways() {
  const spender = { source: `onTick(() => { while (fuelLeft() > 20_000) for (let i = 0; i < 100; i++); });` };
  const times = timeTicks({
    "One chip that spends the budget": await runtimeOf(1, { ...spender, quota: { soft: BUDGET } }, { budget: BUDGET }),
    [`${RUNAWAYS} endless loops`]: await runtimeOf(
      RUNAWAYS,
      { source: "onTick(() => { for (;;); });" },
      { budget: BUDGET },
    ),
  });
  const rows = times.map(([name, time]) => [name, time.toFixed(2), (time / times[0][1]).toFixed(2)]);
  table(`A tick under a budget of ${BUDGET}`, ["", "ms", "ratio"], rows);
}

export async function standalone() {
  await workloads();
  await runaways();
}
