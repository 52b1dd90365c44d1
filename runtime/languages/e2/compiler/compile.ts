import type { Pose } from "../../../../engine/math/pose";
import { isZero } from "../../../../engine/math/vec3";
import { typeIdOf } from "../../../protocol/e2-types";
import type { ApiSchema } from "../../../protocol/index";
import { FaultError } from "../../../sandbox/fault";
import type { FileReader } from "../../../text/files";
import { parseProgram, type ResolvedFile } from "../syntax/includes";
import type { Location, Warning } from "../syntax/location";
import type { Signature } from "../syntax/preprocess";
import { checksumsCode } from "./checksums";
import { chipCode, declareDirectives } from "./chip";
import { Library } from "./linker";
import { failIfMissing } from "./missing-names";
import { declareParams } from "./params";
import { StatementCompiler } from "./statements";
import type { Type } from "./types";
import { CompilationUnit } from "./unit";

export interface CompiledE2 {
  /** A JavaScript module without imports, for the sandbox. */
  readonly code: string;
  /** The source location of each line of `code`. Undefined for the library's lines. */
  readonly locations: readonly (Location | undefined)[];
  readonly warnings: readonly Warning[];
  readonly apiCalls: CompilationUnit["apiCalls"];
  /** The compiler's final state, in which a debugger compiles watch expressions. */
  readonly unit: CompilationUnit;
}

export interface CompileOptions {
  readonly read: FileReader;
  /** The maximum number of characters in the script and its includes together. */
  readonly maxSize?: number;
  /** The chip's pose on its carrier, which is the pose of `entity()`. */
  readonly mount?: Pose;
  readonly api?: ApiSchema;
  /** Whether the script may start from saved values, as a pasted chip does. */
  readonly isPasted?: boolean;
  /** Charges fuel for work whose cost is not proportional to the length of the source. */
  readonly charge?: (fuel: number) => void;
}

function mountCode(unit: CompilationUnit, { pos, rot }: Pose): string {
  if (isZero(pos) && isZero(rot)) return "";
  const [vector, quaternion, mount] = ["Vector", "Quaternion", "chipMount"].map((declaration) => unit.use(declaration));
  return `\n${mount}.isAtOrigin=false;${mount}.pos=new ${vector}(${[pos.x, pos.y, pos.z]});${mount}.quat=new ${quaternion}(${[rot.w, rot.x, rot.y, rot.z]});`;
}

/** Answers an `#ifdef`. */
export function isDefined(library: Library, { receiver, name, parameters }: Signature): boolean {
  const namesType = (word: string | undefined, type: Type | undefined): boolean =>
    word === undefined || type === undefined
      ? word === type
      : word === library.api.spell(type).toLowerCase() || [word, `x${word}`].includes(typeIdOf(type));
  const fixed = parameters.filter((word) => word !== "...");
  return library
    .lookup(name)
    .some(
      (each) =>
        namesType(receiver, each.receiver) &&
        Boolean(each.variadic) === fixed.length < parameters.length &&
        each.parameters.length === fixed.length &&
        each.parameters.every((type, i) => namesType(fixed[i], type)),
    );
}

/** Throws if a file cannot be read or parsed. */
function parseUnit(
  entry: string,
  source: string,
  { read, maxSize = Infinity, api, charge = () => {} }: CompileOptions,
): CompilationUnit {
  const library = Library.withApi(api);
  const files = parseProgram(entry, source, { read, isDefined: (each) => isDefined(library, each), maxSize });
  return new CompilationUnit(files, library, charge);
}

/**
 * Type-checks the whole script, and returns the body of its main function. Missing library names are recorded in
 * `unit.missing`.
 */
export function compileMain(unit: CompilationUnit, entry: string): string {
  declareDirectives(unit);
  declareParams(unit);
  const { body } = unit.files.get(entry) as ResolvedFile;
  return unit.globals.func.wrap(new StatementCompiler(unit).block(body, unit.globals).code);
}

/** Throws if the script has an error. All missing library names are reported in one message. */
export function compileE2(entry: string, source: string, options: CompileOptions): CompiledE2 {
  const { mount } = options;
  const unit = parseUnit(entry, source, options);
  const { directives } = unit.files.get(entry) as ResolvedFile;
  let main = "";
  try {
    main = compileMain(unit, entry);
  } catch (error) {
    if (!(error instanceof FaultError) || error.kind !== "syntax" || unit.missing.size === 0) throw error;
  }
  failIfMissing(unit, entry);
  const hoisted = unit.hoisted.map((each) => (typeof each === "string" ? each : each())).join("");
  const chip = (mount ? mountCode(unit, mount) : "") + chipCode(unit, main, directives.trigger, options.isPasted);
  const start = checksumsCode(unit, source) + chip;
  const library = unit.library.link(unit.used).split("\n");
  const apiFunctions = Array.from(unit.apiFunctions.values(), ({ code }) => code).join("");
  const lines = (apiFunctions + hoisted + start)
    .split("\n")
    .map((line) => /^(?:@(\d+) )?(.*)/s.exec(line) as RegExpExecArray);
  return {
    code: [...library, ...lines.map(([, , text]) => text)].join("\n"),
    locations: [...library.map(() => undefined), ...lines.map(([, index]) => unit.locations[Number(index)])],
    apiCalls: unit.apiCalls,
    unit,
    warnings: [...unit.files.values()].flatMap(({ warnings }) => warnings),
  };
}
