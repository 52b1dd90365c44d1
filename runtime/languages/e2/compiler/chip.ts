/**
 * Generates the code around the script's body: its globals, its ports, its persisted values and the call that starts
 * it.
 */

import { isHandleType } from "../../../protocol/e2-types";
import { Limit } from "../../../protocol/index";
import { type Directives, VARIABLE_DIRECTIVES } from "../syntax/directives";
import type { Location } from "../syntax/location";
import { portsCode } from "./ports";
import type { CompilationUnit } from "./unit";
import { literal } from "./value";

const directivesOf = (unit: CompilationUnit): Directives[] =>
  Array.from(unit.files.values(), ({ directives }) => directives);

export function declareDirectives(unit: CompilationUnit): void {
  for (const list of VARIABLE_DIRECTIVES) {
    for (const { name, type: typeName, at } of directivesOf(unit).flatMap((each) => [...each[list].values()])) {
      const type = unit.resolveType(typeName, at);
      if (list !== "persist" && isHandleType(type))
        unit.error(at, `A port cannot carry a handle of the type ${typeName}. Send the handle's id() as a string`);
      // As in the game, a port's type takes precedence over the type in `@persist`.
      if (list === "persist" && unit.isPort(name)) continue;
      if (unit.expectType(type, unit.globals.find(name)?.type ?? type, `To match its other declaration, ${name}`, at))
        unit.declare(unit.globals, { name, type, at });
    }
  }
}

/** The key of an event's blocks. The prefix keeps the library from firing a game's event that has one of E2's names. */
const eventKey = (unit: CompilationUnit, name: string): string =>
  unit.library.api.events.has(name) ? literal(`api ${name}`) : name;

function subscribeCode(unit: CompilationUnit): string {
  const calls = Array.from(unit.handlers.keys(), (name) => {
    const { subscriber, api } = unit.library.events.get(name) ?? {};
    if (!api) return subscriber ? `${unit.use(subscriber)}();` : "";
    const args = [literal(api.name), eventKey(unit, name), unit.apiLiteral(api.fields)];
    const marker = unit.locationMarker(unit.eventLocations.get(name) as Location);
    return `${marker}${unit.use("subscribeToApiEvent")}(${args});\n`;
  });
  return [...new Set(calls)].join("");
}

/** The call that starts a pasted chip. Its argument has the type and a setter of each global, and of each `$` value. */
function pasteCode(unit: CompilationUnit): string {
  const setters = unit.allGlobals.flatMap(({ name, code, type }) => {
    const setter = (key: string, variable: string): string =>
      `${literal(key)}:[${literal(type)},$value=>{${variable}=$value}]`;
    return unit.deltas.has(name) ? [setter(name, code), setter(`$${name}`, `${code}$old`)] : setter(name, code);
  });
  return `${unit.use("beginPasted")}({${setters}})`;
}

/** Makes the variables survive a reload. */
function persistCode(unit: CompilationUnit, globals: CompilationUnit["allGlobals"]): string {
  const kept = globals.filter(({ type }) => type !== "function");
  if (kept.length === 0) return "";
  // The key includes the type, so that a reload cannot confuse two types that have the same representation.
  const keys = kept.map(({ name, type }) => (type === "number" ? name : `${name}:${type}`));
  const list = `[${kept.map(({ code }) => code)}]`;
  return `${list}=${unit.use("persistVariables")}(${literal(keys)},()=>${list});`;
}

/** `trigger` is the `@trigger` of the entry file. */
export function chipCode(
  unit: CompilationUnit,
  main: string,
  trigger: Directives["trigger"] = "all",
  isPasted = false,
): string {
  const declaredIn = (list: (typeof VARIABLE_DIRECTIVES)[number]): CompilationUnit["allGlobals"] => {
    const names = new Set(directivesOf(unit).flatMap((each) => [...each[list].keys()]));
    return unit.allGlobals.filter(({ name }) => names.delete(name));
  };
  const [inputs, outputs, persisted] = VARIABLE_DIRECTIVES.map(declaredIn);
  const persistent = new Set([...outputs, ...persisted]);
  const defaultValue = (type: string): string =>
    type === "number" ? "0" : `${unit.use("defaultValue")}(${literal(type)})`;

  const variables = unit.allGlobals.flatMap(({ name, code, type }) =>
    (unit.deltas.has(name) ? [code, `${code}$old`] : [code]).map((each) => `let ${each}=${defaultValue(type)};`),
  );
  const ports = portsCode(unit, inputs, outputs, trigger);
  const isInput = new Set(inputs);
  const resetCode = (globals: CompilationUnit["allGlobals"]): string =>
    globals.map(({ code, type }) => `${code}=${defaultValue(type)};`).join("");
  const others = unit.allGlobals.filter((each) => !isInput.has(each));
  const resetTransient = resetCode(others.filter((each) => !unit.strict && !persistent.has(each)));
  const previousValues = others.flatMap((each) =>
    unit.deltas.has(each.name) ? { ...each, code: `${each.code}$old` } : [],
  );
  const resetAll = unit.used.has("resetChip") ? resetCode([...others, ...previousValues]) : "";
  const events = Array.from(unit.handlers, ([name, byFile]) => `${eventKey(unit, name)}:[${[...byFile.values()]}]`);
  const tooManyPorts = `A chip has ${Limit.Ports} ports, with names of up to 64 characters. These are only variables:`;
  const plainNames = ports.plainVariables.map(({ name }) => name).join(" ");
  const warning = plainNames && `${unit.use("warnOnce")}(${literal(`${tooManyPorts} ${plainNames}`)});`;
  const name = literal(directivesOf(unit).at(-1)?.name ?? "");
  const subscribe = subscribeCode(unit);
  // These are the members of `Script` in library/core/run.ts.
  const fields = [
    `name:${unit.use("encodeUtf8")}(${name})`,
    `strict:${unit.strict}`,
    `inputs:[${ports.inputs}]`,
    `outputs:[${ports.outputs}]`,
    `events:{${events}}`,
    `resetTransient(){${resetTransient}}`,
    ...(resetAll ? [`resetAll(){${resetAll}}`] : []),
    ...(subscribe ? [`subscribe(){${subscribe}}`] : []),
    ...(isPasted ? [`begin(){${pasteCode(unit)}}`] : []),
    `main()${main}`,
  ];
  return `\n${variables.join("")}\n${persistCode(unit, [...persistent])}${warning}\n${unit.use("startChip")}({${fields}});`;
}
