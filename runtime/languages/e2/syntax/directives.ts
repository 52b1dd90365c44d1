/** Parses directives: the lines that begin with `@`. */
import { quote, suggest } from "../../../text/suggestions";
import { canonicalTypeName, type TypedName } from "./ast";
import type { ErrorHandler, Location } from "./location";

export const VARIABLE_DIRECTIVES = ["inputs", "outputs", "persist"] as const;

/** The help text of each directive. */
export const DIRECTIVES: ReadonlyMap<string, string> = new Map([
  ["inputs", "The chip's input ports, as in `@inputs Height [From To]:vector`. A port without a type is a number."],
  ["outputs", "The chip's output ports. They keep their values between runs."],
  ["persist", "Variables that keep their values between runs."],
  ["name", "The script's name."],
  [
    "model",
    "The chip's model in the game. Tickchip ignores it. If the chip is the vehicle's body, give its carrier the `entityClass` \"gmod_wire_expression2\".",
  ],
  ["trigger", "The inputs whose change runs the script: `all`, which is the default, `none`, or their names."],
  [
    "strict",
    "Makes an invalid operation raise an error instead of returning a default value, and keeps every global between runs.",
  ],
  ["autoupdate", "Tickchip accepts this directive and ignores it."],
]);

/** Matches `Name` or `[Name Other]`, with an optional `:type`. The last alternative matches any malformed group. */
const GROUP = /(?:\[([^[\]]*)\]|([^\s:[]+))(?::(\S*))?(?=\s|$)|\S+/g;

/** A variable's name in a directive. */
export interface DirectiveVariable extends TypedName {
  readonly directive: (typeof VARIABLE_DIRECTIVES)[number] | "trigger";
  /** The type as it is written, if it is. */
  readonly typeWord?: { readonly text: string; readonly at: Location };
}

function* variablesIn(
  directive: DirectiveVariable["directive"],
  text: string,
  start: Location,
  onError: ErrorHandler,
): Iterable<DirectiveVariable> {
  for (const { 0: whole, 1: bracketed, 2: single, 3: written, index } of text.matchAll(GROUP)) {
    const locationOf = (offset: number): Location => ({ ...start, column: start.column + index + offset });
    const [names, type] = [bracketed ?? single, written ?? "number"];
    const typeWord = written ? { text: written, at: locationOf(whole.length - written.length) } : undefined;
    if (names === undefined) onError(locationOf(0), `${quote(whole)} is not of the form Name:type or [A B]:type`);
    else if (!/^[a-z]\w*$/.test(type))
      onError(locationOf(0), `A type name must be a word that begins with a lower-case letter, not ${quote(type)}`);
    else
      for (const { 0: name, index: offset } of names.matchAll(/[^\s,]+/g)) {
        const at = locationOf(offset + (single ? 0 : 1));
        if (/^[A-Z]\w*$/.test(name)) yield { name, type: canonicalTypeName(type), at, directive, typeWord };
        else
          onError(at, `A variable name must be a capital letter followed by letters, digits or _, not ${quote(name)}`);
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
  /** Every variable name in the directives, including repeated ones. */
  readonly variables: DirectiveVariable[] = [];
  /** Each `@autoupdate` that has text after it. */
  readonly ignoredArguments: Location[] = [];
  readonly #onError: ErrorHandler;

  constructor(onError: ErrorHandler) {
    this.#onError = onError;
  }

  parseLine(line: string, at: Location): void {
    const [word] = line.slice(1).split(/\s/, 1);
    const rest = line.slice(1 + word.length);
    const restAt = { ...at, column: word.length + 2 };
    const list = VARIABLE_DIRECTIVES.find((each) => each === word);
    if (list) this.#declare(this[list], variablesIn(list, rest, restAt, this.#onError));
    else if (word === "name" || word === "model") {
      if (this[word] !== undefined) this.#onError(at, `There is already a @${word}`);
      this[word] = rest.trim();
    } else if (word === "trigger") this.#setTrigger(rest, restAt);
    else if (word === "strict") this.strict = true;
    else if (word !== "autoupdate")
      this.#onError(at, `There is no directive ${quote(word)}. ${suggest(word, DIRECTIVES.keys())}`);
    else if (rest.trim()) this.ignoredArguments.push(at);
  }

  #declare(list: Map<string, TypedName>, variables: Iterable<DirectiveVariable>): void {
    for (const variable of variables) {
      this.variables.push(variable);
      const earlier = list.get(variable.name) ?? variable;
      if (earlier.type !== variable.type)
        this.#onError(variable.at, `${variable.name} has the type ${earlier.type}, from line ${earlier.at.line}`);
      list.set(variable.name, earlier);
    }
  }

  #setTrigger(text: string, at: Location): void {
    const word = text.trim();
    if (word === "") return;
    const trigger = word === "all" || word === "none" ? word : (this.trigger ?? new Set<string>());
    if (typeof trigger !== "string")
      for (const variable of variablesIn("trigger", text, at, this.#onError)) {
        this.variables.push(variable);
        trigger.add(variable.name);
      }
    else if (this.trigger) this.#onError(at, "This @trigger conflicts with an earlier one");
    this.trigger = trigger;
  }
}
