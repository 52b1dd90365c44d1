import { InputError, type Problem } from "../text/errors";
import type { FileReader } from "../text/files";
import type { FlatContents } from "./entities";
import { readVisualMesh, visualShapeOf } from "./resolve/visuals";

/** One problem for each missing or broken file that a visual names, at its first use. The contents must be valid. */
export function visualFileProblems({ bodies }: FlatContents, read: FileReader): Problem[] {
  const [seen, problems] = [new Set<string>(), [] as Problem[]];
  for (const { entry, location } of bodies) {
    for (const [i, shape] of (entry.visuals ?? []).map(visualShapeOf).entries()) {
      if (shape.type !== "model" || seen.has(shape.file)) continue;
      seen.add(shape.file);
      try {
        readVisualMesh(shape.file, read);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(location.child("visuals", i, "mesh").problem(error.message));
      }
    }
  }
  return problems;
}
