import { expect, test } from "vitest";
import { evaluate, faultOf, logOf, simulate, withScript } from "../support/simulation";

/** Source code that uses `fuel` units, or a few hundred more. */
const burn = (fuel) => `while (fuelUsed() < ${fuel});`;
const TICKS = 'const ticks = output("Ticks", 0); onTick(() => { ticks.value++; });';
const quota = { soft: 100_000, hard: 400_000, debt: 1_000_000 };

test("a chip within its soft budget runs indefinitely, with no warning", async () => {
  const sim = await withScript(`onTick(() => { ${burn(95_000)} });`, { world: { quota } });
  sim.step(500);
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, []]);
});

test("above the soft budget a chip builds up debt, is warned, and stops after debt / (use − soft) ticks", async () => {
  const sim = await withScript(`${TICKS} onTick(() => { ${burn(250_000)} });`, { world: { quota } });
  sim.step(5);
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, [expect.stringMatching(/^warning: .*will be stopped/)]]);
  sim.step(50);
  expect(sim.signal("chip.Ticks")).toBe(Math.floor(1_000_000 / 150_000));
  expect(faultOf(sim)).toMatchObject({ kind: "fuel", message: expect.stringMatching(/for too long/) });
});

test("idle ticks repay the debt of a burst", async () => {
  const sim = await withScript(`every(0.06, () => { ${burn(290_000)} });`, { world: { quota } });
  sim.step(500);
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, []]);
});

test("no run exceeds the hard limit, and a chip's quota overrides the world's", async () => {
  const source = `onTick(() => { ${burn(450_000)} });`;
  const sim = await simulate({
    world: { quota },
    chips: { held: { source }, favoured: { source, quota: { hard: 500_000 } } },
  });
  sim.step();
  expect([faultOf(sim, "held").kind, sim.signal("held.quota.fuel"), faultOf(sim, "favoured")]).toEqual([
    "fuel",
    400_000,
    undefined,
  ]);
});

test("loading has its own budget, which a long script's compiling does not add to", async () => {
  const padded = `// ${"x".repeat(500_000)}\nprint(fuelLeft() <= 2e6);`;
  const sim = await simulate({
    world: { quota: { load: 2e6 } },
    chips: { fits: { source: burn(1.9e6) }, over: { source: burn(2.1e6) }, padded: { source: padded } },
  });
  expect([faultOf(sim, "fits"), faultOf(sim, "over").kind, logOf(sim, "padded")]).toEqual([
    undefined,
    "fuel",
    ["true"],
  ]);
});

test("the size quota counts a script and its imports together", async () => {
  const sim = await withScript('import "./a";', { chip: { quota: { size: 100 } }, files: { "a.ts": " ".repeat(90) } });
  expect(faultOf(sim)).toMatchObject({ kind: "syntax", file: "a.ts", message: expect.stringMatching(/limit of 100/) });
});

test("fuelUsed and fuelLeft add up to the run's budget", async () => {
  const sim = await withScript("onTick(() => print(fuelUsed() + fuelLeft()));", { world: { quota } });
  sim.step();
  expect(400_000 - Number(logOf(sim)[0])).toSatisfy((gap) => gap >= 0 && gap < 500);
});

test("by default, 100 rangers a tick fit", async () => {
  const bodies = Object.fromEntries(
    Array.from({ length: 20 }, (_, i) => [`b${i}`, { box: [40, 40, 40], pos: [i * 30 - 300, 0, 200], frozen: true }]),
  );
  const sim = await withScript(
    'const hits = output("Hits", 0); onTick(() => { hits.value = 0; for (let i = 0; i < 100; i++) hits.value += +rangerAngle(900, 0, i - 50).hit; });',
    { bodies },
  );
  sim.step(300);
  expect([faultOf(sim), logOf(sim), sim.signal("chip.Hits")]).toEqual([undefined, [], 100]);
});

test("by default, a path search over a 64×64 grid fits when it is spread over ticks", async () => {
  const sim = await withScript(`const N = 64, length = output("Length", -1);
    // Every other row is a wall with a gap at alternate ends.
    const open = (x, y) => x >= 0 && y >= 0 && x < N && y < N && (y % 2 === 0 || x === (y % 4 === 1 ? N - 1 : 0));
    after(0, async () => {
      const steps = new Map([["0,0", 0]]), queue = [[0, 0]];
      for (const [x, y] of queue) {
        for (const [nx, ny] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
          if (open(nx, ny) && !steps.has(nx + "," + ny)) { steps.set(nx + "," + ny, steps.get(x + "," + y) + 1); queue.push([nx, ny]); }
        }
        if (!perf()) await nextTick();
      }
      length.value = steps.get("0,63");
    });`);
  sim.step();
  expect(sim.signal("chip.Length")).toBe(-1);
  sim.step(100);
  // 32 rows are each crossed in 63 steps, with 63 steps down.
  expect([faultOf(sim), logOf(sim), sim.signal("chip.Length")]).toEqual([undefined, [], 32 * 63 + 63]);
});

test("memory is capped at 4 MB, with a warning first, and the fault cannot be caught", async () => {
  const sim = await withScript(`const kept = [], n = output("N", 0);
    onTick(() => { try { kept.push(new Uint8Array(1 << 16)); n.value++; } catch { print("caught"); } });`);
  sim.step(100);
  expect(faultOf(sim)).toMatchObject({ kind: "memory", line: 2 });
  expect(logOf(sim)).toEqual([expect.stringMatching(/^warning: The chip holds/)]);
  // 4 MB is 64 such buffers, minus the script API's own allocations.
  expect(sim.signal("chip.N")).toSatisfy((n) => n >= 58 && n < 64);
});

test("the memory quota can be raised, and memoryLeft tracks allocations", async () => {
  const [before, after] = await evaluate("[memoryLeft(), (globalThis.big = new Uint8Array(8e6), memoryLeft())]", {
    chip: { quota: { memory: 16 << 20 } },
  });
  expect(Math.abs(before - after - 8e6)).toBeLessThan(2000);
});

test("cycles that hold large buffers are collected", async () => {
  const sim = await withScript("onTick(() => { const a = { data: new Uint8Array(100000) }; a.self = a; });");
  sim.step(300);
  expect(faultOf(sim)).toBeUndefined();
});

test.each([
  "const f = (n) => (n ? 1 + f(n - 1) : 0);",
  "const f = (n) => (n ? 1 + [n - 1].map(f)[0] : 0);",
  "const f = (n) => (n ? 1 + f.call(null, n - 1) : 0);",
  "const f = (n) => ({ get v() { return n ? 1 + f(n - 1) : 0; } }).v;",
  "function* g(n) { if (n) { yield 1; yield* g(n - 1); } } const f = (n) => [...g(n)].length;",
])("recursion reaches 200 frames: %s", async (definition) => {
  expect(logOf(await withScript(`${definition} print(f(200));`))).toEqual(["200"]);
});

test.each([
  ["handlers", "for (let i = 0; i <= 256; i++) onTick(() => {});", /256 handlers/],
  ["timers", "for (let i = 0; i <= 1024; i++) sleep(9);", /1024 timers/],
  ["ports", 'for (let i = 0; i <= 256; i++) output("P" + i, 0);', /256 ports/],
  ["text on a port", 'output("S", "x".repeat(1001));', /1000 characters/],
  ["a ranger's list", "ranger(1, { ignore: Array(251).fill(body()) });", /250 bodies/],
])("%s are bounded", async (_, source, message) => {
  expect(faultOf(await withScript(source)).message).toMatch(message);
});

test("the log is bounded in line length, lines per run and lines kept", async () => {
  const sim = await withScript('print("x".repeat(5000)); onTick(() => { for (let i = 0; i < 210; i++) print(i); });');
  sim.step();
  expect([logOf(sim)[0].length, logOf(sim).length, logOf(sim).at(-1)]).toEqual([
    1000,
    202,
    expect.stringMatching(/rest were dropped/),
  ]);
  sim.step(10);
  expect(logOf(sim)).toHaveLength(1000);
});

test("a chip receives at most 32 collisions per tick", async () => {
  const balls = Array.from({ length: 40 }, (_, i) => [
    `b${i}`,
    { sphere: 1, pos: [i * 4 - 80, 0, 102], vel: [0, 0, -10] },
  ]);
  const sim = await withScript('const n = output("N", 0); onCollision(() => n.value++);', {
    base: { box: [200, 9, 2], frozen: true },
    bodies: Object.fromEntries(balls),
  });
  sim.step(2);
  expect([sim.signal("chip.N"), logOf(sim)]).toEqual([32, [expect.stringMatching(/32 collision or damage events/)]]);
});

test.each([
  "Promise.reject(new Error('lost'));",
  "onTick(async () => { throw new Error('lost'); });",
  "after(0, async () => { await nextTick(); throw new Error('lost'); });",
  "await nextTick(); throw new Error('lost');",
  "Promise.all([sleep(0), Promise.reject(new Error('lost'))]).then(() => {});",
  "Array.prototype.push = Map.prototype.set = () => {}; Promise.reject(new Error('lost'));",
])("an unhandled rejection is a fault: %s", async (source) => {
  const sim = await withScript(`\n${source}`);
  sim.step(3);
  expect(faultOf(sim)).toMatchObject({ kind: "error", message: "lost", line: 2 });
});

test("a rejection that is handled within its run is not a fault", async () => {
  const sim = await withScript(
    "const fail = async () => { throw 1; }; onTick(async () => { const p = fail(); await 0; try { await p; } catch { print('ok'); } });",
  );
  sim.step(2);
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, ["ok", "ok"]]);
});

test("spawned bodies that all overlap fault their chip and are removed, but a wall of as many bodies stays", async () => {
  const build = (place) => `for (let i = 0; i < 64; i++) spawn({ box: vec(20), pos: ${place} });`;
  const sim = await simulate({
    chips: {
      heap: { source: build("vec(900, 0, 50)") },
      wall: { source: build("vec(0, (i % 16) * 20, 10 + (i >> 4) * 20)") },
    },
  });
  sim.step(50);
  expect([faultOf(sim, "heap").message, faultOf(sim, "wall"), sim.bodies().length]).toEqual([
    expect.stringMatching(/about to overlap too much/),
    undefined,
    64,
  ]);
});

test("a script's bullets cause at most two substeps, however many collide in the tick", async () => {
  const sim = await withScript(`for (let i = 0; i < 20; i++)
    for (const side of [-1, 1]) spawn({ sphere: 1, pos: vec(side * (5 + 2.5 * i), 10 * i, 0), vel: vec(-4000 * side, 0, 0) });`);
  sim.step();
  expect(sim.signal("world.substeps")).toBe(2);
});
