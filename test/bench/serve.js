// Compares a request to `tickchip serve` with the round trip of the same line through a bare echo program.
import { spawn } from "node:child_process";
import { median, table } from "./timing.js";

const ECHO = 'process.stdin.on("data", (chunk) => process.stdout.write(chunk))';
const [WARM_UP, TIMED, REQUESTS] = [8, 15, 1000];

const REQUEST_KINDS = {
  step: { do: "step" },
  "set, step and read": { do: "step", set: { "pilot.Height": 140 }, read: ["base.pos.z", "base.vel.z"] },
};

/** Starts a program. `time` sends a line repeatedly, each after the last reply, and gives the microseconds for one. */
function connect(...args) {
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  const time = (request) =>
    new Promise((resolve, reject) => {
      const [line, start] = [`${JSON.stringify(request)}\n`, performance.now()];
      let left = REQUESTS;
      child.stdout.removeAllListeners("data").on("data", (reply) => {
        if (--left > 0) child.stdin.write(line);
        else if (JSON.parse(reply).error) reject(new Error(String(reply)));
        else resolve((1000 * (performance.now() - start)) / REQUESTS);
      });
      child.stdin.write(line);
    });
  return { time, close: () => child.stdin.end() };
}

export async function serve() {
  const programs = [connect("-e", ECHO), connect("dist/cli.js", "serve", "scripts/hover/hover.scene.json")];
  const rows = [];
  for (const [name, request] of Object.entries(REQUEST_KINDS)) {
    const samples = programs.map(() => []);
    for (let round = -WARM_UP; round < TIMED; round++)
      for (const [i, program] of programs.entries()) {
        const time = await program.time(request);
        if (round >= 0) samples[i].push(time);
      }
    const [echo, served] = samples.map(median);
    rows.push([name, echo.toFixed(0), served.toFixed(0), (served / echo).toFixed(1)]);
  }
  for (const { close } of programs) close();
  table(
    "One request to tickchip serve, on the example hover. Target: a step takes at most 3 echoes",
    ["", "echo, µs", "serve, µs", "ratio"],
    rows,
  );
}
