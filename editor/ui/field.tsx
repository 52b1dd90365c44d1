/** One setting as a field, chosen by its schema. An empty field means the default. */
import { parse } from "jsonc-parser";
import type { JSX, TargetedEvent } from "preact";
import { useState } from "preact/hooks";
import { MATERIAL_NAMES } from "../../runtime/tooling";
import { choicesOf, type Schema } from "../build/schema";
import { useTools } from "./tools";

interface FieldProps {
  readonly label: string;
  readonly schema: Schema;
  readonly value: unknown;
  readonly set: (value: unknown) => void;
}

/** It keeps what is being typed while the panel is drawn again. */
export function TextBox({
  label,
  value,
  hint,
  type,
  commit,
}: {
  label: string;
  value: string;
  hint?: string;
  type?: "number";
  commit: (text: string) => void;
}): JSX.Element {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const finish = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    commit(currentTarget.value.trim());
    setTyped(undefined);
  };
  return (
    <input
      type={type as "number"}
      step="any"
      aria-label={label}
      placeholder={hint}
      value={typed ?? value}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={finish}
    />
  );
}

const asText = (value: unknown): string =>
  value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);

/** JSON if it is that, and otherwise text. */
function fromText(text: string, { type }: Schema): unknown {
  const errors: never[] = [];
  const value = parse(text, errors);
  return text === "" ? undefined : type === "string" || errors.length ? text : value;
}

function Choice({ label, schema, value, set, choices }: FieldProps & { choices: unknown[] }): JSX.Element {
  const all = [...new Set([undefined, ...choices, value])];
  return (
    <select
      aria-label={label}
      value={asText(value)}
      onChange={({ currentTarget }) => set(all[currentTarget.selectedIndex])}
    >
      {all.map((each, i) => (
        <option key={i} value={asText(each)}>
          {each === undefined ? `(${asText(schema.default) || "default"})` : asText(each)}
        </option>
      ))}
    </select>
  );
}

export function Field(props: FieldProps): JSX.Element {
  const { label, schema, value, set } = props;
  const scene = useTools().builder.scene.value;
  const bodies = [...Object.keys(scene?.bodies ?? {}), "world"];
  const materials = [...MATERIAL_NAMES, ...Object.keys(scene?.materials ?? {})];
  const choices =
    { a: bodies, b: bodies, on: bodies, material: materials, ground: [false, ...materials] }[label] ??
    choicesOf(schema);
  if (schema.type === "boolean")
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={Boolean(value ?? schema.default)}
        onChange={({ currentTarget: { checked } }) => set(checked === (schema.default ?? false) ? undefined : checked)}
      />
    );
  if (choices) return <Choice {...props} choices={choices} />;
  if (label === "color")
    return (
      <input
        type="color"
        aria-label={label}
        value={asText(value) || "#f2a93b"}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      />
    );
  const keys = Array.isArray(schema.items)
    ? [..."xyz"].slice(0, schema.items.length)
    : Object.keys(schema.properties ?? {});
  const isList = Array.isArray(schema.items);
  if (!isList && !(keys.length && keys.every((key) => schema.properties?.[key].type === "number")))
    return (
      <TextBox
        label={label}
        type={schema.type === "number" ? "number" : undefined}
        value={asText(value)}
        hint={asText(schema.default)}
        commit={(text) => set(fromText(text, schema))}
      />
    );
  const [given, initial] = [value, schema.default].map((each) =>
    keys.map((key, i) => (each as Record<string, number> | undefined)?.[isList ? i : key]),
  );
  const change = (at: number, text: string): void => {
    const numbers = keys.map((_, i) =>
      i === at && text !== "" ? Number(text) : i === at ? (initial[i] ?? 0) : (given[i] ?? initial[i] ?? 0),
    );
    set(isList ? numbers : Object.fromEntries(keys.map((key, i) => [key, numbers[i]])));
  };
  return (
    <>
      {keys.map((key, i) => (
        <TextBox
          key={key}
          label={`${label} ${key}`}
          type="number"
          value={asText(given[i])}
          hint={asText(initial[i]) || key}
          commit={(text) => change(i, text)}
        />
      ))}
    </>
  );
}
