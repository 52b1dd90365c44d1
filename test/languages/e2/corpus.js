// Runs real E2 scripts in the default scene: `npm run corpus FOLDER [-- --all --compile --list --skip PATTERN]`.
// FOLDER has a subfolder for each repository.
// --all also runs the scripts that neither use physics nor draw with EGP.
// --compile only compiles each script, which is much quicker.
// --list prints each fault.
// --skip leaves out the files whose paths match a regular expression.
import { relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { Simulation } from "../../../runtime/index";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { FaultError } from "../../../runtime/sandbox/fault";
import { defaultScene } from "../../../runtime/scene/index";
import { readerOf, scriptsIn, textOf } from "./corpus-files";

const TICKS = 100;
const MAX_CAUSES = 40;
const MISSING_NAMES = "Tickchip does not have: ";
const MISSING_INCLUDE = /^Cannot include .*: (there is no such|it is outside)/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|#\[.*?(?:\]#|$)|#[^\n]*/gs;

/** A script belongs to each group whose pattern its code matches. */
const GROUPS = {
  "Physics scripts": /\b(apply(Force|OffsetForce|AngForce|Torque)|ranger(Angle|Offset)?(Hull)?)\(/,
  "Scripts with EGP": /:egp[A-Z]\w*\(/,
};

const codeOf = (text) => text.replace(STRING_OR_COMMENT, "");

/** The wirelink inputs that the script draws on. If it draws only through other variables, any of them may be the screen. */
function screenInputsOf(unit, code) {
  if (!GROUPS["Scripts with EGP"].test(code)) return [];
  const inputs = [...unit.files.values()].flatMap(({ directives }) => [...directives.inputs.values()]);
  const wirelinks = inputs.filter(({ type }) => type === "wirelink").map(({ name }) => name);
  const drawnOn = wirelinks.filter((name) => new RegExp(`\\b${name}:egp[A-Z]`).test(code));
  return drawnOn.length ? drawnOn : wirelinks;
}

/** The default scene. A script that draws also gets a screen on its carrier, which `entity:wirelink()` finds. */
function sceneFor(entry, unit, read) {
  const scene = defaultScene(entry);
  const code = Array.from(unit.files.keys(), (file) => codeOf(read(file))).join("\n");
  if (!GROUPS["Scripts with EGP"].test(code)) return scene;
  const inputs = Object.fromEntries(screenInputsOf(unit, code).map((name) => [name, "screen"]));
  return {
    ...scene,
    parts: { screen: { type: "screen", on: "base" } },
    chips: { chip: { ...scene.chips.chip, inputs } },
  };
}

async function faultOf({ root, file }, compileOnly) {
  const [entry, read] = [relative(root, file).replaceAll(sep, "/"), readerOf(root)];
  let sim;
  try {
    const { unit } = compileE2(entry, read(entry), { read });
    if (compileOnly) return undefined;
    sim = await Simulation.create(sceneFor(entry, unit, read), { files: read });
    sim.step(TICKS);
    return sim.report().chips.chip?.fault;
  } catch (error) {
    const { kind, message, location } = error;
    return error instanceof FaultError ? { kind, message, ...location } : { kind: "not loaded", message };
  } finally {
    sim?.dispose();
  }
}

/** The missing library names, or else the message without its quoted strings and numbers. */
function causesOf({ kind, message }) {
  const at = message.indexOf(MISSING_NAMES);
  if (at < 0)
    return [
      `${kind}: ${message
        .replace(/"[^"]*"/g, '"…"')
        .replace(/\d+/g, "N")
        .slice(0, 70)}`,
    ];
  const names = message.slice(at + MISSING_NAMES.length).split("; ");
  return [...new Set(names.map((name) => `missing: ${name.replace(/ \([^(]*\d\)$/, "")}`))];
}

function printCounts(labels) {
  const counts = new Map();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  for (const [label, count] of [...counts].sort((p, q) => q[1] - p[1]).slice(0, MAX_CAUSES))
    console.log(`${String(count).padStart(6)}  ${label}`);
}

/** `outcomes` has each script's fault, or undefined. */
function printGroup(title, outcomes, success) {
  const tried = outcomes.filter((fault) => !MISSING_INCLUDE.test(fault?.message));
  const faults = tried.filter(Boolean);
  const clean = tried.length - faults.length;
  const share = ((100 * clean) / (tried.length || 1)).toFixed(1);
  console.log(`\n${title}: ${clean} of ${tried.length} (${share}%) ${success}.`);
  console.log(`  Left out for a missing include: ${outcomes.length - tried.length}`);
  console.log("  Faults by kind:");
  printCounts(faults.map(({ kind, message }) => (message.includes(MISSING_NAMES) ? "missing names" : kind)));
  console.log("  Scripts by cause:");
  printCounts(faults.flatMap(causesOf));
}

const flag = { type: "boolean" };
const options = { all: flag, compile: flag, list: flag, skip: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [folder] = positionals;
if (!folder) throw new Error("Name a folder that has a folder of E2 scripts for each repository.");
const groups = Object.entries({ ...GROUPS, ...(values.all && { "All scripts": /^/ }) });
const outcomes = new Map(groups.map(([title]) => [title, []]));
let skipped = 0;
for (const script of scriptsIn(folder)) {
  const [path, code] = [relative(folder, script.file), codeOf(textOf(script.file))];
  const titles = groups.filter(([, pattern]) => pattern.test(code)).map(([title]) => title);
  if (titles.length === 0) continue;
  if (values.skip && new RegExp(values.skip, "i").test(path)) {
    skipped++;
    continue;
  }
  const fault = await faultOf(script, values.compile);
  if (fault && values.list) console.log(`${path}:${fault.line}: [${titles}] ${fault.kind}: ${fault.message}`);
  for (const title of titles) outcomes.get(title).push(fault);
}
for (const [title, group] of outcomes)
  printGroup(title, group, values.compile ? "compiled" : `ran for ${TICKS} ticks with no fault`);
if (values.skip) console.log(`\nSkipped: ${skipped}`);
