import { Simulation } from "../../dist/index.js";
import { ARITHMETIC, HONEST_SCRIPTS, HOSTILE_SCRIPTS, SCENE_MOTION_SCRIPTS } from "../support/hostile-scripts.js";
import { median, milliseconds, table } from "./timing.js";

const TICKS = 80;

const GROUPS = {
  "Hostile scripts": HOSTILE_SCRIPTS,
  "Scripts that set the scene's bodies in motion": SCENE_MOTION_SCRIPTS,
  "Ordinary scripts": HONEST_SCRIPTS,
};

/**
 * The clock includes other processes, and the CPU time includes V8's compiler threads. Both are upper bounds on a tick's
 * own time, so the lesser is used.
 */
function timeTick(sim) {
  const before = process.cpuUsage();
  const elapsed = milliseconds(() => sim.step());
  const { user, system } = process.cpuUsage(before);
  return Math.min(elapsed, (user + system) / 1000);
}

/** The scene settles before the chip is added. The baseline's ticks are interleaved with the chip's. */
async function measure({ scene, source }, baseline) {
  const sim = await Simulation.create({ version: 1, ...scene?.() });
  sim.step(scene ? 70 : 0);
  sim.add({ chips: { chip: { source } } });
  let stoppedAt;
  const [times, baselineTimes] = [[], []];
  sim.on("fault", ({ fault }) => {
    if (fault.kind !== "fuel") throw new Error(`The script has an error: ${fault.message}`);
    stoppedAt = times.length + 1;
  });
  while (times.length < TICKS) {
    times.push(timeTick(sim));
    baselineTimes.push(timeTick(baseline));
  }
  const { fault } = sim.report().chips.chip;
  if (fault && !stoppedAt) throw new Error(`The script did not load: ${fault.message}`);
  sim.dispose();
  const ratios = [median(times), Math.max(...times)].map((time) => (time / median(baselineTimes)).toFixed(1));
  return [...ratios, stoppedAt ?? "never"];
}

export async function hostile() {
  const baseline = await Simulation.create({ version: 1, chips: { chip: ARITHMETIC } });
  baseline.step(200);
  for (const [title, scripts] of Object.entries(GROUPS)) {
    const rows = [];
    for (const [name, script] of Object.entries(scripts)) rows.push([name, ...(await measure(script, baseline))]);
    table(
      `${title}: ${TICKS} ticks, as ratios to a chip that spends 400,000 fuel on arithmetic`,
      ["script", "median", "worst", "stopped at tick"],
      rows,
    );
  }
  baseline.dispose();
}
