import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { inlineStubs } from "../../build/inline-stubs";
import { HOST_CALLS } from "../../runtime/generated/host-calls";
import { faultOf, SEEDED, vectorOf, withScript } from "../support/simulation";
import { runLength } from "../support/soak";

vi.mock("../../runtime/chip/shared-sandbox", () => import("../support/forged-sandbox"));

test("the bridge is in the scripts' hands", async () => {
  const sim = await withScript(inlineStubs("host.applyForce(1, 500, 0, 0);"));
  sim.step();
  expect(sim.signal("base.vel.x")).toBeCloseTo(5, 5);
});

test("raw calls and writes to the shared numbers cannot break the host, or move another owner's body", async () => {
  const calls = [...HOST_CALLS.keys()];
  const argument = fc.oneof(
    { weight: 3, arbitrary: fc.integer({ min: -1, max: 3 }).map(String) },
    fc.constantFrom(
      "0.5",
      "127",
      "1e6",
      "1e308",
      "-1e308",
      "NaN",
      "Infinity",
      "2 ** 32 + 1",
      "true",
      "null",
      "undefined",
      "{}",
      "1n",
    ),
    fc.constantFrom(
      '"output"',
      '"A"',
      '"number"',
      '"vector"',
      '"string"',
      '"body"',
      '"__proto__"',
      '"other"',
      '"score"',
      '"{}"',
      `'{"sphere":1}'`,
      '"null"',
      '"[[1,2],null,[{}]]"',
      `'"a"'`,
      '"x".repeat(1e4)',
    ),
  );
  const call = fc.tuple(
    fc.constantFrom(...calls, -1, calls.length, Number.NaN),
    fc.array(argument, { maxLength: 13, size: "max" }),
  );
  const functions = { score: { params: ["vector", "body", "string"], returns: "number", fuel: 1, call: () => 1 } };
  await fc.assert(
    fc.asyncProperty(
      fc.array(call, { minLength: 20, maxLength: 30 }),
      fc.constantFrom("NaN", "-1", "2", "1e300"),
      async (list, junk) => {
        const lines = list.map(([id, args]) => `try { host(${[id, ...args]}); } catch {}`);
        const sim = await withScript(
          `output("Out", vec()); const all = () => { ${lines.join("\n")} }; all(); onTick(() => { all(); shared.fill(${junk}); });`,
          {
            chip: { language: "js", on: "world" },
            bodies: { other: { sphere: 5, pos: [9000, 0, 0], owner: "blue" } },
            options: { functions },
          },
        );
        sim.step(3);
        expect(faultOf(sim)).toBeUndefined();
        expect(
          Object.values(sim.signals()).filter((value) => typeof value === "number" && !Number.isFinite(value)),
        ).toEqual([]);
        expect([...vectorOf(sim, "other.vel"), ...vectorOf(sim, "other.angVelVector")]).toEqual([0, 0, 0, 0, 0, 0]);
        sim.dispose();
      },
    ),
    { ...SEEDED, numRuns: runLength({ quick: 60, soak: 300 }) },
  );
});
