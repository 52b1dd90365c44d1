import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Simulation } from "../../dist/index.js";
import { RUNAWAYS } from "../support/runaways.js";
import { median, milliseconds, TICK_MS, table } from "./timing.js";

const GIVE_UP_MS = 3000;
const ROUNDS = 5;

async function stockStall(source) {
  const worker = new Worker(new URL("stock-worker.js", import.meta.url), { workerData: { source, deadline: TICK_MS } });
  await once(worker, "message");
  const [stall] = await Promise.race([
    once(worker, "message"),
    delay(GIVE_UP_MS, [Number.POSITIVE_INFINITY], { ref: false }),
  ]);
  await worker.terminate();
  return stall;
}

/** The time of the call in which the script is stopped. */
async function ourStall(source, atLoad) {
  const sim = await Simulation.create({ version: 1 });
  const chips = { chip: { language: "js", source: atLoad ? source : `onTick(() => { ${source} });` } };
  const load = milliseconds(() => sim.add({ chips }));
  const tick = milliseconds(() => sim.step());
  if (sim.report().chips.chip.status !== "faulted") throw new Error(`This was not stopped: ${source}`);
  sim.dispose();
  return atLoad ? load : tick;
}

export async function stalls() {
  const results = [];
  for (const { name, source } of RUNAWAYS) {
    const [tick, load] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      tick.push(await ourStall(source, false));
      load.push(await ourStall(source, true));
    }
    results.push({ name, stalls: [median(tick), median(load), await stockStall(source)] });
  }
  const inTicks = (ms) =>
    Number.isFinite(ms) ? (ms / TICK_MS).toFixed(2) : `over ${Math.round(GIVE_UP_MS / TICK_MS)}`;
  const summary = (name, pick) => [name, ...[0, 1, 2].map((i) => pick(results.map(({ stalls }) => stalls[i])))];
  table(
    "The stall that each runaway causes, in ticks of 15.02 ms",
    ["script", "in a tick", "at load", "stock library"],
    [
      ...results.map(({ name, stalls }) => [name, ...stalls.map(inTicks)]),
      summary("MEDIAN", (all) => inTicks(median(all))),
      summary("LONGEST", (all) => inTicks(Math.max(...all))),
      summary("NOT STOPPED", (all) => all.filter((stall) => !Number.isFinite(stall)).length),
    ],
  );
}
