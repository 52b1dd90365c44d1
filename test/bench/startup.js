import { execFileSync } from "node:child_process";
import { table, timeInterleaved } from "./timing.js";

const node =
  (...args) =>
  () =>
    execFileSync(process.execPath, args, { stdio: "ignore", env: {} });
const oneTick = (script) => node("dist/cli.js", "run", script, "--ticks", "1");

export function startup() {
  const commands = {
    "node -e 0": node("-e", "0"),
    "run, TypeScript": oneTick("docs/starter/hover.ts"),
    "run, JavaScript": oneTick("test/bench/scripts/controller.js"),
    "run, E2": oneTick("test/bench/scripts/controller.e2"),
  };
  const times = timeInterleaved(commands, { warmUp: 2, timed: 15, steps: 1 });
  const rows = Object.entries(times).map(([name, time]) => [
    name,
    time.toFixed(0),
    (time / times["node -e 0"]).toFixed(1),
  ]);
  table("One tick in the default scene, in a new process. Target: at most 10", ["", "ms", "ratio"], rows);
}
