/** The first stage of loading a scene: reads the JSON, validates it against the schema, and fills in defaults. */
import { MAX_BODIES } from "../../engine/world/world";
import { SceneError } from "../text/errors";
import { JsonDocument } from "../text/json-document";
import { MAX_SCENE_BYTES } from "../text/project-files";
import { quote } from "../text/suggestions";
import { checkVersion, validate } from "../text/validate";
import { type Contents, contentsSchema, SCENE_VERSION, type Scene, sceneSchema } from "./schema/scene";

/** The maximum number of entries under each top-level key. The limits on entities hold for a running simulation too. */
export const MAX_COUNTS = {
  bodies: MAX_BODIES,
  ragdolls: 1000,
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

/** This runs before validation, so that an oversized scene is rejected quickly. */
function checkCounts(document: JsonDocument): void {
  for (const kind of Object.keys(MAX_COUNTS) as (keyof typeof MAX_COUNTS)[]) {
    const entries = (document.value as Record<string, unknown> | null)?.[kind];
    const count = typeof entries === "object" && entries ? Object.keys(entries).length : 0;
    if (count > MAX_COUNTS[kind]) document.fail([kind], tooMany(kind, count), "key");
  }
}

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
  return [validate(document, sceneSchema), document];
}

/** Parses the argument of `Simulation.add`. Throws `SceneError`. */
export function parseContents(content: unknown): [Contents, JsonDocument] {
  const document = new JsonDocument("add", content, MAX_SCENE_BYTES);
  checkCounts(document);
  return [validate(document, contentsSchema), document];
}

/** The scene for a script that is given without one. */
export const defaultScene = (script: string): object => ({
  version: SCENE_VERSION,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 50], mass: 100, material: "metal" } },
  chips: { chip: { script, on: "base" } },
});
