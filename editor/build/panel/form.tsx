/** The form for an entity's settings, generated from the scene's schema. */
import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { isJsonObject, type JsonObject, type JsonSchema, type TextPath } from "../../../runtime/scene/index";
import { COLOURS, MATERIAL_COLOURS } from "../../styles/palette";
import { Button } from "../../widgets/widgets";
import { useBuild } from "../context";
import { Field, type FieldProps } from "./field";
import { asRoundedText, isOverridden } from "./field-text";

/** The colour in which the view draws a shape that has none of its own. */
function colorOf({ color, material, frozen }: JsonObject): unknown {
  const rgb = MATERIAL_COLOURS[material as string] ?? COLOURS[frozen ? "frozen" : "moving"];
  return color ?? `#${rgb.toString(16).padStart(6, "0")}`;
}

/** The content is rendered only while the fold is open, since a body may have hundreds of shapes. */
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
  const { builder } = useBuild();
  const items = (value ?? []) as JsonObject[];
  const itemSchema = schema.items as JsonSchema;
  const titleOf = (item: JsonObject): string =>
    Object.keys(item).find((key) => itemSchema.properties?.[key]?.show === "ifSet") ?? label;
  return (
    <fieldset class="group" title={schema.description}>
      <legend>{label}</legend>
      {items.map((item, i) => (
        <div class="item" key={i}>
          <Fold title={`${i + 1}. ${titleOf(item)}`}>
            <Form
              prefix={`${label} ${i + 1} `}
              path={[...path, i]}
              schema={itemSchema}
              entry={item}
              inEffect={{ frozen, ...(inEffect as JsonObject[] | undefined)?.[i] }}
            />
          </Fold>
          <Button
            icon={Trash2}
            label={`Remove ${label} ${i + 1}`}
            onClick={() => builder.set([...path, i], undefined)}
          />
        </div>
      ))}
      <Button icon={Plus} label={`Add to ${label}`} onClick={() => builder.append(path, schema.newItem ?? {})} />
    </fieldset>
  );
}

function Setting(props: FieldProps & { frozen: unknown }): JSX.Element {
  const { label, path, schema, value, inEffect } = props;
  const key = path.at(-1) as string;
  const isList = value === undefined || (Array.isArray(value) && value.every(isJsonObject));
  if (schema.newItem && isList) return <List {...props} />;
  const isGroup = isJsonObject(value) ? schema.type === "object" : value === undefined && schema.properties;
  if (isGroup)
    return (
      <fieldset class="group" title={schema.description}>
        <legend>{key}</legend>
        <Form
          prefix={`${label} `}
          path={path}
          schema={schema}
          entry={(value ?? {}) as JsonObject}
          inEffect={inEffect as JsonObject | undefined}
        />
      </fieldset>
    );
  return (
    <div class="field" title={[key, schema.description].filter(Boolean).join(": ")}>
      <span>{key}</span>
      <Field {...props} />
      {isOverridden(value, inEffect) && <small>In effect: {asRoundedText(inEffect)}</small>}
    </div>
  );
}

interface FormProps {
  readonly path: TextPath;
  readonly schema: JsonSchema;
  readonly entry: JsonObject;
  readonly inEffect?: JsonObject;
  /** Folds away the settings that are unset and not marked `show: "always"`. */
  readonly brief?: boolean;
  /** The prefix of each field's accessible name. */
  readonly prefix?: string;
}

export function Form({ path, schema, entry, inEffect = {}, brief, prefix = "" }: FormProps): JSX.Element {
  const all = schema.properties
    ? Object.entries(schema.properties).filter(
        ([key, { show }]) => key !== "type" && (key in entry || show !== "ifSet"),
      )
    : Object.keys(entry).map((key): [string, JsonSchema] => [key, schema.additionalProperties ?? {}]);
  const isShown = ([key, { show }]: [string, JsonSchema]): boolean => !brief || key in entry || show === "always";
  const row = ([key, each]: [string, JsonSchema]): JSX.Element => (
    <Setting
      key={key}
      label={prefix + key}
      path={[...path, key]}
      schema={each}
      value={entry[key]}
      inEffect={each.control === "color" ? colorOf(inEffect) : inEffect[key]}
      required={schema.required?.includes(key) || each.show === "ifSet"}
      frozen={inEffect.frozen}
    />
  );
  // A folded setting stays in the fold when it gets a value. Otherwise its field would move from under the pointer.
  const [foldedKeys] = useState(() => all.filter((each) => !isShown(each)).map(([key]) => key));
  const folded = all.filter(([key]) => foldedKeys.includes(key));
  return (
    <>
      {all.filter(([key]) => !foldedKeys.includes(key)).map(row)}
      {folded.length > 0 && <Fold title={`${folded.length} more settings`}>{folded.map(row)}</Fold>}
    </>
  );
}
