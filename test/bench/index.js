// Runs the sections of the benchmark. Each figure is a ratio of two measurements. docs/performance.md explains them.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { loadSection, SECTIONS } from "./sections.js";

const wanted = process.argv.length > 2 ? process.argv.slice(2) : SECTIONS;
const unknown = wanted.find((name) => !SECTIONS.includes(name));
if (unknown) throw new Error(`There is no section "${unknown}". The sections: ${SECTIONS.join(", ")}.`);

// Each section has a process of its own, so that none inherits another's heap or compiled code.
if (process.send) await (await loadSection(wanted[0]))();
else {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  for (const name of wanted) {
    const [code] = await once(fork(import.meta.filename, [name], { execArgv: ["--expose-gc"] }), "exit");
    if (code !== 0) process.exitCode = 1;
  }
}
