/** Finds a file's params: the assignments of a number that have a `@param` annotation on their line. */
import { endOfParamTag, type ParamRange, parseRange } from "./annotations";
import type { Block, Expression, Statement } from "./ast";
import type { ErrorHandler, Location } from "./location";

/** An active line whose comment contains `@param`. */
export interface TaggedLine {
  readonly code: string;
  readonly comment: string;
  /** The location of the comment's `#`. */
  readonly at: Location;
}

export interface ParamDeclaration {
  readonly name: string;
  readonly value: number;
  readonly range: ParamRange;
  /** The number in the script, which the param's value replaces. */
  readonly node: Expression;
  readonly at: Location;
}

type Assignment = Omit<ParamDeclaration, "range">;

const EXAMPLE = "Kp = 40 # @param 1 200";

function numberOf(node: Expression): number | undefined {
  const literal = node.kind === "negate" ? node.operand : node;
  if (literal.kind !== "number" || literal.unit) return undefined;
  return literal === node ? literal.value : -literal.value;
}

/** Each assignment of a number to one variable, by the number's line. */
function numberAssignments(body: Block): Map<number, Assignment[]> {
  const byLine = new Map<number, Assignment[]>();
  const pending: object[] = [body];
  for (let each = pending.pop(); each; each = pending.pop()) {
    for (const [key, child] of Object.entries(each))
      if (child && typeof child === "object" && key !== "at") pending.push(child);
    const statement = each as Statement;
    if (statement.kind !== "assign" || statement.targets.length !== 1) continue;
    const [[target], node] = [statement.targets, statement.value];
    const value = numberOf(node);
    if (target.kind !== "variable" || value === undefined) continue;
    const onLine = byLine.get(node.at.line) ?? [];
    onLine.push({ name: target.name, value, node, at: target.at });
    byLine.set(node.at.line, onLine);
  }
  return byLine;
}

function rangeProblem({ name, value }: Assignment, { min, max }: ParamRange): string | undefined {
  if (!Number.isFinite(max - min)) return `The range of the param ${name} must be finite`;
  if (min >= max)
    return `The minimum of the param ${name} must be less than its maximum, but the range is ${min} to ${max}`;
  return value < min || value > max
    ? `The param ${name} is ${value}, which is outside its range of ${min} to ${max}`
    : undefined;
}

export function paramsOf(lines: readonly TaggedLine[], body: Block, onError: ErrorHandler): ParamDeclaration[] {
  if (lines.length === 0) return [];
  const assignments = numberAssignments(body);
  return lines.flatMap(({ code, comment, at }) => {
    const end = endOfParamTag(comment);
    if (end === undefined) return [];
    const fail = (message: string): never[] => {
      onError(at, message);
      return [];
    };
    const [range, onLine] = [parseRange(comment.slice(end)), assignments.get(at.line) ?? []];
    if (onLine.length === 0) {
      // On a line without code, text before the tag is prose or disabled code. Documentation has a name after the tag.
      const isMeant = code.trim() === "" ? range && /^\s*@param/.test(comment) : /^\s*[-+.\d]/.test(comment.slice(end));
      if (!isMeant) return [];
      return fail(`@param must follow the assignment of a plain number, on the same line, as in: ${EXAMPLE}`);
    }
    if (!range) return fail(`@param needs two numbers, the minimum and the maximum, as in: ${EXAMPLE}`);
    if (onLine.length > 1) return fail("This line assigns several numbers. Put the param on a line of its own");
    const problem = rangeProblem(onLine[0], range);
    return problem ? fail(problem) : [{ ...onLine[0], range }];
  });
}
