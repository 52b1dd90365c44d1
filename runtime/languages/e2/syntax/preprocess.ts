import { quote } from "../../../text/suggestions";
import { canonicalTypeName } from "./ast";
import { CommentStripper } from "./comments";
import { Directives } from "./directives";
import { compileError, type ErrorHandler, type Location, type Warning } from "./location";
import type { TaggedLine } from "./params";

/**
 * The function signature that an `#ifdef` tests. Types are spelled as in the script, which may use a type id such as
 * `v`.
 */
export interface Signature {
  readonly receiver: string | undefined;
  readonly name: string;
  readonly parameters: readonly string[];
}

export type IsDefined = (signature: Signature) => boolean;

export interface Preprocessed {
  /** The source without comments, directives and inactive lines. The remaining text keeps its lines and columns. */
  readonly code: string;
  readonly directives: Directives;
  readonly warnings: Warning[];
  /** The code in inactive `#ifdef` branches, by line number. */
  readonly inactive: ReadonlyMap<number, string>;
  readonly tagged: readonly TaggedLine[];
}

function parseSignature(text: string, at: Location, onError: ErrorHandler): Signature {
  const [, receiver, name = "", list = ""] = /^(?:(\w+):)?(\w+)\(([^)]*)\)/.exec(text) ?? [];
  if (!name) onError(at, `Expected a function signature such as entity:setPos(vector), but found ${quote(text)}`);
  const parameters = list.split(",").flatMap((each) => canonicalTypeName(each.trim().toLowerCase()) || []);
  return { receiver: receiver && canonicalTypeName(receiver.toLowerCase()), name, parameters };
}

/** `source` must use `\n` line endings. */
export function preprocess(
  file: string,
  source: string,
  isDefined: IsDefined,
  onError: ErrorHandler = compileError,
): Preprocessed {
  const stripper = new CommentStripper();
  const directives = new Directives(onError);
  const inactive = new Map<number, string>();
  const warnings: Warning[] = [];
  const tagged: TaggedLine[] = [];
  /** For each open `#ifdef`, whether its current branch is active. */
  const conditions: boolean[] = [];
  const isActive = (): boolean => conditions.at(-1) ?? true;
  let hasCode = false;

  function runCommand(comment: string, at: Location): void {
    const [command] = comment.split(" ", 1);
    const rest = comment.slice(command.length).trim();
    if (command === "ifdef" || command === "ifndef")
      conditions.push(isActive() && isDefined(parseSignature(rest, at, onError)) === (command === "ifdef"));
    else if (command === "else" || command === "endif") {
      const branchWasActive = conditions.pop();
      if (branchWasActive === undefined)
        onError(at, `This #${command} has no #ifdef. For a comment, put a space after the #`);
      else if (rest) onError(at, `Nothing may follow #${command}`);
      if (command === "else") conditions.push(isActive() && !branchWasActive);
    } else if (command === "error" && isActive()) onError(at, rest.slice(0, 500) || "#error");
    else if (command === "warning" && isActive()) warnings.push({ at, message: rest.slice(0, 500) });
  }

  const lines = source.split("\n").map((text, i) => {
    const [wasActive, wasInString] = [isActive(), stripper.inString];
    const { code, comment } = stripper.strip(text.trimEnd());
    const at = { file, line: i + 1, column: 1 };
    if (comment) runCommand(comment, { ...at, column: code.length + 1 });
    if (!wasActive) {
      inactive.set(at.line, code);
      return "";
    }
    if (comment?.includes("@param")) tagged.push({ code, comment, at: { ...at, column: code.length + 1 } });
    if (wasInString || !code.startsWith("@")) {
      hasCode ||= code.trim() !== "";
      return code;
    }
    if (hasCode) onError(at, "Directives must come before all code");
    // One misplaced line of code is one error, however many directives follow it.
    hasCode = false;
    directives.parseLine(code, at);
    return "";
  });
  return { code: lines.join("\n"), directives, warnings, inactive, tagged };
}
