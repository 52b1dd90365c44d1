import fc from "fast-check";
import { expect, test } from "vitest";
import { JOINT_TYPES, PART_TYPES } from "../../engine/world/catalogue";
import { car, chain, worstGap } from "../support/contraptions";
import { expectNear, SEEDED, SLAB, SPACE, simulate } from "../support/simulation";
import { runLength } from "../support/soak";

const warningsOf = (sim) => sim.report().warnings;
const nonFinite = (sim) =>
  Object.entries(sim.signals()).filter(([, value]) => typeof value === "number" && !Number.isFinite(value));

test("a 1,000 kg car on 20 kg wheels drives forward, and keeps its axles within 0.5 units", async () => {
  const rig = car(1000);
  const sim = await simulate(rig.scene);
  expect(worstGap(sim, rig, 400)).toBeLessThan(0.5);
  // Rolling: the torque 4·α·I moves the mass m + 4·(20 + I/r²), where I = 20·r²/2.
  const acceleration = (4 * 0.017426 * 3000 * 10 * 15) / (1000 + 4 * 30);
  expectNear(sim.signal("chassis.vel.x") / (acceleration * sim.report().time), 1, 0.1);
  expect(warningsOf(sim)).toEqual([]);
});

test.each([
  ["axis", 1],
  ["rope", 1],
  ["axis", 50],
  ["rope", 50],
])("20 links on %s joints hold together under a load of %d links", async (type, load) => {
  const rig = chain(type, 20, load);
  const sim = await simulate(rig.scene);
  expect([worstGap(sim, rig, 150) < 1, warningsOf(sim)]).toEqual([true, []]);
});

test("a mass ratio above the limit causes a warning at load, which names the joints and the remedy", async () => {
  expect(warningsOf(await simulate(car(50_000, 1).scene))).toEqual([
    expect.stringMatching(/"wheel0" may stretch.*50000 times.*Make "wheel0" heavier/),
  ]);
});

test("bodies that hang separately from a frozen body cause no mass ratio warning", async () => {
  const bodies = {
    hook: { sphere: 5, pos: [0, 0, 200], frozen: true },
    fly: { sphere: 1, mass: 0.01, pos: [20, 0, 200] },
    anvil: { sphere: 5, mass: 5000, pos: [-20, 0, 200] },
  };
  const joints = { thread: { type: "rope", a: "fly", b: "hook" }, cable: { type: "rope", a: "anvil", b: "hook" } };
  expect(warningsOf(await simulate({ bodies, joints }))).toEqual([]);
});

test("redundant joints cause a warning at load, but a door on two collinear hinges does not", async () => {
  const hinge = (at, axis) => ({ type: "axis", a: "base", at, axis });
  const warned = async (two) =>
    warningsOf(await simulate({ bodies: { base: SLAB }, joints: { one: hinge([24, 0, 95], [0, 0, 1]), two } }));
  expect(await warned(hinge([24, 0, 105], [0, 0, -1]))).toEqual([]);
  expect(await warned(hinge([-24, 0, 100], [0, 1, 0]))).toEqual([
    expect.stringMatching(/over-constrained.*"one", "two"/),
  ]);
});

test("conflicting joints stay finite, and a warning names them", async () => {
  const rope = (x) => ({ type: "rope", a: "base", to: [x, 0, 100], length: 50 });
  const sim = await simulate({ bodies: { base: SLAB }, joints: { left: rope(-100), right: rope(100) } });
  sim.step(300);
  expect([nonFinite(sim), warningsOf(sim)]).toEqual([
    [],
    [expect.stringMatching(/over-constrained.*(?=.*"left")(?=.*"right")/)],
  ]);
});

test("removing a body removes its joints, parts, chips and wires, and resets the inputs that they drove", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { base: SLAB, other: { sphere: 5, pos: [90, 0, 100] } },
    joints: { weld: { type: "weld", a: "base", b: "other" }, rope: { type: "rope", a: "other", b: "wheel" } },
    parts: { wheel: { type: "wheel", on: "base" }, jet: { type: "thruster", on: "other", force: 1 } },
    chips: { chip: { on: "base", source: 'output("A", 1)' } },
    wires: { "jet.A": "chip.A", "wheel.Go": "chip.A" },
  });
  sim.step();
  sim.remove("base");
  sim.step();
  expect([...new Set(Object.keys(sim.signals()).map((name) => name.split(".")[0]))]).toEqual(["other", "jet", "world"]);
  expect(sim.signal("jet.A")).toBe(0);
  sim.set("jet.A", 2);
});

const NAMES = ["b0", "b1", "b2", "b3", "b4"];
const point = fc.tuple(
  ...[
    [-40, 40],
    [-40, 40],
    [5, 90],
  ].map(([min, max]) => fc.integer({ min, max })),
);
const level = fc.constantFrom(0, 1, 1, -1, 50, 1e308, -1e308);
const inputsOf = (type, value) =>
  Object.fromEntries(
    Object.entries(type.inputs ?? {}).flatMap(([name, port]) =>
      port.type === "number" && name !== "Pop" ? [[name, value]] : [],
    ),
  );
const REQUIRED = {
  constant: { value: 1 },
  gate: { action: "accumulator" },
  keyboard: { key: "a" },
  encoder: { joint: "crank" },
  gps: { noise: 1, delay: 0.1 },
};

const GEARABLE = { crank: { type: "motor", a: "b3", b: "b2" }, ram: { type: "slider", a: "b4", b: "b0", max: 9 } };

const randomJoint = fc
  .tuple(
    fc.constantFrom(...Object.keys(JOINT_TYPES), "forceweld"),
    fc.shuffledSubarray([...NAMES, "world"], { minLength: 2, maxLength: 2 }),
    point,
    level,
  )
  .map(([type, [a, b], at, value]) =>
    type === "forceweld"
      ? { type: "weld", a, b, forceLimit: 300 }
      : type === "gear"
        ? { type, driver: "crank", driven: "ram", ratio: at[0] || 1 }
        : { type, a, b, at, inputs: inputsOf(JOINT_TYPES[type], value) },
  );
const randomPart = fc
  .tuple(fc.constantFrom(...Object.keys(PART_TYPES)), fc.constantFrom(...NAMES, "world"), point, level)
  .map(([type, on, direction, value]) => ({
    type,
    on: type === "player" ? "world" : on,
    direction,
    ...REQUIRED[type],
    inputs: inputsOf(PART_TYPES[type], value),
  }));
const named = (prefix, list) => Object.fromEntries(list.map((entry, i) => [prefix + i, entry]));

test("random contraptions of every device type stay finite, and a restore after edits matches an unedited run at every tick", async () => {
  const bodies = fc.array(
    fc.record({
      box: fc.constant([14, 10, 8]),
      pos: point,
      mass: fc.constantFrom(20, 50, 200),
      material: fc.constant("metal"),
    }),
    { minLength: 5, maxLength: 5 },
  );
  await fc.assert(
    fc.asyncProperty(
      bodies,
      fc.array(randomJoint, { minLength: 2, maxLength: 7 }),
      fc.array(randomPart, { maxLength: 6 }),
      async (list, joints, parts) => {
        const scene = {
          bodies: named("b", list),
          joints: { ...named("j", joints), ...GEARABLE },
          parts: named("p", parts),
          timeline: [
            { tick: 9, set: { "j0.broken": 1 } },
            { tick: 35, set: { "j0.broken": 0 } },
          ],
        };
        const [sim, twin] = [await simulate(scene), await simulate(scene)];
        sim.step(25);
        twin.step(25);
        const saved = sim.snapshot();
        sim.remove("j1");
        sim.step(3);
        sim.remove("b0");
        sim.step(3);
        sim.restore(saved);
        for (let i = 0; i < 40; i++) {
          sim.step();
          twin.step();
          expect(sim.hash()).toBe(twin.hash());
        }
        expect(nonFinite(sim)).toEqual([]);
        sim.dispose();
        twin.dispose();
      },
    ),
    { ...SEEDED, numRuns: runLength({ quick: 15, soak: 150 }), endOnFailure: true },
  );
});
