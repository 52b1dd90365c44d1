/** Every action of a gate. The manual and the Build panel list them in this order. */
import type { Action, Family } from "./action/action";
import { ANGLE } from "./families/angle";
import { ARITHMETIC } from "./families/arithmetic";
import { ARRAY } from "./families/array";
import { BITWISE } from "./families/bitwise";
import { COMPARISON } from "./families/comparison";
import { ENTITY } from "./families/entity";
import { FIND } from "./families/find";
import { FORCE } from "./families/force";
import { HIGH_SPEED } from "./families/high-speed";
import { LOGIC } from "./families/logic";
import { MEMORY } from "./families/memory";
import { PLAYER } from "./families/player";
import { RANGER } from "./families/ranger";
import { SELECTION } from "./families/selection";
import { SERVER } from "./families/server";
import { STRING } from "./families/string";
import { TIME } from "./families/time";
import { TRIGONOMETRY } from "./families/trigonometry";
import { UNITS } from "./families/units";
import { VECTOR } from "./families/vector";

export const GATE_FAMILIES: Readonly<Record<string, Family>> = {
  Arithmetic: ARITHMETIC,
  Comparison: COMPARISON,
  Logic: LOGIC,
  Bitwise: BITWISE,
  Memory: MEMORY,
  Selection: SELECTION,
  Time: TIME,
  Trigonometry: TRIGONOMETRY,
  Vector: VECTOR,
  Angle: ANGLE,
  Entity: ENTITY,
  "Entity: forces": FORCE,
  "Entity: players": PLAYER,
  Ranger: RANGER,
  Find: FIND,
  String: STRING,
  Array: ARRAY,
  "High-speed memory": HIGH_SPEED,
  Server: SERVER,
  Units: UNITS,
};

export const GATE_ACTIONS: Readonly<Record<string, Action>> = Object.assign({}, ...Object.values(GATE_FAMILIES));
