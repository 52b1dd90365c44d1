import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { faultOf, logOf, simulate, withScript } from "../support/simulation";

const COUNTER = 'const s = persist({ n: 0 }), n = output("N", 0); onTick(() => { n.value = ++s.n; });';

test("reloading the same PID controller in flight changes nothing at all", async () => {
  const [scene, source] = ["scene.json", "ts"].map((ending) =>
    readFileSync(`scripts/hover-pid/hover-pid.${ending}`, "utf8"),
  );
  const [left, right] = await Promise.all([0, 1].map(() => simulate(scene, { files: { "hover-pid.ts": source } })));
  for (let i = 0; i < 20; i++) {
    left.step(25);
    right.step(25);
    expect(right.reload("pilot", source)).toEqual({ ok: true });
    expect(right.hash()).toBe(left.hash());
  }
});

test("a trial run's state, pushes and log lines are discarded", async () => {
  const sim = await withScript(COUNTER);
  sim.step(5);
  sim.reload("chip", `${COUNTER} onTick(() => { print("tick"); body().applyForce(vec(100, 0, 0)); });`);
  sim.step();
  expect([sim.signal("chip.N"), logOf(sim)]).toEqual([6, ["tick"]]);
  expect(sim.signal("base.vel.x")).toBeCloseTo(1, 5);
});

test.each([
  ["does not compile", "\nconst = 5;", "syntax"],
  ["throws at the top level", "body().applyForce(vec(999));\nnull.x;", "error"],
  ["throws in its trial run", "body().applyForce(vec(999));\nonTick(() => null.x);", "error"],
  ["never ends its trial run", "let i = 0;\nonTick(() => { for (;;) i++; });", "fuel"],
])("code that %s leaves the old code running", async (_, source, kind) => {
  const sim = await withScript(COUNTER);
  sim.step(5);
  expect(sim.reload("chip", source)).toMatchObject({ ok: false, fault: { kind, file: "chip.ts", line: 2 } });
  sim.step(5);
  expect([sim.signal("chip.N"), sim.signal("base.vel.x"), faultOf(sim)]).toEqual([10, 0, undefined]);
});

test("a faulted chip resumes with the state of its last successful run", async () => {
  const sim = await withScript(`${COUNTER} onTick(() => { if (s.n === 4) throw new Error("four"); });`);
  sim.step(10);
  expect(sim.signal("chip.N")).toBe(3);
  sim.reload("chip", COUNTER);
  sim.step();
  expect([sim.signal("chip.N"), sim.report().chips.chip.status]).toEqual([4, "running"]);
});

test("a chip that never loaded receives the scene's inputs when it does load", async () => {
  const sim = await withScript("oops(", {
    chip: { inputs: { A: 5 } },
    timeline: [{ tick: 1, set: { "chip.B.y": 6 } }],
  });
  sim.step(3);
  sim.reload("chip", 'print(input("A", 0).value, input("B", vec(1)).value)');
  expect(logOf(sim)).toEqual(["5 vec(1, 6, 1)"]);
});

test("persist matches by name and type, not by order", async () => {
  const sim = await withScript(
    'persist({ a: 1, b: 2 }); persist({ c: 3, deep: { x: 1, y: 2 } }); persist("pid", { a: 9 });',
  );
  sim.reload(
    "chip",
    'print(persist("pid", { a: 0 }), persist({ c: 0, deep: { y: 0, z: 7 }, fresh: 4 }), persist({ b: "text", a: 0 }));',
  );
  expect(logOf(sim)).toEqual(['{ a: 9 } { c: 3, deep: { x: 1, y: 2, z: 7 }, fresh: 4 } { b: "text", a: 1 }']);
});

test("persist keeps every documented kind of value", async () => {
  const sim =
    await withScript(`persist({ v: vec(1, 2, 3), a: ang(4, 5, 6), q: quat(), b: body(), list: [vec(1), [NaN]], map: new Map([["k", -Infinity]]),
    set: new Set([1]), floats: new Float32Array([0.5]), big: 7n, flag: true, maybe: vec(2) });`);
  sim.reload(
    "chip",
    `const s = persist({ v: vec(), a: ang(), q: quat(0, 0, 0, 0), b: body(), list: [], map: new Map(), set: new Set(),
    floats: new Float32Array(), big: 0n, flag: false, maybe: null });
    print(...Object.values(s), s.b === body());`,
  );
  expect(logOf(sim)).toEqual([
    'vec(1, 2, 3) ang(4, 5, 6) quat(1, 0, 0, 0) body("base") [vec(1, 1, 1), [NaN]] [["k", -Infinity]] [1] [0.5] 7 true vec(2, 2, 2) true',
  ]);
});

test("a value that cannot be persisted is reset with a warning, and the others survive", async () => {
  const sim = await withScript("const s = persist({ f: () => 1, loop: {}, n: 5 }); s.loop.self = s.loop;");
  sim.reload("chip", "print(persist({ n: 0, loop: {} }))");
  expect(logOf(sim)).toEqual([
    expect.stringMatching(/"f" is reset/),
    expect.stringMatching(/"loop" is reset/),
    "{ n: 5, loop: {} }",
  ]);
});

test("a name persisted twice is an error", async () => {
  expect(faultOf(await withScript("persist({ n: 1 });\npersist({ n: 2 });"))).toMatchObject({
    line: 2,
    message: expect.stringMatching(/"n" is persisted twice/),
  });
});

test("an input keeps a value that was set, and otherwise takes the new default", async () => {
  const sim = await withScript(
    'input("Set", 1); input("Unset", 1); output("Held", 0).value = 5; output("Redeclared", 1);',
  );
  sim.set("chip.Set", 7);
  sim.reload("chip", 'input("Set", 2); input("Unset", 2); output("Held", 0); output("Redeclared", 2);');
  expect(sim.signals()).toMatchObject({ "chip.Set": 7, "chip.Unset": 2, "chip.Held": 5, "chip.Redeclared": 2 });
});

test("a reload without text reads the script and its imports again", async () => {
  const files = { "a.ts": 'import { k } from "./k"; print(k);', "k.ts": "export const k = 1;" };
  const sim = await simulate({ chips: { chip: { script: "a.ts" } } }, { files: (path) => files[path] });
  files["k.ts"] = "export const k = 2;";
  sim.reload("chip");
  expect(logOf(sim)).toEqual(["1", "2"]);
});
