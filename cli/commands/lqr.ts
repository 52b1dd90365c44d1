import { existsSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { lqr as designFor, isRegulatorScript, regulatorChip, withRegulator } from "../../runtime/control/index";
import { isSceneName, isScriptName, languageOf } from "../../runtime/text/index";
import { readSceneFile, readScriptFile } from "../files/input-files";
import { rewriteText, writeOutput } from "../files/output-files";
import { pathFrom, pathUnder } from "../files/paths";
import { openFile } from "../loading/open-file";
import { atOperatingPoint } from "../loading/operating-point";
import { describeDesign } from "../reports/linear-model";
import { EXIT, type ExitCode, UsageError } from "../terminal/exit";
import { print, printAnalysis, printError } from "../terminal/output";
import type { LinearizeFlags } from "./linearize";

export interface LqrFlags extends LinearizeFlags {
  readonly q: number[];
  readonly r: number[];
  readonly chip?: string;
  readonly write?: boolean;
}

function checkChipFile(file: string, { chip, write }: LqrFlags): void {
  if (write && !chip) throw new UsageError("--write needs --chip, which names the regulator's script");
  if (write && !isSceneName(file)) throw new UsageError(`${file}: --write needs a .scene.json file`);
  if (!chip) return;
  if (!isScriptName(chip)) throw new UsageError(`${chip}: a script's name ends in .ts, .js, .e2 or .txt`);
  if (existsSync(chip) && !isRegulatorScript(readScriptFile(chip)))
    throw new UsageError(`${chip}: this file exists, and is not a regulator from an earlier design`);
  if (write && pathUnder(dirname(file), chip) === undefined)
    throw new UsageError(`${chip}: a script must be in the scene's folder or below it`);
}

export async function lqr(file: string, flags: LqrFlags): Promise<ExitCode> {
  const { input: inputs, state: states, q, r, chip: path, json } = flags;
  checkChipFile(file, flags);
  const name = basename(path ?? "", extname(path ?? "")).replace(/\W|^(?=\d)/g, "_");
  const [design, chip] = await atOperatingPoint(file, flags, (sim) => {
    const design = designFor(sim, { inputs, states, q, r });
    return [design, path === undefined ? undefined : regulatorChip(sim, design, languageOf(path), name)] as const;
  });
  printAnalysis(design, describeDesign, json);
  const printStatus = json ? printError : print;
  if (!chip || !path) {
    if (!json) print("\nAdd --chip regulator.ts, or --chip regulator.e2, to write this design as a script.");
    return EXIT.ok;
  }
  writeOutput(path, chip.source);
  const script = pathFrom(dirname(file), path);
  if (!flags.write) {
    const entries = { chips: { [name]: { script, inputs: chip.inputs } }, wires: chip.wires };
    printStatus(
      `\nThe regulator is in ${path}. Add these entries to the scene, or add --write:\n${JSON.stringify(entries, null, 2)}`,
    );
    return EXIT.ok;
  }
  const edited = withRegulator(readSceneFile(file), name, script, chip, design);
  // A scene that would no longer load is not written.
  (await openFile(file, { scene: edited })).sim.dispose();
  rewriteText(file, edited);
  printStatus(`\nThe regulator is in ${path}, and ${file} has it as the chip "${name}".`);
  return EXIT.ok;
}
