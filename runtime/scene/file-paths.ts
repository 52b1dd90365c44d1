import { pathFrom } from "../text/files";
import { isJsonObject } from "./references";
import type { JsonObject } from "./schema/annotations";

/** The keys whose value is a path if it is a string. `hull` and `mesh` may also hold a model, which has a `file`. */
const PATH_KEYS = ["script", "hull", "mesh", "file"];

/** The new values of the keys of an entry whose paths start from `folder`, with paths that start from the scene's. */
export function withPathsFrom(folder: string, written: JsonObject): JsonObject {
  const changes: Record<string, unknown> = {};
  if (folder === "") return changes;
  const whole = (inner: JsonObject): JsonObject => ({ ...inner, ...withPathsFrom(folder, inner) });
  for (const key of PATH_KEYS) {
    const value = written[key];
    if (typeof value === "string") changes[key] = pathFrom(folder, value);
    else if (isJsonObject(value) && value.file !== undefined) changes[key] = whole(value);
  }
  for (const key of ["shapes", "visuals"]) {
    const list = written[key];
    if (Array.isArray(list) && list.every(isJsonObject)) changes[key] = list.map(whole);
  }
  return changes;
}
