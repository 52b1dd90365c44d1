/** Where a script names a thing of the scene. A script can only do so in a string. */
import { CommentStripper } from "../../../runtime/languages/e2/index";
import { matchesPattern, splice } from "../../../runtime/scene/index";

/** The text between a string's quotation marks, or one stretch of a template between its `${}`s. */
interface Literal {
  readonly offset: number;
  readonly value: string;
}

/** A comment, a quoted string, a regular expression where a division cannot stand, or a sign that templates nest by. */
const MODULE_TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'])(?:\\.|(?!\1)[^\\\n])*\1|(?<=[=(,:!&|?;[]\s?)\/(?:\\.|\[[^\]\n]*\]|[^/\\\n[])+\/|[`{}]/g;
const TEMPLATE_TEXT = /(?:\\[\s\S]|\$(?!\{)|[^`\\$])*/y;

function* moduleLiterals(code: string): Iterable<Literal> {
  const tokens = new RegExp(MODULE_TOKEN);
  /** For each open brace, whether it is that of a template's `${`. */
  const braces: boolean[] = [];
  for (let token = tokens.exec(code); token; token = tokens.exec(code)) {
    const [text, quote] = token;
    const offset = token.index + 1;
    if (quote) yield { offset, value: text.slice(1, -1) };
    else if (text === "{") braces.push(false);
    else if (text === "`" || (text === "}" && braces.pop())) {
      TEMPLATE_TEXT.lastIndex = offset;
      const value = TEMPLATE_TEXT.exec(code)?.[0] ?? "";
      yield { offset, value };
      const goesOn = code[offset + value.length] === "$";
      if (goesOn) braces.push(true);
      tokens.lastIndex = offset + value.length + (goesOn ? 2 : 1);
    }
  }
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

/** Each pattern fits the code just before a string: one that looks a thing up, or one that is another sort of name. */
const CALLS = {
  module: {
    lookup: /(?<![\w$.])(?:(?:body|player|findByName)\(|mixer\(\s*\[(?:\s*["']\w+["'],)*)\s*.$/,
    other: /(?<![\w$.])(?:(?:input|output|param|persist|pid|lowPass|rateLimiter|mark|unmark|print)\(|from|import)\s*.$/,
  },
  e2: {
    lookup: /\b(?:findByName|findPlayerByName)\(\s*"$/,
    other: /(?:\b(?:print|timer|clk|stoptimer|setName)\(|#include)\s*"$/,
  },
};

const E2_SUBSTRING_SEARCH = /\bfind(?:ClipTo|ClipFrom|PlayerBy)Name\(\s*"$/;

export interface ScriptMention extends Literal {
  readonly line: number;
  /** The name that the string is, if the string is certain to look that thing up. Otherwise it only may. */
  readonly name?: string;
}

/** `names` gives each old name's new one, or undefined for a thing that is removed. */
export function mentionsInScript(
  code: string,
  isE2: boolean,
  names: ReadonlyMap<string, string | undefined>,
): ScriptMention[] {
  const calls = CALLS[isE2 ? "e2" : "module"];
  // E2's searches ignore case.
  const fold = (text: string): string => (isE2 ? text.toLowerCase() : text);
  return [...(isE2 ? e2Literals(code) : moduleLiterals(code))].flatMap(({ offset, value }): ScriptMention | [] => {
    const before = code.slice(Math.max(0, offset - 400), offset);
    const after = code.slice(offset + value.length, offset + value.length + 80);
    if (value === "" || calls.other.test(before)) return [];
    const text = fold(value);
    const isPrefix = /^(\$\{|.\s*\+)/.test(after);
    const fits = (name: string): boolean => {
      if (text.includes("*")) return matchesPattern(fold(name), text);
      if (isPrefix) return fold(name).startsWith(text);
      return isE2 && E2_SUBSTRING_SEARCH.test(before) ? fold(name).includes(text) : fold(name) === text;
    };
    const [name] =
      [...names].find(([from, to]) =>
        fold(from) === text || to === undefined ? fits(from) && text !== "*" : fits(from) !== fits(to),
      ) ?? [];
    if (name === undefined) return [];
    const isCertain = fold(name) === text && calls.lookup.test(before) && /^.\s*[,)\]]/.test(after);
    return { offset, value, line: code.slice(0, offset).split("\n").length, ...(isCertain && { name }) };
  });
}

/** The script, with the new name in each string that is certain to look a renamed thing up. */
export const withNewNames = (
  code: string,
  mentions: readonly ScriptMention[],
  names: ReadonlyMap<string, string | undefined>,
): string =>
  mentions.reduceRight((result, { offset, value, name }) => {
    const to = name && names.get(name);
    return to ? splice(result, offset, offset + value.length, to) : result;
  }, code);
