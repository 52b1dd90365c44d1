import { MAX_BODIES } from "../../engine/world";
import { MAX_SCENE_BYTES } from "../script/project-files";
import { Document } from "./document";
import { SceneError } from "./error";
import { quote } from "./nearest";
import { type Contents, contentsSchema, SCENE_VERSION, type Scene, sceneSchema } from "./schema";
import { checkVersion, validate } from "./validate";

/** The most that a scene, or a running simulation, may hold of each kind. */
export const MOST = {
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

export const tooMany = (kind: keyof typeof MOST, count: number): string =>
  `${count} is too many: the limit is ${MOST[kind]}.`;

/** Counts come first, so that a scene past a limit is refused before any work is done on it. */
function checkCounts(document: Document): void {
  for (const kind of Object.keys(MOST) as (keyof typeof MOST)[]) {
    const entries = (document.value as Record<string, unknown> | null)?.[kind];
    const count = typeof entries === "object" && entries ? Object.keys(entries).length : 0;
    if (count > MOST[kind]) document.fail([kind], tooMany(kind, count), "key");
  }
}

/** An embedder's two slips, which would otherwise be blamed on what the scene says. */
function checkIsContent(content: unknown, file: string): void {
  const refuse = (message: string): never => {
    throw new SceneError([{ file, message }]);
  };
  if (ArrayBuffer.isView(content) || content instanceof ArrayBuffer)
    refuse("Expected the scene's text or an object, not bytes. Read the file as UTF-8.");
  if (typeof content === "string" && /^[^{\n]{1,500}\.json$/.test(content))
    refuse(`Expected the scene's text or an object, not the name ${quote(content)}. Read the file first.`);
}

/** Checks a scene's form. What its names refer to is checked as it is built. Throws `SceneError`. */
export function parseScene(content: unknown, file: string): [Scene, Document] {
  checkIsContent(content, file);
  const document = new Document(file, content, MAX_SCENE_BYTES);
  checkVersion(document, "scene", SCENE_VERSION);
  checkCounts(document);
  return [validate(document, sceneSchema), document];
}

export function parseContents(content: unknown): [Contents, Document] {
  const document = new Document("add", content, MAX_SCENE_BYTES);
  checkCounts(document);
  return [validate(document, contentsSchema), document];
}

/** The scene for a script that is given without one. */
export const benchScene = (script: string): object => ({
  version: SCENE_VERSION,
  bodies: { base: { box: [24, 24, 24], pos: [0, 0, 50], mass: 100, material: "metal" } },
  chips: { chip: { script, on: "base" } },
});
