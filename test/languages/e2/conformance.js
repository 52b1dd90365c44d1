// Runs a folder of Wiremod's E2 tests, each of which states its expected result in its first line: `npm run conformance FOLDER`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Simulation } from "../../../runtime/index";
import { defaultScene } from "../../../runtime/scene/index";
import { decodeText } from "../../../runtime/text/index";

/** The stage at which a script fails, and the message. Empty if the script passes. */
async function failureOf(name, source, runs) {
  const sim = await Simulation.create(defaultScene(name), { files: { [name]: source } });
  const { fault } = sim.report().chips.chip;
  sim.dispose();
  if (fault?.kind === "syntax") return ["COMPILE", fault.message];
  return fault && runs ? ["EXECUTE", fault.message] : [];
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder of tests: data_static/expression2/tests in Wiremod's source.");
const verdicts = [];
for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith(".txt"))) {
  const source = decodeText(readFileSync(join(folder, name)));
  const [, should, step] = /^## SHOULD_(PASS|FAIL):(COMPILE|EXECUTE)/.exec(source) ?? [];
  if (!should) continue;
  const [failedAt, why = "it did not fail"] = await failureOf(name, source, step === "EXECUTE");
  const isRight = failedAt === (should === "FAIL" ? step : undefined);
  if (!isRight) console.log(`${name}: ${why}`);
  verdicts.push(isRight);
}
console.log(`${verdicts.filter(Boolean).length} of ${verdicts.length} give their declared result.`);
process.exitCode = verdicts.length > 0 && verdicts.every(Boolean) ? 0 : 1;
