// Each figure is a ratio of two things measured in this run. docs/performance.md explains them.
import { cpus } from "node:os";
import { editor } from "./editor.js";
import { memory } from "./memory.js";
import { prices } from "./prices.js";
import { race } from "./race.js";
import { scaling } from "./scaling.js";
import { stalls } from "./stalls.js";
import { startup } from "./startup.js";
import { strain } from "./strain.js";

const SECTIONS = { race, scaling, memory, startup, stalls, prices, strain, editor };

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
const wanted = process.argv.slice(2);
for (const [name, section] of Object.entries(SECTIONS))
  if (wanted.length === 0 || wanted.includes(name)) await section();
