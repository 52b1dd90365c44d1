/** The code around a script's own: its globals, its ports, what it persists, and the call that starts it. */

import { type Directives, LISTS } from "../syntax/directives";
import { refuse } from "../syntax/place";
import type { Unit } from "./unit";
import { expectType, literal } from "./value";

const PORT_TYPES = ["number", "string", "vector", "angle", "entity", "unknown"];

const directivesOf = (unit: Unit): Directives[] => Array.from(unit.files.values(), ({ directives }) => directives);

export function declareDirectives(unit: Unit): void {
  for (const list of LISTS) {
    for (const { name, type: word, at } of directivesOf(unit).flatMap((each) => [...each[list].values()])) {
      const type = unit.typeNamed(word, at);
      expectType(type, unit.globals.find(name)?.type ?? type, `As it is declared elsewhere, ${name}`, at);
      if (list !== "persist" && !PORT_TYPES.includes(type)) unit.lack(`a port of the type ${type}`, at);
      if (list === "outputs" && directivesOf(unit).some(({ inputs }) => inputs.has(name)))
        refuse(at, `${name} is an input too, and a chip's ports need names of their own`);
      unit.declare(unit.globals, { name, type });
    }
  }
}

/** `trigger` is the main file's. */
export function chipCode(unit: Unit, main: string, trigger: Directives["trigger"] = "all"): string {
  const listed = (list: (typeof LISTS)[number]): Unit["allGlobals"] => {
    const names = new Set(directivesOf(unit).flatMap((each) => [...each[list].keys()]));
    return unit.allGlobals.filter(({ name }) => names.delete(name));
  };
  const [inputs, outputs, persisted] = LISTS.map(listed);
  const lasting = new Set([...outputs, ...persisted]);
  const blank = (type: string): string => (type === "number" ? "0" : `${unit.use("defaultOf")}(${literal(type)})`);

  const variables = unit.allGlobals.flatMap(({ name, code, type }) =>
    (unit.deltas.has(name) ? [code, `${code}$old`] : [code]).map((each) => `let ${each}=${blank(type)};`),
  );
  // Types that are held alike must not be taken for each other after a reload.
  const kept = [...lasting]
    .filter(({ type }) => type !== "function")
    .map(({ name, code, type }) => {
      const key = literal(type === "number" ? name : `${name}:${type}`);
      return `get ${key}(){return ${code}},set ${key}($value){${code}=$value}`;
    });
  const isInput = new Set(inputs);
  const resets = unit.allGlobals.flatMap((each) =>
    unit.strict || lasting.has(each) || isInput.has(each) ? [] : `${each.code}=${blank(each.type)};`,
  );
  const inlets = inputs.map((each) => {
    const triggers = trigger === "all" || (trigger !== "none" && trigger.has(each.name));
    const setters = `change($value){${unit.assignment(each.name, each, "$value")}},restore($value){${each.code}=$value}`;
    return `{name:${literal(each.name)},blank:${blank(each.type)},triggers:${triggers},${setters}}`;
  });
  const outlets = outputs.map(
    ({ name, type, code }) => `{name:${literal(name)},blank:${blank(type)},read:()=>${code}}`,
  );
  const events = Array.from(unit.handlers, ([name, byFile]) => `${name}:[${[...byFile.values()]}]`);
  const parts = `strict:${unit.strict},inlets:[${inlets}],outlets:[${outlets}],events:{${events}},forget(){${resets.join("")}}`;
  return `\n${variables.join("")}\npersist({${kept}});\n${unit.use("startChip")}({${parts},main()${main}});`;
}
