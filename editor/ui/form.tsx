/** A thing's settings as a form, made from the scene's schema. */
import type { JSX } from "preact";
import type { Entry } from "../build/scene-text";
import type { Schema } from "../build/schema";
import { Field } from "./field";

/** What is shown even while it has its default. */
const USUAL = [
  "pos",
  "angles",
  "mass",
  "material",
  "color",
  "frozen",
  "on",
  "at",
  "direction",
  "script",
  "gravity",
  "ground",
];

/** Shapes exclude each other, so only the one in use is offered. Inputs have sliders and wires. */
const ONLY_IF_GIVEN = [
  "box",
  "sphere",
  "cylinder",
  "capsule",
  "hull",
  "mesh",
  "heightField",
  "shapes",
  "source",
  "inputs",
  "params",
];

/** With `brief`, the rarer settings are folded away. */
export function Form({
  schema,
  entry,
  brief,
  set,
}: {
  schema: Schema;
  entry: Entry;
  brief: boolean;
  set: (values: Entry) => void;
}): JSX.Element {
  const all = Object.entries(schema.properties ?? {}).filter(
    ([key]) => key !== "type" && (key in entry || !ONLY_IF_GIVEN.includes(key)),
  );
  const isShown = ([key]: [string, Schema]): boolean => !brief || key in entry || USUAL.includes(key);
  const row = ([key, each]: [string, Schema]): JSX.Element => (
    <div class="field" key={key} title={each.description}>
      <span>{key}</span>
      <Field label={key} schema={each} value={entry[key]} set={(value) => set({ [key]: value })} />
    </div>
  );
  const rare = all.filter((each) => !isShown(each));
  return (
    <>
      {all.filter(isShown).map(row)}
      {rare.length > 0 && (
        <details>
          <summary>{rare.length} more settings</summary>
          {rare.map(row)}
        </details>
      )}
    </>
  );
}
