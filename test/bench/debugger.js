// Measures the debugger's steps on the quadcopter example, early and late in a run.
import { readFileSync } from "node:fs";
import { register } from "tsx/esm/api";
import { median, milliseconds, table, timeInterleaved } from "./timing.js";

const FOLDER = "scripts/quadcopter";
const SCRIPT = "quadcopter.ts";
const SOURCE = readFileSync(`${FOLDER}/${SCRIPT}`, "utf8");
const LINE = SOURCE.split("\n").findIndex((line) => line.includes("const torque")) + 1;

/** The steps in each direction. They cross several ticks. */
const STEPS = 120;
/** One keyframe interval, since the time to reach a tick depends on its distance from a keyframe. */
const TICKS = 34;

/** The debugger is not one of the package's entries, so the sources are loaded. */
async function importSources() {
  register();
  const modules = ["index", "history/index", "debug/index"].map((name) => import(`../../runtime/${name}.ts`));
  return Object.assign({}, ...(await Promise.all(modules)));
}

async function flown({ Simulation, History, TrackedFiles }, seconds) {
  const files = new TrackedFiles({ [SCRIPT]: SOURCE });
  const scene = readFileSync(`${FOLDER}/quadcopter.scene.json`, "utf8");
  const sim = await Simulation.create(scene, { files: files.read, record: true });
  const listener = { beforeStep() {}, afterStep() {}, replayEnded() {}, releases: () => [] };
  const history = new History(sim, files, { commands: [] }, listener);
  while (sim.ticks < seconds * sim.tickRate) history.step();
  return { sim, history };
}

/** A motion, and the requests with which a front then fills its panels. */
function move(dbg, motion) {
  const { stop } = dbg.run({ motion, maxTicks: 100 });
  if (!stop?.frames.length) throw new Error(`${motion} did not stop in the script.`);
  dbg.variables(dbg.scopes()[0].reference);
  if (dbg.evaluate("drone.pos()").error) throw new Error("The watch has failed.");
}

async function measure() {
  const runtime = await importSources();
  const [early, late] = [await flown(runtime, 1), await flown(runtime, 600)];
  const debuggers = [];
  for (const { sim, history } of [early, late]) debuggers.push(await runtime.Debugger.attach(sim, history));
  // The two runs take turns, so that background load affects both alike.
  const row = (name, motion, count) => {
    const times = [[], []];
    for (let i = 0; i < count; i++)
      for (const [k, dbg] of debuggers.entries()) times[k].push(milliseconds(() => move(dbg, motion)));
    const [first, second] = times.map(median);
    return [
      name,
      first.toFixed(1),
      second.toFixed(1),
      (second / first).toFixed(2),
      Math.max(...times.flat()).toFixed(1),
    ];
  };
  row("warm-up", "stepOver", 20);
  const rows = [row("step over", "stepOver", STEPS), row("step back", "stepBack", STEPS)];
  for (const dbg of debuggers) dbg.setBreakpoints(SCRIPT, [{ line: LINE }]);
  rows.push(row("to the next tick's breakpoint", "continue", TICKS));
  rows.push(row("to the previous tick's breakpoint", "reverseContinue", TICKS - 1));
  table(
    "A motion on the quadcopter, with its locals and one watch (goals: about 100 ms, and a ratio of at most 2)",
    ["", "ms after 1 s", "ms after 10 min", "ratio", "slowest ms"],
    rows,
  );

  const plain = await flown(runtime, 1);
  const [dbg] = debuggers;
  const BREAKPOINTS = {
    "no debugger": [],
    "no breakpoint": [],
    "a breakpoint that is not reached": [{ line: 1 }],
    "a condition in each tick": [{ line: LINE, condition: "climb > 1e9" }],
  };
  const cases = Object.keys(BREAKPOINTS).map((name, i) => [
    name,
    i === 0 ? () => plain.history.seek(plain.sim.ticks + 20) : () => dbg.run({ maxTicks: 20 }),
  ]);
  const prepare = (name) => dbg.setBreakpoints(SCRIPT, BREAKPOINTS[name]);
  const times = timeInterleaved(Object.fromEntries(cases), { warmUp: 5, timed: 15, steps: 1, prepare });
  table(
    "A tick while the debugger runs",
    ["", "relative time"],
    Object.entries(times).map(([name, time]) => [name, (time / times["no debugger"]).toFixed(2)]),
  );
}

// The section's name is a reserved word.
export { measure as debugger };
