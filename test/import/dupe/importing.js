import { parse } from "jsonc-parser";
import { importScene } from "../../../runtime/import/index";
import { compressLzma } from "../../../runtime/text/lzma";
import { simulate } from "../../support/simulation";
import { dupe, encodeDupe } from "./encoder";

/** Imports a root table. The project's own compressor is much quicker to start than the independent one. */
export async function importRoot(root, { name, revision, ...options } = {}) {
  const result = await importScene(encodeDupe(root, { name, revision, pack: compressLzma }), options);
  const text = result.files[result.scene];
  return { ...result, text, json: parse(text), report: [...result.dropped, ...result.guessed].join("\n") };
}

export const imported = (entities, constraints, { height, ...options } = {}) =>
  importRoot(dupe(entities, constraints, height), options);

/** Simulates a dupe without air. `world` and `parts` add to the scene. */
export async function pasted(entities, constraints, { world, parts, ...options } = {}) {
  const { json, files } = await imported(entities, constraints, options);
  return simulate(
    { ...json, world: { ...json.world, airDensity: 0, ...world }, parts: { ...parts, ...json.parts } },
    { files },
  );
}

/** The name of the body of a plain `entity()` with this number. */
export const cube = (id) => `cube_12x12x12_${id}`;
