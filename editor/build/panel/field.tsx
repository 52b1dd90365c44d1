/** One setting as a field, chosen by its schema. An empty field shows the value in effect as its placeholder. */
import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { MATERIAL_NAMES, type TextPath } from "../../../runtime/scene/index";
import { useTools } from "../../app/tools";
import { Button } from "../../widgets/widgets";
import { choicesOf, type JsonSchema } from "../schema";
import { CheckBox, Menu, TextBox } from "./controls";
import { asRoundedText, asText, fromText } from "./field-text";

export interface FieldProps {
  readonly label: string;
  readonly path: TextPath;
  readonly schema: JsonSchema;
  /** As the scene's text has it. */
  readonly value: unknown;
  /** As the loaded scene has it, for a setting that the engine works out. */
  readonly inEffect: unknown;
  readonly required?: boolean;
}

/** The longest text for a field of one line. */
const MAX_LINE = 40;

/** The value of a setting that the scene leaves out, if that is known. */
const defaultOf = ({ schema, value, inEffect }: FieldProps): unknown =>
  (value === undefined ? inEffect : undefined) ?? schema.default;

function Choice(props: FieldProps & { choices: unknown[] }): JSX.Element {
  const { label, path, value, required, choices } = props;
  const { builder } = useTools();
  const all = [...new Set([...(required ? [] : [undefined]), ...choices, value])];
  const textOf = (each: unknown): string => (typeof each === "string" ? each : asText(each));
  const fallback = `(${textOf(defaultOf(props)) || "default"})`;
  return (
    <Menu
      label={label}
      value={textOf(value)}
      options={all.map((each) => [textOf(each), textOf(each) || fallback])}
      commit={(text) => builder.set(path, all[all.map(textOf).indexOf(text)])}
    />
  );
}

function Color({ label, path, value, inEffect }: FieldProps): JSX.Element {
  const { builder } = useTools();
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
  const { builder } = useTools();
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

export function Field(props: FieldProps): JSX.Element {
  const { label, path, schema, value } = props;
  const { builder } = useTools();
  const scene = builder.scene.value;
  const key = ["inputs", "params"].includes(path.at(-2) as string) && path.length > 3 ? "" : path.at(-1);
  const bodies = [...Object.keys(scene?.bodies ?? {}), "world"];
  const materials = [...MATERIAL_NAMES, ...Object.keys(scene?.materials ?? {})];
  const named = new Map<unknown, unknown[]>([
    ...["a", "b", "on"].map((each) => [each, bodies] as const),
    ["material", materials],
    ["ground", [false, ...materials]],
  ]);
  const choices = named.get(key) ?? choicesOf(schema);
  if (schema.type === "boolean")
    return (
      <CheckBox
        label={label}
        checked={Boolean(value ?? defaultOf(props))}
        commit={(checked) => builder.set(path, checked === schema.default ? undefined : checked)}
      />
    );
  if (choices) return <Choice {...props} choices={choices} />;
  if (key === "color") return <Color {...props} />;
  if (Array.isArray(schema.items) && (value === undefined || Array.isArray(value))) return <Components {...props} />;
  const text = asText(value, schema);
  return (
    <TextBox
      label={label}
      value={text}
      hint={asRoundedText(defaultOf(props)) || "none"}
      multiline={key === "source" || text.length > MAX_LINE || text.includes("\n")}
      commit={(entered) => builder.set(path, fromText(entered, schema))}
    />
  );
}
