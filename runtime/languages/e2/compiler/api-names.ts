/** How E2 spells the names of a game's API, which may be any JavaScript identifiers. */
import { KEYWORDS } from "../syntax/lexer";

/** Drops leading underscores. A name that then begins with no letter gets an `x` in front. */
const fromLetter = (name: string): string => name.replace(/^_+/, "").replace(/^(?![A-Za-z])/, "x");

/** `GetPos` becomes `getPos`, `NPC` becomes `npc`, and `NPCGuard` becomes `npcGuard`. */
export const identifierFor = (name: string): string =>
  fromLetter(name).replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase());

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/**
 * Gives each name a distinct spelling. A name that needs no change has the first claim. A spelling that is taken or
 * reserved gets underscores at its end.
 */
function spellAll(names: string[], spell: (name: string) => string, reserved: Iterable<string>): Map<string, string> {
  const taken = new Set(reserved);
  const unchanged = new Set(names.filter((name) => spell(name) === name && !taken.has(name)));
  return new Map(
    names.map((name) => {
      if (unchanged.has(name)) return [name, name];
      let spelling = spell(name);
      while (taken.has(spelling) || unchanged.has(spelling)) spelling += "_";
      taken.add(spelling);
      return [name, spelling];
    }),
  );
}

/** The spelling of each key as a function, a type or an event. */
export const identifiersFor = (named: object, reserved: readonly string[] = []): Map<string, string> =>
  spellAll(Object.keys(named), identifierFor, [...KEYWORDS, ...reserved]);

/** The spelling of each key as a variable. */
export const variablesFor = (named: object): string[] => [
  ...spellAll(Object.keys(named), (name) => capitalised(fromLetter(name)), []).values(),
];
