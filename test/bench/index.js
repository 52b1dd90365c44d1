// Runs the sections of the benchmark. Each figure is a ratio of two measurements. docs/performance.md explains them.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";

const SECTIONS = [
  "race",
  "workloads",
  "release",
  "edits",
  "scaling",
  "standalone",
  "saves",
  "rapier",
  "memory",
  "endurance",
  "startup",
  "serve",
  "tuning",
  "stalls",
  "hostile",
  "prices",
  "fuel",
  "strain",
  "drift",
  "servos",
  "linearize",
  "margins",
  "walkers",
  "screens",
  "dupes",
  "gates",
  "e2-service",
  "debugger",
  "editor",
];

const wanted = process.argv.length > 2 ? process.argv.slice(2) : SECTIONS;
const unknown = wanted.find((name) => !SECTIONS.includes(name));
if (unknown) throw new Error(`There is no section "${unknown}". The sections: ${SECTIONS.join(", ")}.`);

// Each section has a process of its own, so that none inherits another's heap or compiled code.
// A section such as `e2-service` exports the function `e2Service`.
const functionOf = (name) => name.replace(/-(.)/g, (_whole, letter) => letter.toUpperCase());
if (process.send) await (await import(`./${wanted[0]}.js`))[functionOf(wanted[0])]();
else {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  for (const name of wanted) {
    const [code] = await once(fork(import.meta.filename, [name], { execArgv: ["--expose-gc"] }), "exit");
    if (code !== 0) process.exitCode = 1;
  }
}
