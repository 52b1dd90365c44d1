import { expect, test } from "vitest";
import { debugging } from "../support/debugging";

const sumOf = (items, key) => items.reduce((sum, each) => sum + each[key], 0);

test.each([
  [
    "main.ts",
    [
      "function work(n: number) {",
      "  for (let i = 0; i < n; i++) Math.sin(i);",
      "}",
      "onTick(function tick() {",
      "  work(300);",
      "  work(100);",
      "  'x'.repeat(10);",
      "});",
    ],
  ],
  [
    "main.e2",
    [
      "function work(N) {",
      "  for (I = 1, N) { sin(I) }",
      "}",
      "event tick() {",
      "  work(300)",
      "  work(100)",
      '  "x":repeat(10)',
      "}",
    ],
  ],
])("the profile of %s splits the chip's fuel among its lines and functions", async (file, script) => {
  const { dbg, go, sim } = await debugging({ [file]: script });
  go("continue", { endTick: 5 });
  const stop = go("stepInto");
  const { from, to, chips } = dbg.profile({ from: 4 });
  const [{ runs, fuel, overhead, lines, functions }] = chips;
  expect([from, to, runs, fuel]).toEqual([4, 5, 1, sim.signal("chip.quota.fuel")]);
  expect(sumOf(lines, "fuel") + overhead).toBe(fuel);
  expect(lines.map(({ line }) => line).sort()).toEqual([2, 5, 6, 7]);
  expect(lines[0]).toMatchObject({ file, line: 2 });
  expect(lines[0].fuel).toBeGreaterThan(0.8 * fuel);
  const [work, tick] = functions;
  expect([work, tick]).toMatchObject([
    { name: "work", calls: 2, totalFuel: work.selfFuel },
    { name: "tick", calls: 1, totalFuel: work.selfFuel + tick.selfFuel },
  ]);
  expect(tick.totalFuel).toBe(fuel - overhead);
  expect([dbg.stop, sim.ticks]).toEqual([stop, 5]);
});

test("a range is cut to the past, and at a fuel fault the profile has the run that faulted", async () => {
  const { dbg, go } = await debugging(
    { "main.ts": ["let n = 0;", "onTick(() => {", "  if (n++ < 2) return;", "  while (n > 0) n++;", "});"] },
    { chip: { quota: { hard: 50_000, soft: 50_000 } } },
  );
  expect(dbg.profile({ from: -5, to: 1e9 })).toEqual({ from: 0, to: 0, chips: [] });
  expect(go("continue").reason).toBe("fault");
  const { to, chips } = dbg.profile();
  expect([to, chips[0].runs, chips[0].lines[0].line]).toEqual([3, 3, 4]);
  expect(chips[0].lines[0].fuel).toBeGreaterThan(45_000);
});
