import { simulate } from "./simulation";

/** A simulation whose one chip, "chip", runs an E2 script, "a.e2", on the body "base": a cube on the ground. */
export function withE2(source, { files, bodies, chip, chips, ...rest } = {}) {
  return simulate(
    {
      bodies: { base: { box: [24, 24, 24], pos: [0, 0, 12] }, ...bodies },
      chips: { chip: { script: "a.e2", on: "base", ...chip }, ...chips },
      ...rest,
    },
    { files: { "a.e2": source, ...files } },
  );
}

/** The value of an expression, after some statements: a number, a string, or the three numbers of a vector or angle. */
export async function valueInE2(type, expression, statements = "") {
  const sim = await withE2(`@outputs Result:${type}\n${statements}\nResult = ${expression}`);
  const { fault } = sim.report().chips.chip;
  if (fault) throw new Error(fault.message);
  const parts = { vector: ["x", "y", "z"], angle: ["pitch", "yaw", "roll"] }[type];
  return parts?.map((part) => sim.signal(`chip.Result.${part}`)) ?? sim.signal("chip.Result");
}
