/** Turns an E2 entity into a chip on its own body. */
import { quote } from "../../../text/suggestions";
import type { DupeEntity } from "../contraption/entities";
import { declarationsOf, portsOf } from "../e2/declarations";
import { savedVariablesOf } from "../e2/saved-variables";
import { readSources, type ScriptFiles } from "../e2/sources";
import type { SceneBuilder } from "./scene-builder";

export function addChip(entity: DupeEntity, scene: SceneBuilder, scripts: ScriptFiles): void {
  const { name, body, place, saved } = entity;
  const { identities, output } = scene;
  const sources = readSources(saved);
  if (typeof sources === "string") {
    output.report.drop(place, sources);
    return;
  }
  const [script, isRewritten] = scripts.write(name, sources);
  if (isRewritten)
    output.report.guess(place, "An included file has a new, safe name, and its #include lines use that name.");
  const declarations = declarationsOf(sources);
  const duped = savedVariablesOf(saved.table("_vars"), declarations, identities, (variable, cause) =>
    output.report.drop(`variable ${quote(identities.screen(variable) ?? "…")} of ${name}`, cause),
  );
  const entry = { script, on: body, duped };
  scene.add("chips", name, entry);
  scene.attach(entity, { ...portsOf(declarations), name, entry });
}
