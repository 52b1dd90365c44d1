/** The code around a script's own: its globals, its ports, what it persists, and the call that starts it. */

import { Limit } from "../../../protocol/index";
import { type Directives, LISTS } from "../syntax/directives";
import { EVENTS } from "./events";
import { portsCode } from "./ports";
import type { Unit } from "./unit";
import { expectType, literal } from "./value";

const directivesOf = (unit: Unit): Directives[] => Array.from(unit.files.values(), ({ directives }) => directives);

const isPort = (unit: Unit, name: string): boolean =>
  directivesOf(unit).some(({ inputs, outputs }) => inputs.has(name) || outputs.has(name));

export function declareDirectives(unit: Unit): void {
  for (const list of LISTS) {
    for (const { name, type: word, at } of directivesOf(unit).flatMap((each) => [...each[list].values()])) {
      const type = unit.typeNamed(word, at);
      // As in the game, a port's type wins over that in `@persist`.
      if (list === "persist" && isPort(unit, name)) continue;
      expectType(type, unit.globals.find(name)?.type ?? type, `As it is declared elsewhere, ${name}`, at);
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
  const blank = (type: string): string => (type === "number" ? "0" : `${unit.use("defaultValue")}(${literal(type)})`);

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
  const { inlets, outlets, unported } = portsCode(unit, inputs, outputs, trigger);
  const isInput = new Set(inputs);
  const clearing = (some: Unit["allGlobals"]): string =>
    some.map(({ code, type }) => `${code}=${blank(type)};`).join("");
  const others = unit.allGlobals.filter((each) => !isInput.has(each));
  const resets = clearing(others.filter((each) => !unit.strict && !lasting.has(each)));
  const olds = others.flatMap((each) => (unit.deltas.has(each.name) ? { ...each, code: `${each.code}$old` } : []));
  const wipes = unit.used.has("resetChip") ? clearing([...others, ...olds]) : "";
  const events = Array.from(unit.handlers, ([name, byFile]) => `${name}:[${[...byFile.values()]}]`);
  const followers = new Set([...unit.handlers.keys()].flatMap((name) => EVENTS.get(name)?.follower ?? []));
  const listens = Array.from(followers, (piece) => `${unit.use(piece)}();`).join("");
  const excess = `A chip has ${Limit.Ports} ports, with names of up to 64 characters. These are only variables:`;
  const warning = unported.length
    ? `${unit.use("warnOnce")}(${literal(`${excess} ${unported.map(({ name }) => name).join(" ")}`)});`
    : "";
  const name = literal(directivesOf(unit).at(-1)?.name ?? "");
  const parts = [
    `name:${unit.use("encodeUtf8")}(${name}),strict:${unit.strict},inputs:[${inlets}],outputs:[${outlets}]`,
    `events:{${events}},resetTransient(){${resets}},resetAll(){${wipes}},subscribe(){${listens}},main()${main}`,
  ];
  return `\n${variables.join("")}\npersist({${kept}});${warning}\n${unit.use("startChip")}({${parts}});`;
}
