/** The scene schema as JSON Schema, for text editors and for the editor's forms. */
import { z } from "zod";
import { type Annotations, describeKey, type JsonSchema } from "./annotations";
import { sceneSchema } from "./scene";

/** The type makes the compiler reject a list that lacks an annotation. */
const ANNOTATION_KEYWORDS: Readonly<Record<keyof Annotations, true>> = {
  entity: true,
  members: true,
  refers: true,
  live: true,
  judging: true,
  inert: true,
  unit: true,
  excludes: true,
  action: true,
  show: true,
  control: true,
  groups: true,
  newItem: true,
};

type SchemaNode = z.core.JSONSchema.JSONSchema;

/** Visits a schema and every schema inside it. */
function visit(node: unknown, change: (node: SchemaNode) => void): void {
  if (typeof node !== "object" || node === null) return;
  const { properties = {}, propertyNames, additionalProperties, items, anyOf, oneOf } = node as SchemaNode;
  const children = [Object.values(properties), propertyNames, additionalProperties, items, anyOf, oneOf].flat();
  for (const child of children) visit(child, change);
  change(node as SchemaNode);
}

function generateJsonSchema(): object {
  const root = z.toJSONSchema(sceneSchema, { io: "input", target: "draft-7" });
  visit(root, (node) => {
    if (node.unit) node.description = describeKey(node);
  });
  return { ...root, allowComments: true, allowTrailingCommas: true };
}

let annotated: JsonSchema | undefined;

/** The scene's JSON Schema with its annotations, from which the editor learns what each key means. */
export function annotatedSceneJsonSchema(): JsonSchema {
  annotated ??= generateJsonSchema();
  return annotated;
}

/** The JSON Schema that `tickchip init` writes. It has no annotations, since those are private and not standard. */
export function sceneJsonSchema(): object {
  const root = generateJsonSchema();
  visit(root, (node) => {
    for (const keyword of Object.keys(ANNOTATION_KEYWORDS)) delete node[keyword];
  });
  return root;
}
