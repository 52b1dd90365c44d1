/** Parses directives: the lines that begin with `@`. */
import { quote, suggest } from "../../../text/suggestions";
import { canonicalTypeName, type TypedName } from "./ast";
import { compileError, type Location } from "./location";

export const VARIABLE_DIRECTIVES = ["inputs", "outputs", "persist"] as const;

/** The help text of each directive. */
export const DIRECTIVES: ReadonlyMap<string, string> = new Map([
  ["inputs", "The chip's input ports, as in `@inputs Height [From To]:vector`. A port without a type is a number."],
  ["outputs", "The chip's output ports. They keep their values between runs."],
  ["persist", "Variables that keep their values between runs."],
  ["name", "The script's name."],
  ["model", "The chip's model in the game. Tickchip ignores it."],
  ["trigger", "The inputs whose change runs the script: `all`, which is the default, `none`, or their names."],
  [
    "strict",
    "Makes an invalid operation raise an error instead of returning a default value, and keeps every global between runs.",
  ],
  ["autoupdate", "Tickchip accepts this directive and ignores it."],
]);

/** Matches `Name` or `[Name Other]`, with an optional `:type`. The last alternative matches any malformed group. */
const GROUP = /(?:\[([^[\]]*)\]|([^\s:[]+))(?::(\S*))?(?=\s|$)|\S+/g;

function* variablesIn(text: string, start: Location): Iterable<TypedName> {
  for (const { 0: whole, 1: bracketed, 2: single, 3: type = "number", index } of text.matchAll(GROUP)) {
    const locationOf = (offset: number): Location => ({ ...start, column: start.column + index + offset });
    const names =
      bracketed ?? single ?? compileError(locationOf(0), `${quote(whole)} is not of the form Name:type or [A B]:type`);
    if (!/^[a-z]\w*$/.test(type))
      compileError(
        locationOf(0),
        `A type name must be a word that begins with a lower-case letter, not ${quote(type)}`,
      );
    for (const { 0: name, index: offset } of names.matchAll(/[^\s,]+/g)) {
      const at = locationOf(offset + (single ? 0 : 1));
      if (!/^[A-Z]\w*$/.test(name))
        compileError(
          at,
          `A variable name must be a capital letter followed by letters, digits or _, not ${quote(name)}`,
        );
      yield { name, type: canonicalTypeName(type), at };
    }
  }
}

/** The directives of one file. */
export class Directives {
  name: string | undefined;
  model: string | undefined;
  strict = false;
  /** The inputs whose change runs the script. Undefined if the file has no `@trigger`. */
  trigger: "all" | "none" | Set<string> | undefined;
  readonly inputs = new Map<string, TypedName>();
  readonly outputs = new Map<string, TypedName>();
  readonly persist = new Map<string, TypedName>();

  parseLine(line: string, at: Location): void {
    const [word] = line.slice(1).split(/\s/, 1);
    const rest = line.slice(1 + word.length);
    const restAt = { ...at, column: word.length + 2 };
    const list = VARIABLE_DIRECTIVES.find((each) => each === word);
    if (list) this.#declare(this[list], variablesIn(rest, restAt));
    else if (word === "name" || word === "model") {
      if (this[word] !== undefined) compileError(at, `There is already a @${word}`);
      this[word] = rest.trim();
    } else if (word === "trigger") this.#setTrigger(rest, restAt);
    else if (word === "strict") this.strict = true;
    else if (word !== "autoupdate")
      compileError(at, `There is no directive ${quote(word)}. ${suggest(word, DIRECTIVES.keys())}`);
  }

  #declare(list: Map<string, TypedName>, variables: Iterable<TypedName>): void {
    for (const variable of variables) {
      const earlier = list.get(variable.name) ?? variable;
      if (earlier.type !== variable.type)
        compileError(variable.at, `${variable.name} has the type ${earlier.type}, from line ${earlier.at.line}`);
      list.set(variable.name, earlier);
    }
  }

  #setTrigger(text: string, at: Location): void {
    const word = text.trim();
    if (word === "") return;
    const trigger = word === "all" || word === "none" ? word : (this.trigger ?? new Set<string>());
    if (typeof trigger !== "string") for (const { name } of variablesIn(text, at)) trigger.add(name);
    else if (this.trigger) compileError(at, "This @trigger conflicts with an earlier one");
    this.trigger = trigger;
  }
}
