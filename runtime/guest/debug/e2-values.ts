/** Views of E2's values, whose representations are listed in runtime/languages/e2/library/core/values.ts. */
import { viewJavaScript } from "./javascript-values";
import { type Member, type View, viewString } from "./view";

const PARENTHESES = ["(", ")"] as const;

/** The constructor of each type that is an array of numbers. */
const CONSTRUCTORS: Readonly<Record<string, string>> = {
  vector2: "vec2",
  vector4: "vec4",
  complex: "comp",
  matrix2: "matrix2",
  matrix: "matrix",
  matrix4: "matrix4",
};

/** An array does not store its items' types, so each is guessed from its representation. */
const TYPES_BY_CLASS: Readonly<Record<string, string>> = {
  Vec: "vector",
  Ang: "angle",
  Quat: "quaternion",
  Body: "entity",
  boolean: "entity",
  bigint: "entity",
  null: "entity",
};
const TYPES_BY_LENGTH: Readonly<Record<number, string>> = { 2: "vector2", 4: "vector4", 9: "matrix", 16: "matrix4" };

function guessType(value: unknown): string {
  if (Array.isArray(value)) return TYPES_BY_LENGTH[value.length] ?? "array";
  const { type } = viewJavaScript(value);
  return TYPES_BY_CLASS[type] ?? type;
}

/** An E2 string has one character for each byte. Bytes that are not UTF-8 are shown as Latin-1. */
function decodeBytes(bytes: string): string {
  try {
    return decodeURIComponent(escape(bytes));
  } catch {
    return bytes;
  }
}

const member = (key: string | number, value: unknown, type?: string): Member => ({
  name: typeof key === "string" ? JSON.stringify(decodeBytes(key)) : String(key),
  view: () => viewE2(value, type),
});

function viewNumbers(numbers: number[], type: string): View {
  const names = type === "complex" ? ["real", "imag"] : type.startsWith("vector") ? ["x", "y", "z", "w"] : [];
  const side = Math.sqrt(numbers.length);
  const nameOf = (i: number): string => names[i] ?? `${Math.floor(i / side) + 1}, ${(i % side) + 1}`;
  return {
    type,
    text: `${CONSTRUCTORS[type]}(${numbers.map((each) => Number(each.toPrecision(6))).join(", ")})`,
    members: numbers.map((each, i) => ({ name: nameOf(i), view: () => viewE2(each, "number") })),
  };
}

function viewArray(array: unknown[]): View {
  const indices = Object.keys(array)
    .map(Number)
    .filter((index) => array[index] !== undefined);
  const members = { length: indices.length, at: (i: number) => member(indices[i], array[indices[i]]) };
  const isList = indices[0] === 1 && indices.at(-1) === indices.length;
  return { type: "array", text: "array", brackets: PARENTHESES, isList, members };
}

function viewTable(table: Map<number | string, [type: string, value: unknown]>): View {
  const all = [...table.keys()];
  const numbers = all.filter((key) => typeof key === "number").sort((a, b) => a - b);
  const keys = [...numbers, ...all.filter((key) => typeof key === "string")];
  const at = (i: number): Member => {
    const [type, value] = table.get(keys[i]) as [string, unknown];
    return member(keys[i], value, type);
  };
  return { type: "table", text: "table", brackets: PARENTHESES, members: { length: keys.length, at } };
}

export function viewE2(value: unknown, type = guessType(value)): View {
  if (type === "number") return { type, text: String(value) };
  if (type === "string") return viewString(decodeBytes(value as string));
  if (type === "array") return viewArray(value as unknown[]);
  if (type === "table") return viewTable(value as Map<string, [string, unknown]>);
  if (Object.hasOwn(CONSTRUCTORS, type)) return viewNumbers(value as number[], type);
  if (value === null) return { type, text: type === "entity" ? "noentity()" : "(none)" };
  if (type === "function") return { type, text: `function(${(value as { parameterTypes: string }).parameterTypes})` };
  if (value === true) return { type, text: "entity()" };
  if (typeof value === "bigint") return { type, text: `entity #${value}` };
  const view = viewJavaScript(value);
  return { ...view, type, text: view.text.replace(/^body\(/, "entity(") };
}
