// Runs real E2 scripts in the default scene: `npm run corpus FOLDER [--all] [--list]`.
// FOLDER has a subfolder for each repository. Without --all, only scripts that apply forces or cast rangers are run.
// --list prints each fault.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { Simulation } from "../../../runtime/index";
import { defaultScene } from "../../../runtime/scene/index";
import { scriptsIn, textOf } from "./corpus-files";

const TICKS = 300;
const MISSING = "Tickchip does not have: ";
const PHYSICS = /\b(apply(Force|OffsetForce|AngForce|Torque)|ranger(Angle|Offset)?(Hull)?)\(/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|#\[.*?(?:\]#|$)|#[^\n]*/gs;

async function faultOf({ root, file }) {
  const files = (path) => (existsSync(join(root, path)) ? textOf(join(root, path)) : undefined);
  const sim = await Simulation.create(defaultScene(relative(root, file).replaceAll(sep, "/")), { files });
  try {
    sim.step(TICKS);
    return sim.report().chips.chip?.fault;
  } finally {
    sim.dispose();
  }
}

/** The missing library names, or else the message without its quoted strings and numbers. */
function causesOf({ kind, message }) {
  const at = message.indexOf(MISSING);
  if (at < 0)
    return [
      `${kind}: ${message
        .replace(/"[^"]*"/g, '"…"')
        .replace(/\d+/g, "N")
        .slice(0, 70)}`,
    ];
  const names = message.slice(at + MISSING.length).split("; ");
  return new Set(names.map((name) => `missing: ${name.replace(/ \([^(]*\d\)$/, "")}`));
}

const options = { all: { type: "boolean" }, list: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [folder] = positionals;
if (!folder) throw new Error("Name a folder that has a folder of E2 scripts for each repository.");
const counts = new Map();
let [tried, clean] = [0, 0];
for (const script of scriptsIn(folder)) {
  if (!values.all && !PHYSICS.test(textOf(script.file).replace(STRING_OR_COMMENT, ""))) continue;
  const fault = await faultOf(script).catch((error) => ({ kind: "not loaded", message: error.message }));
  tried++;
  if (!fault) clean++;
  else if (values.list) console.log(`${relative(folder, script.file)}:${fault.line}: ${fault.kind}: ${fault.message}`);
  for (const cause of fault ? causesOf(fault) : []) counts.set(cause, (counts.get(cause) ?? 0) + 1);
}
console.log(`${clean} of ${tried} (${((100 * clean) / tried).toFixed(1)}%) ran for ${TICKS} ticks with no fault.`);
for (const [cause, count] of [...counts].sort((p, q) => q[1] - p[1]).slice(0, 40))
  console.log(`${String(count).padStart(4)}  ${cause}`);
