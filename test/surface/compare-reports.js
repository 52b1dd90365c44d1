// Finds what a released report has and the current one lacks. Additions and widenings are allowed.
import { lostDeclarations } from "./compare-types";

const linesOf = (report) => report.trimEnd().split("\n");

/** Makes a comparison from `factsOf`, which splits a report into facts that no later addition changes. */
const lostFacts = (factsOf) => (released, current) => {
  const kept = new Set(factsOf(current));
  return [...new Set(factsOf(released))].filter((fact) => !kept.has(fact)).map((fact) => `${fact} is gone`);
};

/** A function that returned nothing may start to return a value. */
const e2Facts = (report) => linesOf(report).flatMap((line) => [line.replace(/\) \w+$/, ")"), line]);

/** Each value of an enumeration is one fact, and a key's default is another. */
const sceneFacts = (report) =>
  linesOf(report).flatMap((line) => {
    const [, key, types, preset] = /^(.*?)(?:: (.*?))?( = .*)?$/.exec(line);
    return [...(types?.split("|") ?? []).map((type) => `${key}: ${type}`), ...(preset ? [key + preset] : [])];
  });

/** `<name>` is a required value and `[name]` an optional one. The name itself is free to change. */
function commandFacts(report) {
  let command;
  return linesOf(report).flatMap((line) => {
    if (line.startsWith(" ")) {
      const value = /[<[]/.test(line) ? " VALUE" : "";
      return line.match(/(?<= )--?\w[\w-]*/g).map((flag) => `${command} ${flag}${value}`);
    }
    command = line.split(" ", 2).join(" ");
    const operands = line.replace("[options]", "").match(/[<[][^ ]+/g) ?? [];
    const fewest = operands.filter((operand) => operand.startsWith("<")).length;
    const counts = Array.from({ length: operands.length - fewest + 1 }, (_, i) => fewest + i);
    return [...counts, ...(line.includes("...") ? ["many"] : [])].map((count) => `${command} with ${count} operands`);
  });
}

const COMPARISONS = {
  library: lostDeclarations,
  "library-chips": lostDeclarations,
  "library-rapier": lostDeclarations,
  "library-editor": lostDeclarations,
  "script-api": lostDeclarations,
  e2: lostFacts(e2Facts),
  scene: lostFacts(sceneFacts),
  signals: lostFacts(linesOf),
  routes: lostFacts(linesOf),
  commands: lostFacts(commandFacts),
};

/** Lists what is gone or narrowed in the report called `name`. */
export const losses = (name, released, current) => COMPARISONS[name](released, current);
