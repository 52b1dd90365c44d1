import type { Pose } from "../../../../engine/math/pose";
import { isZero } from "../../../../engine/math/vec3";
import { FaultError } from "../../../sandbox/fault";
import type { FileReader } from "../../../text/files";
import { type LinkedFile, parseProgram } from "../syntax/includes";
import { type Place, refuse, type Warning } from "../syntax/location";
import type { Signature } from "../syntax/preprocess";
import { chipCode, declareDirectives } from "./chip";
import { Library } from "./linker";
import { Statements } from "./statements";
import { TYPE_IDS, type Type } from "./types";
import { Unit } from "./unit";

export interface CompiledE2 {
  /** A module for the sandbox. It imports nothing. */
  readonly code: string;
  /** For each of its lines, the statement that it stands for. The library's lines have none. */
  readonly places: readonly (Place | undefined)[];
  readonly warnings: readonly Warning[];
}

interface Setting {
  readonly read: FileReader;
  /** The most characters in the script and its includes together. */
  readonly maxSize?: number;
  /** Where the chip is on its carrier, which is the pose of `entity()`. */
  readonly mount?: Pose;
  /** Takes fuel for the work whose cost is not in proportion to the text. */
  readonly charge?: (fuel: number) => void;
}

function mountCode(unit: Unit, { pos, rot }: Pose): string {
  if (isZero(pos) && isZero(rot)) return "";
  const [vector, quaternion, mount] = ["Vector", "Quaternion", "chipMount"].map((piece) => unit.use(piece));
  return `\n${mount}.isAtOrigin=false;${mount}.pos=new ${vector}(${[pos.x, pos.y, pos.z]});${mount}.quat=new ${quaternion}(${[rot.w, rot.x, rot.y, rot.z]});`;
}

function isDefined({ receiver, name, parameters }: Signature): boolean {
  const means = (word: string | undefined, type: Type | undefined): boolean =>
    word === type || (type !== undefined && [word, `x${word}`].includes(TYPE_IDS[type]));
  const fixed = parameters.filter((word) => word !== "...");
  return Library.shared
    .lookup(name)
    .some(
      (each) =>
        means(receiver, each.receiver) &&
        Boolean(each.variadic) === fixed.length < parameters.length &&
        each.parameters.length === fixed.length &&
        each.parameters.every((type, i) => means(fixed[i], type)),
    );
}

function refuseMissing({ missing }: Unit, entry: string): void {
  const list = Array.from(
    missing,
    ([what, [{ file, line }]]) => `${what} (${file === entry ? "line " : `${file}:`}${line})`,
  );
  const [first] = missing.values();
  if (first) refuse(first[0], `Tickchip does not have: ${list.join("; ")}`);
}

/** Throws a `Stop` for a file that cannot be read or parsed. */
export function openUnit(
  entry: string,
  source: string,
  { read, maxSize = Infinity, charge = () => {} }: Setting,
): Unit {
  return new Unit(parseProgram(entry, source, { read, isDefined, maxSize }), charge);
}

/** Checks the whole script, and gives the body of its run. What the library lacks is noted in the unit. */
export function compileMain(unit: Unit, entry: string): string {
  declareDirectives(unit);
  const { body } = unit.files.get(entry) as LinkedFile;
  return unit.globals.frame.wrap(new Statements(unit).block(body, unit.globals).code);
}

/** Throws a `Stop` for a script that is wrong. All that it needs and the library lacks comes in one message. */
export function compileE2(entry: string, source: string, setting: Setting): CompiledE2 {
  const { mount } = setting;
  const unit = openUnit(entry, source, setting);
  const { directives } = unit.files.get(entry) as LinkedFile;
  let main = "";
  try {
    main = compileMain(unit, entry);
  } catch (error) {
    if (!(error instanceof FaultError) || error.kind !== "syntax" || unit.missing.size === 0) throw error;
  }
  refuseMissing(unit, entry);
  const own = unit.hoisted.map((each) => (typeof each === "string" ? each : each())).join("");
  const start = (mount ? mountCode(unit, mount) : "") + chipCode(unit, main, directives.trigger);
  const library = unit.library.link(unit.used).split("\n");
  const lines = (own + start).split("\n").map((line) => /^(?:@(\d+) )?(.*)/s.exec(line) as RegExpExecArray);
  return {
    code: [...library, ...lines.map(([, , text]) => text)].join("\n"),
    places: [...library.map(() => undefined), ...lines.map(([, index]) => unit.places[Number(index)])],
    warnings: [...unit.files.values()].flatMap(({ warnings }) => warnings),
  };
}
