/**
 * The field for one setting. The setting's schema decides the control. An empty field shows the value in effect as its
 * placeholder.
 */
import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import type { Layout } from "../../../runtime/inspect/index";
import { type JsonSchema, MATERIAL_NAMES, type TextPath } from "../../../runtime/scene/index";
import { Button } from "../../widgets/widgets";
import { useBuild } from "../context";
import { hingesAndSliders } from "../new-entities";
import type { SceneJson } from "../refactor/scene-json";
import { choicesOf } from "../schema";
import { CheckBox, Menu, TextBox } from "./controls";
import { asRoundedText, asText, fromText } from "./field-text";

export interface FieldProps {
  readonly label: string;
  readonly path: TextPath;
  readonly schema: JsonSchema;
  /** The value in the scene's text. */
  readonly value: unknown;
  /** The value in the loaded scene, for a setting that the engine computes. */
  readonly inEffect: unknown;
  readonly required?: boolean;
}

/** The maximum length of the text in a one-line field. */
const MAX_LINE = 40;

/** The value of a setting that the scene leaves out, if that is known. */
const defaultOf = ({ schema, value, inEffect }: FieldProps): unknown =>
  (value === undefined ? inEffect : undefined) ?? schema.default;

function Choice(props: FieldProps & { choices: unknown[] }): JSX.Element {
  const { label, path, schema, value, required, choices } = props;
  const { builder } = useBuild();
  const all = [...new Set([...(required ? [] : [undefined]), ...choices, value])];
  const textOf = (each: unknown): string => (typeof each === "string" ? each : asText(each));
  const groups = Object.entries(schema.groups ?? {});
  const groupOf = (text: string): string | undefined => groups.find(([, values]) => values.includes(text))?.[0];
  const fallback = `(${textOf(defaultOf(props)) || "default"})`;
  return (
    <Menu
      label={label}
      value={textOf(value)}
      options={all.map((each) => [textOf(each), textOf(each) || fallback, groupOf(textOf(each))])}
      commit={(text) => builder.set(path, all[all.map(textOf).indexOf(text)])}
    />
  );
}

function Color({ label, path, value, inEffect }: FieldProps): JSX.Element {
  const { builder } = useBuild();
  return (
    <>
      <input
        type="color"
        aria-label={label}
        value={String(value ?? inEffect ?? "#000000")}
        onChange={({ currentTarget }) => builder.set(path, currentTarget.value)}
      />
      {value !== undefined && (
        <Button icon={RotateCcw} label={`Reset ${label}`} onClick={() => builder.set(path, undefined)} />
      )}
    </>
  );
}

/** A box for each number of a vector. */
function Components(props: FieldProps): JSX.Element {
  const { label, path, schema, value, required } = props;
  const { builder } = useBuild();
  const items = schema.items as JsonSchema[];
  const given = value as unknown[] | undefined;
  const initial = (defaultOf(props) as unknown[] | undefined)?.map((each) => Number(asRoundedText(each)));
  const change = (i: number, text: string): Promise<boolean> => {
    // A vector with no constant default is unset as a whole.
    if (text === "" && !initial && !required) return builder.set(path, undefined);
    return builder.set([...path, i], fromText(text, {}) ?? initial?.[i] ?? 0, initial ?? items.map(() => 0));
  };
  return (
    <>
      {items.map((_, i) => (
        <TextBox
          key={i}
          label={`${label} ${"xyz"[i]}`}
          value={asText(given?.[i])}
          hint={asText(initial?.[i]) || "xyz"[i]}
          commit={(text) => change(i, text)}
        />
      ))}
    </>
  );
}

/** The values to offer for a setting that names a body, a joint, a prefab or a material. */
function referenceChoices(
  { refers, anyOf = [] }: JsonSchema,
  { bodies, materials, prefabs }: SceneJson,
  layout: Layout | undefined,
): unknown[] | undefined {
  if (refers === "body") return [...Object.keys(bodies ?? {}), ...(layout?.bodies.keys() ?? []), "world"];
  if (refers === "joint") return layout && hingesAndSliders(layout);
  if (refers === "prefab") return Object.keys(prefabs ?? {});
  if (refers !== "material") return undefined;
  const off = anyOf.some(({ type }) => type === "boolean") ? [false] : [];
  return [...off, ...MATERIAL_NAMES, ...Object.keys(materials ?? {})];
}

export function Field(props: FieldProps): JSX.Element {
  const { label, path, schema, value } = props;
  const { builder } = useBuild();
  const choices =
    referenceChoices(schema, builder.scene.value ?? {}, builder.transactions.loaded?.layout) ?? choicesOf(schema);
  if (schema.type === "boolean")
    return (
      <CheckBox
        label={label}
        checked={Boolean(value ?? defaultOf(props))}
        commit={(checked) => builder.set(path, checked === schema.default ? undefined : checked)}
      />
    );
  if (choices) return <Choice {...props} choices={choices} />;
  if (schema.control === "color") return <Color {...props} />;
  if (Array.isArray(schema.items) && (value === undefined || Array.isArray(value))) return <Components {...props} />;
  const text = asText(value, schema);
  return (
    <TextBox
      label={label}
      value={text}
      hint={asRoundedText(defaultOf(props)) || "none"}
      multiline={schema.control === "code" || text.length > MAX_LINE || text.includes("\n")}
      commit={(entered) => builder.set(path, fromText(entered, schema))}
    />
  );
}
