/** Adds a designed regulator to the scene, as one step of Build's undo history. */
import { isRegulatorScript } from "../../runtime/control/index";
import { InputError, joinPath, languageOf } from "../../runtime/text/index";
import type { BuildServices } from "../build/context";
import { checkName, isNameTaken, readScene } from "../build/refactor/scene-json";
import { firstUnusedName } from "../project/paths";
import type { Workbench } from "../workbench/workbench";
import type { ControlDesign } from "./control-design";

/** The path of the chip's script, if the chip is a regulator from an earlier design. */
export function regulatorScriptOf({ entry, files }: Workbench["source"], chip: string): string | undefined {
  const script = readScene(files[entry] ?? "")?.chips?.[chip]?.script;
  const path = typeof script === "string" ? joinPath(script) : undefined;
  return path && isRegulatorScript(files[path] ?? "") ? path : undefined;
}

export function addRegulator(
  { workbench, builder }: BuildServices,
  control: ControlDesign,
  chip: string,
  language: "ts" | "e2",
): Promise<boolean> {
  const { workspace, documents, folder } = workbench;
  const { job, outcome } = control.regulator;
  const design = outcome.value;
  if (!job || !design) return Promise.resolve(false);
  let script = "";
  return builder.transactions.commit(
    async (source) => {
      const text = source.files[source.entry];
      if (text !== job.point.scene)
        throw new InputError("The scene has edits that the design does not include. Press Ctrl+S to apply them.");
      checkName(chip);
      const earlier = regulatorScriptOf(source, chip);
      if (!earlier && isNameTaken(readScene(text) ?? {}, chip))
        throw new InputError(`The name "${chip}" is taken by something that is not a regulator.`);
      script =
        earlier && languageOf(earlier) === language
          ? earlier
          : firstUnusedName(
              (n) => `${chip}${n}.${language}`,
              (path) => workspace.isTaken(folder + path),
            );
      const { value: edit, error } = await control.run("regulator", {
        point: job.point,
        options: { design, chip, script },
      });
      if (!edit) throw new InputError(error);
      return {
        files: { [source.entry]: edit.scene, [script]: edit.source },
        summary: `${earlier ? "Replaced" : "Added"} the chip ${chip}, in ${script}`,
        details: edit.notes,
      };
    },
    () => {
      // The default inputs are those that chips drive, which the new chip may change.
      control.choose({ inputs: design.inputs, loop: design.inputs[0] });
      documents.show(folder + script);
    },
  );
}
