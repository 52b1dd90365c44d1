/** A thing's settings as a form, made from the scene's schema. */
import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { TextPath } from "../../../runtime/scene/index";
import { useTools } from "../../app/tools";
import { COLOURS, MATERIAL_COLOURS } from "../../styles/palette";
import { Button } from "../../widgets/widgets";
import type { Entry } from "../refactor/scene-references";
import type { JsonSchema } from "../schema";
import { ITEM_STARTS } from "../templates";
import { Field, type FieldProps } from "./field";
import { asRoundedText, isOverruled } from "./field-text";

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

const isObject = (value: unknown): value is Entry =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The colour in which the view draws a shape that has none of its own. */
function colorOf({ color, material, frozen }: Entry): unknown {
  const rgb = MATERIAL_COLOURS[material as string] ?? COLOURS[frozen ? "frozen" : "moving"];
  return color ?? `#${rgb.toString(16).padStart(6, "0")}`;
}

/** The content is made only while the fold is open, since a body may have hundreds of shapes. */
function Fold({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

/** A list of objects, such as a body's shapes, with a form for each. */
function List({ label, path, schema, value, inEffect, frozen }: FieldProps & { frozen: unknown }): JSX.Element {
  const { builder } = useTools();
  const items = (value ?? []) as Entry[];
  return (
    <fieldset class="group" title={schema.description}>
      <legend>{label}</legend>
      {items.map((item, i) => (
        <div class="item" key={i}>
          <Fold title={`${i + 1}. ${ONLY_IF_GIVEN.find((key) => key in item) ?? label}`}>
            <Form
              prefix={`${label} ${i + 1} `}
              path={[...path, i]}
              schema={schema.items as JsonSchema}
              entry={item}
              inEffect={{ frozen, ...(inEffect as Entry[] | undefined)?.[i] }}
            />
          </Fold>
          <Button
            icon={Trash2}
            label={`Remove ${label} ${i + 1}`}
            onClick={() => builder.set([...path, i], undefined)}
          />
        </div>
      ))}
      <Button icon={Plus} label={`Add to ${label}`} onClick={() => builder.append(path, ITEM_STARTS[label])} />
    </fieldset>
  );
}

function Setting(props: FieldProps & { frozen: unknown }): JSX.Element {
  const { label, path, schema, value, inEffect } = props;
  const key = path.at(-1) as string;
  const isList = value === undefined || (Array.isArray(value) && value.every(isObject));
  if (Object.hasOwn(ITEM_STARTS, label) && isList) return <List {...props} />;
  const isGroup = isObject(value) ? schema.type === "object" : value === undefined && schema.properties;
  if (isGroup)
    return (
      <fieldset class="group" title={schema.description}>
        <legend>{key}</legend>
        <Form
          prefix={`${label} `}
          path={path}
          schema={schema}
          entry={(value ?? {}) as Entry}
          inEffect={inEffect as Entry | undefined}
        />
      </fieldset>
    );
  return (
    <div class="field" title={[key, schema.description].filter(Boolean).join(": ")}>
      <span>{key}</span>
      <Field {...props} />
      {isOverruled(value, inEffect) && <small>In effect: {asRoundedText(inEffect)}</small>}
    </div>
  );
}

interface FormProps {
  readonly path: TextPath;
  readonly schema: JsonSchema;
  readonly entry: Entry;
  readonly inEffect?: Entry;
  /** Folds the rarer settings away. */
  readonly brief?: boolean;
  /** Begins each field's accessible name. */
  readonly prefix?: string;
}

export function Form({ path, schema, entry, inEffect = {}, brief, prefix = "" }: FormProps): JSX.Element {
  const all = schema.properties
    ? Object.entries(schema.properties).filter(
        ([key]) => key !== "type" && (key in entry || !ONLY_IF_GIVEN.includes(key)),
      )
    : Object.keys(entry).map((key): [string, JsonSchema] => [key, schema.additionalProperties ?? {}]);
  const isShown = ([key]: [string, JsonSchema]): boolean => !brief || key in entry || USUAL.includes(key);
  const row = ([key, each]: [string, JsonSchema]): JSX.Element => (
    <Setting
      key={key}
      label={prefix + key}
      path={[...path, key]}
      schema={each}
      value={entry[key]}
      inEffect={key === "color" ? colorOf(inEffect) : inEffect[key]}
      required={schema.required?.includes(key) || (key in entry && ONLY_IF_GIVEN.includes(key))}
      frozen={inEffect.frozen}
    />
  );
  // A rare setting keeps its place when it is given a value, or its field would vanish from under the pointer.
  const [rareKeys] = useState(() => all.filter((each) => !isShown(each)).map(([key]) => key));
  const rare = all.filter(([key]) => rareKeys.includes(key));
  return (
    <>
      {all.filter(([key]) => !rareKeys.includes(key)).map(row)}
      {rare.length > 0 && <Fold title={`${rare.length} more settings`}>{rare.map(row)}</Fold>}
    </>
  );
}
