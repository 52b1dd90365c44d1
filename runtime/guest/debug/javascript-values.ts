/** Views of JavaScript values. None calls a getter or a `toString` that the script has defined. */
import { type Member, type Members, type View, viewString } from "./view";

/** The script API's value types, by the start of their `toString`. */
const API_TYPES: Readonly<Record<string, string>> = { vec: "Vec", ang: "Ang", quat: "Quat", body: "Body" };
const BODY_READINGS = ["pos", "vel", "angles", "angVel", "mass"];

const BRACES = ["{ ", " }"] as const;

/** Only the script's own functions have a line table. */
const isBuiltIn = (fn: unknown): boolean =>
  typeof fn === "function" && (fn as { lineNumber?: number }).lineNumber === undefined;

/** A member whose reading throws shows the error. */
const member = (name: string, read: () => unknown): Member => ({
  name,
  view() {
    try {
      return viewJavaScript(read());
    } catch (error) {
      return { type: "", text: `<${(error as Error)?.message}>` };
    }
  },
});

/** An object's own properties, and the getters of its class if that is the script API's, such as a port's `value`. */
function propertiesOf(object: Record<string, unknown>): Member[] {
  const members = Object.keys(object).map((key): Member => {
    const { get } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    return !get || isBuiltIn(get)
      ? member(key, () => object[key])
      : { name: key, view: () => ({ type: "", text: "(getter)" }) };
  });
  const prototype = Object.getPrototypeOf(object);
  if (!prototype || prototype === Object.prototype) return members;
  for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype)))
    if (isBuiltIn(get)) members.push(member(key, () => object[key]));
  return members;
}

const itemsOf = (items: ArrayLike<unknown>): Members => ({
  length: items.length,
  at: (i) => member(String(i), () => items[i]),
});

function entriesOf(map: Map<unknown, unknown>): Members {
  const keys = [...map.keys()];
  return { length: keys.length, at: (i) => member(viewJavaScript(keys[i]).text || "{…}", () => map.get(keys[i])) };
}

/** The names of the script API's classes are minified, so those count as plain objects. */
function classNameOf(object: object): string {
  const type = Object.getPrototypeOf(object)?.constructor;
  if (typeof type !== "function") return "Object";
  const isNamed = !isBuiltIn(type) || (globalThis as Record<string, unknown>)[type.name] === type;
  return (isNamed && type.name) || "Object";
}

/** A vector, an angle, a quaternion, a body, a game's handle, an error, a date or a regular expression. */
function viewPrintable(object: Record<string, unknown>, className: string): View {
  const text = String(object.toString());
  const isBody = className === "Object" && typeof object.pos === "function";
  const prefix = className === "Object" ? /^\w*/.exec(text)?.[0] : undefined;
  const type = isBody ? "Body" : prefix ? (API_TYPES[prefix] ?? prefix) : className;
  if (!isBody) return { type, text, members: className === "Object" ? propertiesOf(object) : [] };
  return { type, text, members: BODY_READINGS.map((name) => member(name, () => (object[name] as () => unknown)())) };
}

export function viewJavaScript(value: unknown): View {
  if (typeof value === "string") return viewString(value);
  if (typeof value === "bigint") return { type: "bigint", text: `${value}n` };
  if (typeof value === "function") return { type: "function", text: `function ${value.name}`.trim() };
  if (value === null) return { type: "null", text: "null" };
  if (typeof value !== "object") return { type: typeof value, text: Object.is(value, -0) ? "-0" : String(value) };
  const type = classNameOf(value);
  const list = { type, brackets: ["[", "]"], isList: true } as const;
  if (Array.isArray(value)) return { ...list, text: "", members: itemsOf(value) };
  if (ArrayBuffer.isView(value) && "length" in value)
    return { ...list, text: `${type}(${value.length}) `, members: itemsOf(value as Float64Array) };
  if (value instanceof Set) return { ...list, text: `${type}(${value.size}) `, members: itemsOf([...value]) };
  if (value instanceof Map)
    return { type, text: `${type}(${value.size}) `, brackets: BRACES, members: entriesOf(value) };
  const object = value as Record<string, unknown>;
  if (isBuiltIn(object.toString) && object.toString !== Object.prototype.toString) return viewPrintable(object, type);
  return { type, text: type === "Object" ? "" : `${type} `, brackets: BRACES, members: propertiesOf(object) };
}
