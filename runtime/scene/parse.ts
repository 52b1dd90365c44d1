/** The first stage of loading a scene: reads the JSON, validates it against the schema, and fills in defaults. */
import { MAX_BODIES } from "../../engine/world/world";
import { type Problem, SceneError } from "../text/errors";
import { JsonDocument, type JsonPath } from "../text/json-document";
import { inInstance, JsonLocation } from "../text/json-location";
import { MAX_SCENE_BYTES } from "../text/project-files";
import { quote } from "../text/suggestions";
import { checkVersion, validate } from "../text/validate";
import { valueAt } from "./references";
import { additionSchema, type Contents, SCENE_VERSION, type Scene, sceneSchema } from "./schema/scene";

/** The maximum number of entries under each top-level key. The limits on entities hold for a running simulation too. */
export const MAX_COUNTS = {
  bodies: MAX_BODIES,
  ragdolls: 1000,
  prefabs: 1000,
  instances: 16_000,
  materials: 1000,
  chips: 4000,
  joints: 32_000,
  parts: 32_000,
  wires: 100_000,
  timeline: 100_000,
  expect: 10_000,
  cost: 1000,
};

export const tooMany = (kind: keyof typeof MAX_COUNTS, count: number): string =>
  `${count} is too many: the limit is ${MAX_COUNTS[kind]}.`;

/** The keys of the object at a path, in a document that may be invalid. */
function keysAt({ value }: JsonDocument, path: readonly string[]): string[] {
  const object = valueAt(value, path);
  return typeof object === "object" && object ? Object.keys(object) : [];
}

/** The paths of the document's root and of its prefabs. */
const contentPaths = (document: JsonDocument): string[][] => [
  [],
  ...keysAt(document, ["prefabs"]).map((name) => ["prefabs", name]),
];

/** This runs before validation, so that an oversized scene is rejected quickly. */
function checkCounts(document: JsonDocument): void {
  for (const path of contentPaths(document)) {
    for (const kind of Object.keys(MAX_COUNTS) as (keyof typeof MAX_COUNTS)[]) {
      const count = keysAt(document, [...path, kind]).length;
      if (count > MAX_COUNTS[kind]) document.fail([...path, kind], tooMany(kind, count), "key");
    }
  }
}

/** Returns a function that adds to a problem in an inline prefab the first instance of that prefab. */
const namingInstances =
  (document: JsonDocument) =>
  (problem: Problem, [key, prefab]: JsonPath): Problem => {
    if (key !== "prefabs") return problem;
    for (const holder of contentPaths(document)) {
      const path = [...holder, "instances"];
      const name = keysAt(document, path).find((each) => valueAt(document.value, [...path, each, "of"]) === prefab);
      if (name) return inInstance(problem, { name, location: new JsonLocation(document, [...path, name]) });
    }
    return problem;
  };

/**
 * Catches a caller who passes a file's bytes or its name. Either would otherwise be reported as an error in the scene.
 */
function checkIsContent(content: unknown, file: string): void {
  const fail = (message: string): never => {
    throw new SceneError([{ file, message }]);
  };
  if (ArrayBuffer.isView(content) || content instanceof ArrayBuffer)
    fail("Expected the scene's text or an object, not bytes. Read the file as UTF-8.");
  if (typeof content === "string" && /^[^{\n]{1,500}\.json$/.test(content))
    fail(`Expected the scene's text or an object, not the name ${quote(content)}. Read the file first.`);
}

/** `content` is the scene's text, or an object. `file` is the name that errors give. Throws `SceneError`. */
export function parseScene(content: unknown, file: string): [Scene, JsonDocument] {
  checkIsContent(content, file);
  const document = new JsonDocument(file, content, MAX_SCENE_BYTES);
  checkVersion(document, "scene", SCENE_VERSION);
  checkCounts(document);
  return [validate(document, sceneSchema, namingInstances(document)), document];
}

/** Parses the argument of `Simulation.add`. Throws `SceneError`. */
export function parseContents(content: unknown): [Contents, JsonDocument] {
  const document = new JsonDocument("add", content, MAX_SCENE_BYTES);
  checkCounts(document);
  return [validate(document, additionSchema, namingInstances(document)), document];
}

/** The scene for a script that is given without one. */
export const defaultScene = (script: string): object => ({
  version: SCENE_VERSION,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 50], mass: 100, material: "metal" } },
  chips: { chip: { script, on: "base" } },
});
