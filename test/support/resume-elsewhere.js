// A program that resumes a simulation's save and a runtime's save with the built library, and prints their reports.
import { readFileSync } from "node:fs";
import { ChipRuntime } from "../../dist/chips.js";
import { Simulation } from "../../dist/index.js";

const [ticks, ...paths] = process.argv.slice(2);
const results = [];
for (const [i, kind] of [Simulation, ChipRuntime].entries()) {
  const run = await kind.resume(readFileSync(paths[i]), { trusted: true });
  run.step(Number(ticks));
  results.push({ resumed: run.resumed, ...run.report() });
}
console.log(JSON.stringify(results));
