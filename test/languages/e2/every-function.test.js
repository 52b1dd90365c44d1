// Calls the whole library with awkward values. A call may raise an E2 error or pass a quota, and do no worse.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Library } from "../../../runtime/languages/e2/compiler/linker";
import { withE2 } from "../../support/e2";
import { SEEDED } from "../../support/simulation";

const SETUP = `holoCreate(1) Gone = propSpawn("plate.mdl", vec(0, 0, 99), 1) Gone:propDelete()
  Prop = propSpawn("plate.mdl", vec(99), 0) None = table()`;

const VALUES = {
  number: ["0", "1", "-1", "2.5", "300", "(0 / 0)", "(1 / 0)"],
  string: ['""', '"a"', '"%"', '"[1,"', '"base"', "toChar(200)"],
  vector: ["vec()", "vec(1, -2, 3)", "vec(0 / 0)", "vec(10 ^ 30)"],
  angle: ["ang()", "ang(90, 400, 1)", "ang(0 / 0)"],
  quaternion: ["quat()", "quat(1, 2, 3, 4)"],
  array: ["array()", 'array(1, "a", vec(), entity(), noentity())', "array(3 = Prop)"],
  table: ["table()", 'table("a" = 1, 2 = table(Prop, holoEntity(1)))'],
  function: ["function() {}", "function(A:number) { return A }"],
  entity: ["entity()", "noentity()", "Gone", "Prop", "owner()", "holoEntity(1)", "world()"],
  ranger: ["noranger()", "ranger(-99)"],
  wirelink: ["nowirelink()", "wirelink()"],
};

/** These end the run or the chip, and so would hide the calls after them. */
const ENDINGS = /^(exit|error|reset|selfDestruct\w*)$/;

const anyOf = (type) => fc.constantFrom(...(VALUES[type] ?? [`None[1, ${type}]`]));

const calls = [...Library.shared.names]
  .filter((name) => /^[a-z]\w*$/.test(name) && !ENDINGS.test(name))
  .flatMap((name) => Library.shared.lookup(name))
  .map(({ receiver, name, parameters, variadic }) =>
    fc
      .tuple(anyOf(receiver ?? "number"), ...[...parameters, ...(variadic ? ["string", "entity"] : [])].map(anyOf))
      .map(([self, ...values]) => `try { ${receiver ? `(${self}):` : ""}${name}(${values.join(", ")}) } catch (E) {}`),
  );

const GROUP = 40;
const groups = Array.from({ length: Math.ceil(calls.length / GROUP) }, (_, i) =>
  calls.slice(GROUP * i, GROUP * (i + 1)),
);

test.each([
  ["the stand-in", "", {}],
  ["a player, under @strict", "@strict", { you: { type: "player", at: [300, 0, 0] } }],
])("no function faults, with %s", async (_, directive, parts) => {
  const faults = [];
  for (const [i, group] of groups.entries()) {
    const seed = SEEDED.seed + i + directive.length;
    const lines = group.flatMap((call, j) => fc.sample(call, { seed: seed + 1000 * j, numRuns: 4 }));
    const head = `${directive}\n${SETUP.replace("\n", "")}`;
    const sim = await withE2([head, ...lines].join("\n"), { parts, chip: { quota: { load: 1e8 } } });
    sim.on("fault", ({ fault }) => {
      if (!["fuel", "memory"].includes(fault.kind)) faults.push(`${lines[fault.line - 3]}: ${fault.message}`);
    });
    sim.step(2);
    sim.dispose();
  }
  expect(faults).toEqual([]);
});
