import { expect, test } from "vitest";
import { DT, evaluate, expectNear, faultOf, logOf, T, withScript } from "../support/simulation";

const NOW = "const now = () => Math.round(curtime() * tickRate());";

test("the clock gives the scene's true rate and gravity", async () => {
  expectNear(
    await evaluate("[tickRate(), tickInterval(), curtime(), gravity()]", { world: { gravity: 250 } }),
    [T, DT, 0, 250],
    1e-12,
  );
});

test("after(s) fires once, after ceil(s·t) ticks", async () => {
  const sim = await withScript(`${NOW} after(0.5, () => print(now())); after(0, () => print(now()));`);
  sim.step(200);
  expect(logOf(sim)).toEqual(["0", String(Math.ceil(0.5 * T))]);
});

test("every(s) fires at ceil(k·s·t), without drift", async () => {
  const sim = await withScript(`${NOW} every(0.1, () => print(now()));`);
  sim.step(3000);
  expect(logOf(sim).map(Number)).toEqual(Array.from({ length: 450 }, (_, k) => Math.ceil((k + 1) * 0.1 * T)));
});

test("a timer shorter than a tick fires once per tick, even one that sets itself again", async () => {
  const sim = await withScript(`const a = output("A", 0), b = output("B", 0);
    every(0, () => a.value++);
    (function again() { after(0, () => { b.value++; again(); }); })();`);
  sim.step(10);
  expect([sim.signal("chip.A"), sim.signal("chip.B")]).toEqual([10, 10]);
});

test("timers run first, then handlers in order; a cancelled one does not run", async () => {
  const sim = await withScript(`onTick(() => { print("a"); stopB(); });
    const stopB = onTick(() => print("b"));
    const stopC = onTick(() => { print("c"); stopC(); });
    after(0, () => { print("timer"); stopLate(); });
    const stopLate = after(0, () => print("late"));`);
  sim.step(2);
  expect(logOf(sim)).toEqual(["timer", "a", "c", "a"]);
});

test("await works at the top level, across ticks", async () => {
  const sim = await withScript(
    `${NOW} await nextTick(); print(now()); await nextTick(); print(now()); await sleep(1); print(now());`,
  );
  sim.step(100);
  expect(logOf(sim)).toEqual(["0", "1", String(1 + Math.ceil(T))]);
});

test("a chip with nothing due uses no fuel", async () => {
  const sim = await withScript("every(1, () => {});");
  const busy = [];
  for (let tick = 0; tick < 140; tick++) {
    sim.step();
    if (sim.signal("chip.quota.fuel") > 0) busy.push(tick);
  }
  expect(busy).toEqual([Math.ceil(T), Math.ceil(2 * T)]);
});

test("onCollision reports a landing once, with its speed and an impulse of (1 + e)·m·v", async () => {
  const sim = await withScript(
    "onCollision((c) => print(JSON.stringify([c.body.name(), c.other, c.normal.z, c.pos.z, c.speed, c.impulse])));",
    {
      world: { ground: "metal" },
      base: { pos: [0, 0, 30], vel: [0, 0, -200] },
    },
  );
  sim.step(300);
  expect(logOf(sim)).toHaveLength(1);
  const [own, other, normal, height, speed, impulse] = JSON.parse(logOf(sim)[0]);
  expect([own, other]).toEqual(["base", null]);
  expectNear([normal, speed, impulse / (1.0625 * 100 * 200)], [1, 200, 1], 0.001);
  expectNear(height, 0, 200 * DT);
});

test("a resting body that sleeps and is woken has no new collision", async () => {
  const sim = await withScript("onCollision(() => print('hit')); every(2, () => body().applyForce(vec(50, 0, 0)));", {
    world: { ground: true, gravity: 600 },
    base: { pos: [0, 0, 6] },
  });
  sim.step(500);
  expect(logOf(sim)).toEqual(["hit"]);
});

test.each(["after(-1, () => {})", "every(NaN, () => {})", "onTick(5)", "after(() => {}, 1)"])(
  "%s is refused",
  async (code) => {
    expect(faultOf(await withScript(code))).toMatchObject({
      kind: "error",
      message: expect.stringMatching(/Expected/),
    });
  },
);
