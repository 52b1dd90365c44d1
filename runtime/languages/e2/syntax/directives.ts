/** The lines that begin with `@`. */
import { quote, suggest } from "../../../text/suggestions";
import { type Place, refuse } from "./location";
import { type Declared, typeNamed } from "./tree";

export const LISTS = ["inputs", "outputs", "persist"] as const;

/** Each directive, with its help. */
export const DIRECTIVES: ReadonlyMap<string, string> = new Map([
  ["inputs", "The chip's input ports, as in `@inputs Height [From To]:vector`. Without a type, it is a number."],
  ["outputs", "The chip's output ports. They keep their values between runs."],
  ["persist", "Variables that keep their values between runs."],
  ["name", "The script's name."],
  ["model", "The chip's model in the game. Here a chip has none."],
  ["trigger", "The inputs whose change runs the script: `all`, which is the default, `none`, or their names."],
  ["strict", "Raises errors where there would be default values, and keeps every global between runs."],
  ["autoupdate", "It does nothing here."],
]);

/** `Name`, or `[Name Other]`, with or without `:type`; or else whatever stands there instead. */
const GROUP = /(?:\[([^[\]]*)\]|([^\s:[]+))(?::(\S*))?(?=\s|$)|\S+/g;

function* variablesIn(text: string, start: Place): Iterable<Declared> {
  for (const { 0: whole, 1: several, 2: one, 3: type = "number", index } of text.matchAll(GROUP)) {
    const placeOf = (offset: number): Place => ({ ...start, column: start.column + index + offset });
    const names = several ?? one ?? refuse(placeOf(0), `${quote(whole)} is not of the form Name:type or [A B]:type`);
    if (!/^[a-z][a-z\d]*$/.test(type)) refuse(placeOf(0), `A type is a word in small letters, not ${quote(type)}`);
    for (const { 0: name, index: offset } of names.matchAll(/[^\s,]+/g)) {
      const at = placeOf(offset + (one ? 0 : 1));
      if (!/^[A-Z]\w*$/.test(name))
        refuse(at, `A variable's name is a capital and then letters, digits or _, not ${quote(name)}`);
      yield { name, type: typeNamed(type), at };
    }
  }
}

/** Those of one file. */
export class Directives {
  name: string | undefined;
  model: string | undefined;
  strict = false;
  /** The inputs whose change runs the script. Undefined if the file does not say. */
  trigger: "all" | "none" | Set<string> | undefined;
  readonly inputs = new Map<string, Declared>();
  readonly outputs = new Map<string, Declared>();
  readonly persist = new Map<string, Declared>();

  take(line: string, at: Place): void {
    const [word] = line.slice(1).split(/\s/, 1);
    const rest = line.slice(1 + word.length);
    const restAt = { ...at, column: word.length + 2 };
    const list = LISTS.find((each) => each === word);
    if (list) this.#declare(this[list], variablesIn(rest, restAt));
    else if (word === "name" || word === "model") {
      if (this[word] !== undefined) refuse(at, `There is already a @${word}`);
      this[word] = rest.trim();
    } else if (word === "trigger") this.#setTrigger(rest, restAt);
    else if (word === "strict") this.strict = true;
    else if (word !== "autoupdate")
      refuse(at, `There is no directive ${quote(word)}. ${suggest(word, DIRECTIVES.keys())}`);
  }

  #declare(list: Map<string, Declared>, variables: Iterable<Declared>): void {
    for (const variable of variables) {
      const earlier = list.get(variable.name) ?? variable;
      if (earlier.type !== variable.type)
        refuse(variable.at, `${variable.name} has the type ${earlier.type}, from line ${earlier.at.line}`);
      list.set(variable.name, earlier);
    }
  }

  #setTrigger(text: string, at: Place): void {
    const word = text.trim();
    if (word === "") return;
    const chosen = word === "all" || word === "none" ? word : (this.trigger ?? new Set<string>());
    if (typeof chosen !== "string") for (const { name } of variablesIn(text, at)) chosen.add(name);
    else if (this.trigger) refuse(at, "An earlier @trigger has settled this");
    this.trigger = chosen;
  }
}
