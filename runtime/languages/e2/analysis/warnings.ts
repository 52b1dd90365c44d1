/** The warnings that the game's own E2 compiler gives. None of them stops a script from running. */
import type { SourceFile } from "../recovery/source-file";
import type { Parameter } from "../syntax/ast";
import { ESCAPES } from "../syntax/lexer";
import type { Location, Warning } from "../syntax/location";
import type { Analysis } from "./analysis";
import { mustUseResult, replacementOf } from "./attributes";
import type { CheckedStatement } from "./recorder";

export interface TaggedWarning extends Warning {
  readonly tag?: "unnecessary" | "deprecated";
  /** Whether the warning depends on the block that each statement is in. */
  readonly needsBlocks?: boolean;
}

type Warn = (at: Location, message: string, more?: Omit<TaggedWarning, keyof Warning>) => void;

const DEPRECATED = { tag: "deprecated" } as const;
const UNNECESSARY = { tag: "unnecessary", needsBlocks: true } as const;
const NORMAL = 'The type name "normal" is deprecated. Write "number"';

function checkTokens({ tokens, parser, runawayString }: SourceFile, warn: Warn): void {
  for (const { raw, at } of parser?.cursor.types ?? []) if (raw === "normal") warn(at, NORMAL, DEPRECATED);
  for (const { kind, raw, at } of tokens) {
    if (kind === "string" && raw.includes("\\")) {
      const unknown = Array.from(raw.matchAll(/\\(.)/gs), ([, letter]) => letter).find(
        (letter) => !(letter in ESCAPES) && !"xu".includes(letter),
      );
      if (unknown) warn(at, `This string has the unknown escape \\${unknown.trim()}. For a backslash, write \\\\`);
    } else if (raw === "$" && !runawayString)
      warn(at, 'The operator "$" is deprecated. Keep the earlier value in a @persist variable', DEPRECATED);
  }
}

function checkDirectives({ unit }: Analysis, warn: Warn): void {
  for (const { directives, warnings } of unit.files.values()) {
    for (const { at, message } of warnings) warn(at, message || "#warning");
    for (const at of directives.ignoredArguments) warn(at, "@autoupdate ignores the text after it");
    for (const variable of directives.variables) {
      const { name, type, directive, typeWord, at } = variable;
      if (typeWord?.text === "normal") warn(typeWord.at, NORMAL, DEPRECATED);
      const first = directive === "trigger" ? variable : directives[directive].get(name);
      if (first !== variable && first?.type === type)
        warn(at, `${name} is already in @${directive}`, { tag: "unnecessary" });
    }
  }
}

function checkParameters(parameters: readonly Parameter[], warn: Warn): void {
  for (const { name, type, variadic, at } of parameters)
    if (!type && !variadic) warn(at, `A parameter without a type is deprecated. Write ${name}:number`);
}

function checkStatement(
  { node, scope }: CheckedStatement,
  { unit }: Analysis,
  isTopLevel: (scope: CheckedStatement["scope"]) => boolean,
  warn: Warn,
): void {
  if (node.kind === "expression" && node.value.kind !== "call" && node.value.kind !== "invoke")
    warn(node.at, "The value of this expression is not used", { tag: "unnecessary" });
  else if (node.kind === "foreach" && !node.key.type)
    warn(node.key.at, `The key ${node.key.name} has no type. Write ${node.key.name}:string or ${node.key.name}:number`);
  else if (node.kind === "try" && !node.error.type)
    warn(node.error.at, `The error variable has no type. Write ${node.error.name}:string`);
  else if (node.kind === "function" || node.kind === "event") {
    checkParameters(node.parameters, warn);
    if ((node.kind === "event" || unit.strict) && !isTopLevel(scope))
      warn(node.at, `This ${node.kind} exists whether or not its block runs. Move it to the top level`, {
        needsBlocks: true,
      });
  }
}

function checkCalls({ records, bindings, unit }: Analysis, warn: Warn): void {
  const discarded = new Set(records.statements.map(({ node }) => node.kind === "expression" && node.value));
  for (const { node, callee, isReachable } of records.calls) {
    if (!isReachable || !callee || !("declaration" in callee)) continue;
    const { name, at, args } = node;
    const replacement = replacementOf(callee);
    if (replacement) warn(at, `${name} is deprecated. Use ${replacement}`, DEPRECATED);
    if (discarded.has(node) && mustUseResult(callee)) warn(at, `The result of ${name} is not used`);
    if (name === "changed" && !callee.api && args[0].kind === "variable" && unit.isListedIn("inputs", args[0].name))
      warn(at, `To test whether the input ${args[0].name} has changed, write ~${args[0].name}`);
  }
  for (const at of records.callsByName)
    warn(at, "Calling a function by its name in a string is deprecated. Use a lambda");
  for (const { name, definitions } of bindings.functions.values())
    for (const { nameAt } of definitions.slice(1))
      warn(nameAt, `This replaces the earlier function ${name}, which @strict does not allow`);
}

function checkVariables({ records, bindings, doubtfulNames }: Analysis, warn: Warn): void {
  // Code that could not be checked may read or assign the variable.
  const isCertain = (name: string): boolean => !doubtfulNames.has(name) && !records.hasFailedInclude;
  for (const { name, declaration, directives, isRead } of bindings.variables)
    if (!isRead && name !== "_" && declaration.role !== "receiver" && !directives.has("outputs") && isCertain(name))
      warn(declaration.at, `${name} is never read`, UNNECESSARY);
  for (const [{ name }, at] of records.earlyReads)
    if (isCertain(name)) warn(at, `${name} is read before the script's first assignment to it`);
  for (const { name, at } of records.redeclarations)
    warn(at, `${name} is already declared in this block`, { needsBlocks: true });
}

/** The warnings of all of a script's files, in no particular order. Code with a syntax error has none. */
export function warningsOf(analysis: Analysis): TaggedWarning[] {
  const { sources, records, unit } = analysis;
  const warnings: TaggedWarning[] = [];
  const hasBraceError = [...sources.values()].some((source) => source.hasBraceError);
  const warn: Warn = (at, message, more) => {
    if (!sources.get(at.file)?.isBroken(at) && !(more?.needsBlocks && hasBraceError))
      warnings.push({ at, message, ...more });
  };
  checkDirectives(analysis, warn);
  if (analysis.fatalError) return warnings;
  for (const source of sources.values()) {
    checkTokens(source, warn);
    const { runawayString, errors } = source;
    if (runawayString && !errors.some(({ at }) => at === runawayString.at))
      warnings.push({
        at: runawayString.at,
        message: "This string does not end on its line. Is its closing quotation mark missing?",
      });
  }
  const fileBodies = new Set(Array.from(unit.files.values(), ({ body }) => body));
  const fileScopes = new Set(records.blocks.filter(({ body }) => fileBodies.has(body)).map(({ scope }) => scope));
  const isTopLevel = fileScopes.has.bind(fileScopes);
  for (const statement of records.statements)
    if (statement.isReachable) checkStatement(statement, analysis, isTopLevel, warn);
  for (const { at } of records.unreachables) warn(at, "This code is never reached, and is not checked", UNNECESSARY);
  checkCalls(analysis, warn);
  checkVariables(analysis, warn);
  return warnings;
}
