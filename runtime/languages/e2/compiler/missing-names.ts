/** The messages for functions, types and events that a script uses and the library lacks. */
import { distance } from "fastest-levenshtein";
import { isHandleType } from "../../../protocol/e2-types";
import { suggest } from "../../../text/suggestions";
import { compileError, type Location } from "../syntax/location";
import { formatOverload, libraryOverloads, overloadOf } from "./signatures";
import type { CompilationUnit } from "./unit";

const MAX_LISTED = 6;
const MAX_EDIT_DISTANCE = 2;

/** A fault gives a hint for only the first few names, since each hint searches the whole library. */
const MAX_HINTS = 5;
const NAME_FUEL = 20;

/** A hint for a call that matches no overload: the function's overloads, or else the most similar name. */
function callHint(name: string, receiverWord: string | undefined, { library, functions }: CompilationUnit): string {
  const { api } = library;
  const receiver = receiverWord && api.typeNamed(receiverWord);
  const own = (functions.get(name) ?? []).filter((each) => each.receiver === receiver);
  const overloads = [
    ...own.map(({ parameters, returns }) => ({
      name,
      receiver: receiverWord,
      parameters: parameters.map((type) => ({ type: api.spell(type) })),
      returns: returns && api.spell(returns),
    })),
    ...libraryOverloads(library, name, receiver),
  ].map(formatOverload);
  if (overloads.length === 1 && library.hasApi) return `Its signature is ${overloads[0]}.`;
  if (overloads.length)
    return `Its overloads are ${overloads.slice(0, MAX_LISTED).join("; ")}${overloads.length > MAX_LISTED ? "; …" : "."}`;
  const isCallable = (each: string): boolean =>
    /^[a-z]\w*$/.test(each) &&
    [...library.lookup(each, [receiver]), ...(functions.get(each) ?? [])].some((found) => found.receiver === receiver);
  if (receiver && isHandleType(receiver))
    return suggest(name, [...new Set([...api.names, ...functions.keys()])].filter(isCallable));
  const method = api.lookup(name).find((each) => each.api && each.receiver);
  if (method) return `It has the method ${formatOverload(overloadOf(library, [method]))}.`;
  // The library has so many names that a distant match is a coincidence.
  const isNear = (each: string): boolean =>
    Math.abs(each.length - name.length) <= MAX_EDIT_DISTANCE &&
    distance(each.toLowerCase(), name.toLowerCase()) <= MAX_EDIT_DISTANCE;
  const near = [...library.names, ...functions.keys()].filter(isNear).filter(isCallable);
  const ofTheGame = receiver ? [] : near.filter((each) => api.hides(each));
  return near.length ? suggest(name, ofTheGame.length ? ofTheGame : near) : "";
}

/** `description` is a key of `unit.missing`. */
export function hintFor(description: string, unit: CompilationUnit): string {
  const { library } = unit;
  const [, receiver, name] = /^(?:(\w+):)?(\w+)\(/.exec(description) ?? [];
  if (name) return name === "foreach" ? "" : callHint(name, receiver, unit);
  if (!library.hasApi) return "";
  const [, event, type] = /^event (\w+)|^the type "(\w+)/.exec(description) ?? [];
  if (type)
    return suggest(
      type,
      library.types.map((each) => library.api.spell(each)),
    );
  if (!event) return "";
  const ownEvents = [...library.events.keys()].filter((each) => distance(each, event) <= MAX_EDIT_DISTANCE);
  const events = new Set([...library.api.events.keys(), ...ownEvents]);
  return events.size ? suggest(event, events) : "";
}

export const missingNameMessage = (description: string, { library }: CompilationUnit): string =>
  `${library.hasApi ? "This game" : "Tickchip"} does not have ${description}.`;

/** Reports all missing names in one error. With a game's API, the first few come with hints. */
export function failIfMissing(unit: CompilationUnit, entry: string): void {
  const { library, functions } = unit;
  const missing = Array.from(unit.missing, ([description, at]) => ({ description, at }));
  if (missing.length === 0) return;
  const place = ({ file, line }: Location): string => `${file === entry ? "line " : `${file}:`}${line}`;
  const list = (names: typeof missing): string =>
    names.map(({ description, at }) => `${description} (${place(at)})`).join("; ");
  if (!library.hasApi) compileError(missing[0].at, `Tickchip does not have: ${list(missing)}`);
  const hinted = missing.slice(0, MAX_HINTS).map(({ description, at }, i) => {
    unit.charge(([...library.names].length + functions.size) * NAME_FUEL);
    return `${i ? `At ${place(at)}: ` : ""}${missingNameMessage(description, unit)} ${hintFor(description, unit)}`.trim();
  });
  const rest = missing.length > MAX_HINTS ? ` Also missing: ${list(missing.slice(MAX_HINTS))}` : "";
  compileError(missing[0].at, hinted.join(" ") + rest);
}
