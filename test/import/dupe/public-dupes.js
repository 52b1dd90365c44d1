// Imports public dupes and checks that each holds together: `npm run dupes FOLDER [-- OPTIONS]`.
// --models FOLDER reads .phy files from that folder.
// --sample N takes N files, in an order that --seed fixes. --from I skips the first I of them.
// --match PATTERN takes only the files whose paths match a regular expression.
// --no-chips leaves the chips out.
// --list prints each failure.
//
// Every file that starts with "AD2F" counts. Each is imported with all bodies unfrozen, and runs for one second with its
// chips, on the ground and without a driver. It passes if no joint breaks, and none is ever open by more than 2 units.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { sha256 } from "@noble/hashes/sha2";
import { parse } from "jsonc-parser";
import { importScene } from "../../../runtime/import/index";
import { Simulation } from "../../../runtime/index";
import { internalsOf } from "../../../runtime/simulation/internals";

const MAX_OPENING = 2;

const text = { type: "string" };
const flag = { type: "boolean" };
const { values, positionals } = parseArgs({
  options: { models: text, sample: text, seed: text, from: text, match: text, "no-chips": flag, list: flag },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) throw new Error("Name a folder of dupes.");

function readModel(path) {
  const file = join(values.models, path);
  return existsSync(file) ? readFileSync(file) : undefined;
}

function withoutChips(source) {
  const { chips = {}, wires = {}, ...scene } = parse(source);
  const isKept = (ends) => !ends.some((signal) => signal.split(".")[0] in chips);
  return { ...scene, wires: Object.fromEntries(Object.entries(wires).filter(isKept)) };
}

/** The first joint that breaks or opens, as a cause and a detail. A joint that a script removes does not count. */
function firstFailure(sim, names) {
  const { devices } = internalsOf(sim).live.world;
  // No load breaks a parent joint. A script that moves a child replaces the joint.
  const intact = names.filter(
    (name) => devices.named(name)?.broken === false && devices.named(name).setup.typeName !== "parent",
  );
  for (let tick = 1; tick <= Math.ceil(sim.tickRate); tick++) {
    sim.step();
    for (const joint of intact.flatMap((name) => devices.named(name) ?? [])) {
      const { typeName } = joint.setup;
      if (joint.broken) return [`a joint broke: ${typeName}`, `${joint.name} in tick ${tick}`];
      const opening = joint.type.constraintError?.(joint) ?? 0;
      if (opening <= MAX_OPENING) continue;
      const cause = tick === 1 ? "a joint was open after the first tick" : "a joint opened";
      return [`${cause}: ${typeName}`, `${joint.name} by ${opening.toFixed(1)} in tick ${tick}`];
    }
  }
}

const withoutDetails = (message) =>
  message
    .replace(/^\S*: /, "")
    .replace(/"[^"]*"/g, '"…"')
    .replace(/\d+/g, "N")
    .slice(0, 80);

const chipCounts = { all: 0, faulted: 0 };

async function failureOf(bytes) {
  let stage = "refused";
  let sim;
  try {
    const { scene, files } = await importScene(bytes, { base: "free", models: values.models && readModel });
    stage = "did not load";
    const source = files[scene];
    sim = await Simulation.create(values["no-chips"] ? withoutChips(source) : source, { files });
    stage = "stopped";
    const { joints, parts } = parse(source);
    const failure = firstFailure(sim, Object.keys({ ...joints, ...parts }));
    const chips = Object.values(sim.report().chips);
    chipCounts.all += chips.length;
    chipCounts.faulted += chips.filter(({ fault }) => fault).length;
    return failure;
  } catch ({ message }) {
    return [`${stage}: ${withoutDetails(message)}`, message.slice(0, 300)];
  } finally {
    sim?.dispose();
  }
}

const rankOf = (path) => Buffer.from(sha256(`${values.seed ?? 1} ${path}`)).toString("hex");
const dupes = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
  .filter((path) => new RegExp(values.match ?? "").test(path))
  .filter((path) => readFileSync(join(folder, path)).toString("latin1", 0, 4) === "AD2F")
  .map((path) => [rankOf(path), path])
  .sort()
  .map(([, path]) => path);
const chosen = dupes.slice(Number(values.from ?? 0), Number(values.sample ?? dupes.length));
const counts = new Map();
for (const path of chosen) {
  const [cause, detail] = (await failureOf(readFileSync(join(folder, path)))) ?? [];
  if (cause) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  if (cause && values.list) console.log(`${path}: ${cause} (${detail})`);
}
const passed = chosen.length - [...counts.values()].reduce((sum, count) => sum + count, 0);
console.log(
  `\n${passed} of ${chosen.length} (${((100 * passed) / (chosen.length || 1)).toFixed(1)}%) import and hold together.`,
);
console.log(`The folder has ${dupes.length} dupes. Of ${chipCounts.all} chips, ${chipCounts.faulted} faulted.`);
for (const [cause, count] of [...counts].sort((p, q) => q[1] - p[1]))
  console.log(`${String(count).padStart(6)}  ${cause}`);
process.exitCode = passed >= 0.9 * chosen.length ? 0 : 1;
