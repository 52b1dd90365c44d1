import { compileE2 } from "../../runtime/e2/compile";
import { readerFor } from "../../runtime/script/files";
import { simulate } from "./sim";

/** A simulation whose one chip, "chip", runs an E2 script on the body "base". */
export function withE2(source, files = {}) {
  const { code } = compileE2("a.e2", source, { read: readerFor(files) });
  const chip = { source: code, language: "js", on: "base" };
  return simulate({ version: 1, bodies: { base: { box: [24, 24, 24], pos: [0, 0, 12] } }, chips: { chip } });
}

/** The value of an expression, after some statements: a number, a string, or the three numbers of a vector or angle. */
export async function valueInE2(type, expression, statements = "") {
  const sim = await withE2(`@outputs Result:${type}\n${statements}\nResult = ${expression}`);
  const { fault } = sim.report().chips.chip;
  if (fault) throw new Error(fault.message);
  const parts = { vector: ["x", "y", "z"], angle: ["pitch", "yaw", "roll"] }[type];
  return parts?.map((part) => sim.signal(`chip.Result.${part}`)) ?? sim.signal("chip.Result");
}
