import { expect, test } from "vitest";
import { annotatedSceneJsonSchema, KINDS, sceneJsonSchema, schemaAt } from "../../runtime/scene/index";
import { simulate } from "../support/simulation";

const SCHEMA = annotatedSceneJsonSchema();

/**
 * Yields the path and the schema of every value and record key. A `*` stands for a key or an index, and `#` for a key
 * itself.
 */
function* walk(schema, path = "") {
  if (typeof schema !== "object") return;
  yield [path, schema];
  for (const variant of schema.oneOf ?? []) yield* walk(variant, `${path}(${variant.properties.type.const})`);
  // A union's annotations apply to each of its members.
  for (const member of schema.anyOf ?? []) yield* walk({ refers: schema.refers, ...member }, path);
  for (const [key, child] of Object.entries(schema.properties ?? {})) yield* walk(child, path ? `${path}.${key}` : key);
  yield* walk(schema.propertyNames, `${path}.#`);
  for (const child of [schema.additionalProperties, schema.items].flat()) yield* walk(child, `${path}.*`);
}

/**
 * Every string in a scene that does not refer to a body, chip, signal or material. A new string key belongs here or
 * needs `refers`.
 */
const PLAIN_STRINGS = [
  /^\$schema$/,
  // A definition of a name.
  /(^|^prefabs\.\*\.)(bodies|ragdolls|joints|parts|chips|materials|prefabs|instances)\.#$/,
  /^prefabs\.\*$/,
  /\.(color|owner|entityClass|entityModel)$/,
  /\.(layers|mask)\.\*$/,
  /\.(hull|mesh)(\.file)?$/,
  /\bchips\.\*\.(script|source)$/,
  // The script's types decide what these values mean.
  /\bchips\.\*\.duped\.[#*]$/,
  /\bparts\.\*\(keyboard\)\.key$/,
  /\bparts\.\*\(constant\)\.value$/,
  /\bparts\.\*\(wireValue\)\.values\.\*$/,
  // The key's referent decides what these values mean.
  /(\.inputs|(^timeline|\binstances)\.\*\.set|^vary\.\*)\.\*$/,
];

const unannotated = (schema) =>
  [...walk(schema)]
    .filter(([, each]) => each.type === "string" && !each.enum && each.const === undefined && !each.refers)
    .map(([path]) => path);

test("every string in a scene is annotated with what it refers to, or is known to be plain text", () => {
  const paths = unannotated(SCHEMA);
  expect(paths.filter((path) => !PLAIN_STRINGS.some((pattern) => pattern.test(path)))).toEqual([]);
  expect(PLAIN_STRINGS.filter((pattern) => !paths.some((path) => pattern.test(path)))).toEqual([]);
});

test("no key that has `refers` would pass as plain text if it lost the annotation", () => {
  const annotated = [...walk(SCHEMA)]
    .filter(([, { refers, type }]) => refers && type === "string")
    .map(([path]) => path);
  const reported = unannotated(sceneJsonSchema()).filter(
    (path) => !PLAIN_STRINGS.some((pattern) => pattern.test(path)),
  );
  expect(reported).toEqual(annotated);
  expect(reported).toEqual(expect.arrayContaining(["chips.*.on", "joints.*(axis).a", "wires.#", "expect.*.signal"]));
});

test("`KINDS` lists exactly the keys that are annotated as holding entities", () => {
  const annotated = Object.keys(SCHEMA.properties).filter((key) => SCHEMA.properties[key].entity);
  expect(KINDS.toSorted()).toEqual(annotated.toSorted());
});

test("setting the signal of a `live` key has the same result as writing the key in the scene", async () => {
  const bodies = { crate: { sphere: 5 } };
  const signalsOf = (sim, prefix) => Object.entries(sim.signals()).filter(([name]) => name.startsWith(prefix));
  for (const [owner, path] of [
    ["world", ["world"]],
    ["crate", ["bodies", "crate"]],
  ]) {
    const liveKeys = Object.entries(schemaAt(SCHEMA, {}, path).properties).filter(([, { live }]) => live);
    expect(liveKeys).not.toEqual([]);
    for (const [key, { type }] of liveKeys) {
      const value = { array: [10, 20, 30], number: 7, boolean: true }[type];
      const written = await simulate(
        owner === "world"
          ? { bodies, world: { [key]: value } }
          : { bodies: { crate: { ...bodies.crate, [key]: value } } },
      );
      const running = await simulate({ bodies });
      running.set(`${owner}.${key}`, value);
      const expected = signalsOf(written, `${owner}.${key}`).map(([name, each]) => [name, expect.closeTo(each, 3)]);
      expect(signalsOf(running, `${owner}.${key}`)).toEqual(expected);
    }
  }
});

test("the published JSON Schema has no annotations, and gives each unit in the description", () => {
  const published = sceneJsonSchema();
  expect([...walk(published)].filter(([, each]) => each.refers || each.live || each.unit || each.show)).toEqual([]);
  expect(schemaAt(published, {}, ["bodies", "crate", "density"]).description).toMatch(/density.* Unit: kg\/m³\.$/);
});
