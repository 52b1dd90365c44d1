import { expect, test } from "vitest";
import { withE2 } from "../../support/e2";

async function memoryOf(source) {
  const sim = await withE2(source);
  expect(sim.report().chips.chip.fault).toBeUndefined();
  return sim.signal("chip.quota.memory");
}

test("a chip's image has no copy of the shared functions that its script calls", async () => {
  const calls = [
    "print(table())",
    "toString(array())",
    "slerp(quat(), quat(), 1)",
    "rangerOffset(1, vec(), vec(1))",
    "entity():toLocal(ang())",
    "entity():getConstraints()",
  ];
  const extra = (await memoryOf(`if (0) { ${calls.join(", ")} }`)) - (await memoryOf("if (0) { print(1) }"));
  // A call, its bindings and its per-chip state take under a kilobyte. Copies of the functions would take far more.
  expect(extra).toBeLessThan(1500 * calls.length);
});

test("each chip has its own values of the shared library's variables", async () => {
  const source = "@outputs Height\nrunOnTick(1)\nHeight = entity():pos():z()";
  const sim = await withE2(source, {
    bodies: { high: { box: [8, 8, 8], pos: [0, 0, 500], frozen: true } },
    chips: { other: { script: "a.e2", on: "high" } },
  });
  sim.step(2);
  expect(sim.signal("chip.Height")).toBeCloseTo(12, 0);
  expect(sim.signal("other.Height")).toBeCloseTo(500, 3);
});
