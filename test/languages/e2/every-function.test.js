// Calls every function of the E2 library with awkward values. A call may raise an E2 error, but may not fault the chip.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Library } from "../../../runtime/languages/e2/compiler/linker";
import { withE2 } from "../../support/e2";
import { listen, SEEDED } from "../../support/simulation";
import { runLength } from "../../support/soak";

// Some calls make the script execute again. Props from every execution would pile up, and exceed the limit on contacts.
const SETUP = `@persist [Gone Prop]:entity None:table
  if (first()) {
    holoCreate(1) Gone = propSpawn("plate.mdl", vec(0, 0, 99), 1) Gone:propDelete()
    Prop = propSpawn("plate.mdl", vec(99), 0)
  }`;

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
  bone: ["nobone()", "Prop:bone(0)"],
  ranger: ["noranger()", "ranger(-99)"],
  wirelink: ["nowirelink()", "wirelink()"],
};

/** These functions end the run or the chip, and so would hide the calls after them. */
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

const CALLS_PER_SCRIPT = 40;
const groups = Array.from({ length: Math.ceil(calls.length / CALLS_PER_SCRIPT) }, (_, i) =>
  calls.slice(CALLS_PER_SCRIPT * i, CALLS_PER_SCRIPT * (i + 1)),
);

/** These quotas cover a whole script of calls, so a fuel fault means that one call did not end. */
const QUOTA = { load: 1e8, soft: 1e7, hard: 1e7, debt: 5e7 };

/** An infinitely long string exceeds any memory quota. */
const EXPECTED_FAULT = /^memory fault in .*:repeat\(\(1 \/ 0\)/;

/** Runs the lines as one script, and describes each fault. After a fault, the remaining lines run as a new script. */
async function faultsIn(lines, directive, parts) {
  const head = ["@outputs Finished", directive, ...SETUP.split("\n")];
  const source = [...head, ...lines, "Finished = 1"].join("\n");
  const sim = await withE2(source, { parts, chip: { quota: QUOTA } });
  const loaded = sim.report().chips.chip;
  // Some calls delete the chip. A deletion takes effect only when the run ends with no fault.
  const finished = !loaded || sim.signals()["chip.Finished"] === 1;
  const laterFaults = listen(sim, "fault");
  sim.step(2);
  sim.dispose();
  const fault = loaded?.fault ?? laterFaults[0]?.fault;
  if (!fault) return finished ? [] : [`the script that starts with ${lines[0]} stopped early`];
  const index = fault.line - head.length - 1;
  const rest = lines[index] ? await faultsIn(lines.slice(index + 1), directive, parts) : [];
  return [`${fault.kind} fault in ${lines[index] ?? `line ${fault.line}`}: ${fault.message}`, ...rest];
}

test("a fuel fault is reported, and hides no later fault", async () => {
  const faults = await faultsIn(["print(1)", "while (1) { random() }", 'error("later")'], "", {});
  expect([faults[0], faults.at(-1)]).toEqual([expect.stringMatching(/^fuel fault/), expect.stringContaining("later")]);
});

test.each([
  ["no player", "", {}],
  ["a player and @strict", "@strict", { you: { type: "player", at: [300, 0, 0] } }],
])("no function faults in a scene with %s", async (_, directive, parts) => {
  const faults = [];
  const rounds = Array(runLength({ quick: 1, soak: 5 })).fill(groups);
  for (const [i, group] of rounds.flat().entries()) {
    const seed = SEEDED.seed + i + directive.length;
    const lines = group.flatMap((call, j) => fc.sample(call, { seed: seed + 1000 * j, numRuns: 4 }));
    faults.push(...(await faultsIn(lines, directive, parts)));
  }
  expect(faults.filter((fault) => !EXPECTED_FAULT.test(fault))).toEqual([]);
});
