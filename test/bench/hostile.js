import { Simulation } from "../../dist/index.js";
import { ARITHMETIC, HONEST_SCRIPTS, HOSTILE_SCRIPTS } from "../support/hostile-scripts.js";
import { median, table } from "./timing.js";

const TICKS = 80;

/** CPU time, so that other processes do not make a tick look long. */
function cpuMilliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The time of each tick, in a scene that has settled before the chip is added. */
async function measure({ scene, source, language }, ticks = TICKS) {
  const sim = await Simulation.create({ version: 1, ...scene?.() });
  sim.step(scene ? 70 : 0);
  sim.add({ chips: { chip: { source, language } } });
  const times = [];
  let stoppedAt;
  while (times.length < ticks) {
    times.push(cpuMilliseconds(() => sim.step()));
    const { fault } = sim.report().chips.chip;
    if (fault && fault.kind !== "fuel") throw new Error(`The script has an error: ${fault.message}`);
    if (fault) stoppedAt ??= times.length;
  }
  sim.dispose();
  return { times, stoppedAt };
}

export async function hostile() {
  const baseline = median((await measure(ARITHMETIC, 300)).times.slice(200));
  const rows = [];
  for (const [name, script] of Object.entries({ ...HOSTILE_SCRIPTS, ...HONEST_SCRIPTS })) {
    if (process.env.ONLY && !new RegExp(process.env.ONLY).test(name)) continue;
    const { times, stoppedAt } = await measure(script);
    const ratios = [median(times), Math.max(...times)].map((time) => (time / baseline).toFixed(1));
    rows.push([name, ...ratios, stoppedAt ?? "never"]);
  }
  table(
    `The ticks of each script, as ratios to a chip that spends 400,000 fuel on arithmetic (${baseline.toFixed(2)} ms)`,
    ["script", "median", "worst", "stopped at tick"],
    rows,
  );
}
