/** Turns E2's tables and lists of vectors into the edits that the host takes. */
import { ScreenLimit, ScreenProperty } from "../../../../protocol/index";
import { arrayLength } from "../core/collections";
import type { Table, TypeName } from "../core/values";

/** The keys by which a table or an index names an object's properties. */
export const EGP_KEYS = new Map<unknown, ScreenProperty>(
  Object.entries({
    x: ScreenProperty.X,
    y: ScreenProperty.Y,
    x2: ScreenProperty.X2,
    y2: ScreenProperty.Y2,
    w: ScreenProperty.Width,
    h: ScreenProperty.Height,
    r: ScreenProperty.Red,
    g: ScreenProperty.Green,
    b: ScreenProperty.Blue,
    a: ScreenProperty.Alpha,
    size: ScreenProperty.Size,
    angle: ScreenProperty.Angle,
    fidelity: ScreenProperty.Fidelity,
    radius: ScreenProperty.Radius,
    halign: ScreenProperty.HorizontalAlign,
    valign: ScreenProperty.VerticalAlign,
    text: ScreenProperty.Text,
    font: ScreenProperty.Font,
    material: ScreenProperty.Material,
  }),
);

/** An entry with an unknown key or the wrong type is left out. */
export function egpTableEdit(table: Table): unknown[] {
  const edit = [];
  for (const [key, [type, value]] of table) {
    const property = EGP_KEYS.get(key);
    if (property !== undefined && type === (property < ScreenProperty.Text ? "number" : "string"))
      edit.push(property, type === "string" ? egpTextValue(value as string) : value);
  }
  return edit;
}

/** The items of an array, or a variadic call's values, which come with `types`. */
export function egpVertexItems(values: unknown[], types?: TypeName[]): unknown[] {
  return types ? values : values.slice(1, arrayLength(values) + 1);
}

/** Takes a vertex from each `vector2` and each `vector4`. */
export function egpVertexEdit(items: unknown[]): unknown[] {
  const edit = [ScreenProperty.Vertices, 0];
  for (let i = 0; i < items.length && edit.length <= 2 * ScreenLimit.Vertices; i++) {
    const item = items[i];
    if (Array.isArray(item) && (item.length === 2 || item.length === 4)) edit.push(item[0], item[1]);
  }
  edit[1] = edit.length - 2;
  return edit;
}

export function egpTextValue(text: string): string {
  return JSON.stringify(text.slice(0, ScreenLimit.Text));
}
