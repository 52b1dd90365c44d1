/** Wiremod's constant value, which saves each of its values as text with a type. */
import type { SceneValue } from "../../output/scene-text";
import type { DupeEntity } from "../contraption/entities";
import { numberOf, type SavedTable } from "../format/saved-table";
import type { SceneBuilder, Terminal } from "./scene-builder";

const MAX_VALUES = 20;
const MAX_TEXT = 1000;

const COMPONENT_COUNTS = new Map(Object.entries({ NORMAL: 1, NUMBER: 1, VECTOR2: 2, VECTOR: 3, ANGLE: 3, VECTOR4: 4 }));
const ESCAPES = new Map(Object.entries({ n: "\n", t: "\t", r: "\r", "\\": "\\", '"': '"', "'": "'" }));

/** An old dupe saves `TYPE:VALUE`, or only the value. */
function typeAndTextOf(list: SavedTable, index: number): [type: string, text: string] {
  const [item, key] = list.table(index).exists ? [list.table(index), "Value"] : [list, index];
  const text = item.text(key) ?? String(item.number(key) ?? "");
  if (item !== list) return [item.byteString("DataType") ?? "NORMAL", text];
  const [, type = "NORMAL", value = text] = /^ {0,9}(\w{1,9}) {0,9}:(.*)$/s.exec(text) ?? [];
  return [type, value];
}

/** Returns the value, and whether the text is valid for the type. The value of an invalid text is the type's zero. */
function parseConstant(type: string, text: string): [SceneValue, isValid: boolean] {
  const count = COMPONENT_COUNTS.get(type);
  if (!count) {
    const isValid = type === "STRING" && text.length <= MAX_TEXT;
    return [isValid ? text.replace(/\\(.)/g, (whole, letter) => ESCAPES.get(letter) ?? whole) : "", isValid];
  }
  const numbers = text.split(",", count + 1).map(numberOf);
  const isValid = numbers.length === count && !numbers.includes(undefined);
  const components = isValid ? (numbers as number[]) : Array<number>(count).fill(0);
  return [count === 1 ? components[0] : type === "ANGLE" ? { angle: components } : components, isValid];
}

export function addConstants({ saved, name, body, place }: DupeEntity, scene: SceneBuilder): Terminal | undefined {
  const { report } = scene.output;
  const list = saved.table("value");
  const indices = list.indices();
  if (indices.length > MAX_VALUES) report.drop(place, `Only the first ${MAX_VALUES} constants are kept.`);
  const kept = indices.slice(0, MAX_VALUES);
  const values = kept.map((index) => {
    const [type, text] = typeAndTextOf(list, index);
    const isPersonal = scene.identities.areIn(text);
    const [value, isValid] = parseConstant(type.toUpperCase(), isPersonal ? "" : text);
    if (isPersonal) report.drop(place, "A constant names a player, so it is empty.");
    else if (!isValid) report.guess(place, "A constant is too long or not valid for its type, so it is zero or empty.");
    return value;
  });
  const part = scene.addDevice(
    "parts",
    name,
    place,
    { type: "wireValue", on: body },
    { values: values.length ? values : undefined },
  );
  const output = new Map(
    kept.flatMap((index, i) => [`${index}`, `Value${index}`].map((alias) => [alias, `${i + 1}`] as const)),
  );
  return part && { ...part, aliases: { output } };
}
