import type { ApiType } from "./api-schema";

/** E2's types, and the type ids that `#ifdef` and messages use. E2's compiler and its library share this table. */
export const TYPE_IDS = {
  number: "n",
  string: "s",
  vector: "v",
  angle: "a",
  quaternion: "q",
  vector2: "xv2",
  vector4: "xv4",
  complex: "c",
  matrix2: "xm2",
  matrix: "m",
  matrix4: "xm4",
  array: "r",
  table: "t",
  function: "f",
  entity: "e",
  ranger: "xrd",
  wirelink: "xwl",
  collision: "xcd",
  effect: "xef",
  bone: "b",
  gtable: "xgt",
  damage: "xdm",
  usercmd: "xuc",
  movedata: "xmv",
  egpobject: "xeo",
} as const;

/** A handle type has the name that the game's API gives it. Only those names begin with a capital letter. */
export type HandleTypeName = Capitalize<string>;

export type E2Type = keyof typeof TYPE_IDS | HandleTypeName;

export function isHandleType(type: string): type is HandleTypeName {
  return type[0] >= "A" && type[0] <= "Z";
}

/** The brackets keep a handle type's id apart from its neighbours where ids are concatenated. */
export function typeIdOf(type: E2Type): string {
  return (TYPE_IDS as Partial<Record<E2Type, string>>)[type] ?? `<${type}>`;
}

/** The E2 type of a value of a game's API. An array cannot hold arrays or tables, so a list of those is a table. */
export function e2TypeOf(type: ApiType): E2Type {
  if (typeof type !== "string") return Array.isArray(type) && typeof type[0] === "string" ? "array" : "table";
  if (type.endsWith("?")) return type.slice(0, -1) as E2Type;
  return type === "boolean" ? "number" : type === "body" ? "entity" : (type as E2Type);
}
