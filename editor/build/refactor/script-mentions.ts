/**
 * Finds the string literals in a script that may name an entity of the scene. A script has no other way to name one.
 */
import { CommentStripper } from "../../../runtime/languages/e2/index";
import { stringLiteralsIn } from "../../../runtime/languages/typescript/index";
import { matchesPattern, splice } from "../../../runtime/scene/index";

/** The text between a string's quotation marks, or the text between two substitutions of a template literal. */
interface Literal {
  readonly offset: number;
  readonly value: string;
}

function e2Literals(code: string): Literal[] {
  const stripper = new CommentStripper();
  const lines = code.split("\n").map((line) => {
    const isDirective = !stripper.inString && line.startsWith("@");
    const stripped = stripper.strip(line).code;
    return (isDirective ? "" : stripped).padEnd(line.length);
  });
  return Array.from(lines.join("\n").matchAll(/"((?:\\[\s\S]|[^"\\])*)"/g), (match) => ({
    offset: match.index + 1,
    value: match[1],
  }));
}

/**
 * Each pattern matches the code just before a string. After `lookup` the string names an entity. After `other` it names
 * something else, such as a port or a file.
 */
const CALLS = {
  module: {
    lookup: /(?<![\w$.])(?:(?:body|player|seat|joint|findByName)\(|mixer\(\s*\[(?:\s*["']\w+["'],)*)\s*.$/,
    other: /(?<![\w$.])(?:(?:input|output|param|persist|pid|lowPass|rateLimiter|mark|unmark|print)\(|from|import)\s*.$/,
  },
  e2: {
    lookup: /\b(?:findByName|findPlayerByName|joint)\(\s*"$/,
    other: /(?:\b(?:print|timer|clk|stoptimer|setName)\(|#include)\s*"$/,
  },
};

const E2_SUBSTRING_SEARCH = /\bfind(?:ClipTo|ClipFrom|PlayerBy)Name\(\s*"$/;

export interface ScriptMention extends Literal {
  readonly line: number;
  /** The entity's name, if the string certainly looks the entity up. Absent if the string only may refer to it. */
  readonly name?: string;
}

/** `names` maps each old name to the new one, or to undefined for an entity that is removed. */
export function mentionsInScript(
  code: string,
  isE2: boolean,
  names: ReadonlyMap<string, string | undefined>,
): ScriptMention[] {
  const calls = CALLS[isE2 ? "e2" : "module"];
  // E2's searches ignore case.
  const foldCase = (text: string): string => (isE2 ? text.toLowerCase() : text);
  return [...(isE2 ? e2Literals(code) : stringLiteralsIn(code))].flatMap(({ offset, value }): ScriptMention | [] => {
    const before = code.slice(Math.max(0, offset - 400), offset);
    const after = code.slice(offset + value.length, offset + value.length + 80);
    if (value === "" || calls.other.test(before)) return [];
    const text = foldCase(value);
    const isPrefix = /^(\$\{|.\s*\+)/.test(after);
    const matches = (name: string): boolean => {
      if (text.includes("*")) return matchesPattern(foldCase(name), text);
      if (isPrefix) return foldCase(name).startsWith(text);
      return isE2 && E2_SUBSTRING_SEARCH.test(before) ? foldCase(name).includes(text) : foldCase(name) === text;
    };
    const [name] =
      [...names].find(([from, to]) =>
        foldCase(from) === text || to === undefined ? matches(from) && text !== "*" : matches(from) !== matches(to),
      ) ?? [];
    if (name === undefined) return [];
    const isCertain = foldCase(name) === text && calls.lookup.test(before) && /^.\s*[,)\]]/.test(after);
    return { offset, value, line: code.slice(0, offset).split("\n").length, ...(isCertain && { name }) };
  });
}

/** Puts the new name in each string that certainly looks up a renamed entity. */
export const withNewNames = (
  code: string,
  mentions: readonly ScriptMention[],
  names: ReadonlyMap<string, string | undefined>,
): string =>
  mentions.reduceRight((result, { offset, value, name }) => {
    const to = name && names.get(name);
    return to ? splice(result, offset, offset + value.length, to) : result;
  }, code);
