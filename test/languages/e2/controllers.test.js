import { expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";
import { expectNear, faultOf, logOf, vectorOf, withScript } from "../../support/simulation";

const ANGLES = ["pitch", "yaw", "roll"];

async function simulated(source, ticks, { chip, ...scene } = {}) {
  const sim = await withScript(source, { ...scene, chip: { language: "e2", ...chip } });
  sim.step(ticks);
  expect(faultOf(sim)).toBeUndefined();
  return sim;
}

test("an attitude controller reaches its target, along the same path as its TypeScript version", async () => {
  const e2 = await simulated(
    `runOnTick(1)
    E = entity():isWeldedTo()
    Turn = E:toLocalAxis(rotationVector(quat(ang(30, 100, -20)) / quat(E)))
    if (tickClk()) { E:applyTorque((150 * Turn - 12 * E:angVelVector()) * E:inertia()) }`,
    0,
  );
  const typescript = await withScript(`const b = body();
    onTick(() => {
      const turn = b.toLocalAxis(rotationVector(quat(ang(30, 100, -20)).div(b.quat())));
      b.applyTorque(turn.mul(150).sub(b.angVelVector().mul(12)).mul(b.inertia()));
    });`);
  for (let tick = 0; tick < 100; tick++) {
    for (const sim of [e2, typescript]) sim.step();
    expectNear(vectorOf(e2, "base.angles", ANGLES), vectorOf(typescript, "base.angles", ANGLES), 1e-3);
  }
  expectNear(vectorOf(e2, "base.angles", ANGLES), [30, 100, -20], 0.01);
});

test("offset forces level a body", async () => {
  const source = `runOnTick(1) E = entity()
    Pull = (vec(0, 0, 1) * 40 - $Up * 600) * E:mass() / 20
    applyOffsetForce(Pull, E:pos() + E:up() * 10), applyOffsetForce(-Pull, E:pos() - E:up() * 10)`;
  const sim = await simulated(`@persist Up:vector\nUp = entity():up() if (first()) { Up = Up }\n${source}`, 600, {
    base: { angles: [25, 0, -35] },
  });
  expectNear(vectorOf(sim, "base.angles", ["pitch", "roll"]), [0, 0], 0.5);
});

test("a PD controller that uses the delta operator reaches its target", async () => {
  const source = `@persist Error:vector\nrunOnTick(1) Error = vec(50, -20, 130) - entity():pos()
    if (!first()) { applyForce((Error * 0.5 + $Error * 12) * entity():mass()) }`;
  expectNear(vectorOf(await simulated(source, 300), "base.pos"), [50, -20, 130], 0.01);
});

test("a hover controller that runs on interval holds its height with a ranger", async () => {
  const source = `interval(10) E = entity()
    applyForce(vec(0, 0, 600 + 40 * (60 - ranger(-500):distance()) - 12 * E:vel():z()) * E:mass() * tickInterval())`;
  const sim = await simulated(source, 300, { world: { gravity: 600, ground: true } });
  expectNear(sim.signal("base.pos.z"), 60, 0.01);
});

test("entity() has the mount's pose, and its carrier's mass", async () => {
  const chip = { at: [10, 0, 0], direction: [1, 0, 0] };
  const source = "@outputs [P F]:vector M\nE = entity() P = E:pos() F = E:up() M = E:mass()";
  const sim = await simulated(source, 0, { chip, base: { angles: [0, 90, 0] } });
  expectNear(
    [...vectorOf(sim, "chip.P"), ...vectorOf(sim, "chip.F"), sim.signal("chip.M")],
    [0, 10, 100, 0, 1, 0, 100],
    1e-4,
  );
});

test("a ranger's settings last for one cast in one run, unless they persist", async () => {
  const source = `runOnTick(1) function cast() { print(ranger(-500):hit()) }
    if (first()) { rangerIgnoreWorld(1) cast() cast() rangerIgnoreWorld(1) exit() }
    cast() rangerPersist(1) rangerIgnoreWorld(1) cast()`;
  expect(logOf(await simulated(source, 2, { world: { ground: true } }))).toEqual([..."011000"]);
});

test("an invalid entity returns default values, and is an error under @strict", async () => {
  expect(await valueInE2("vector", "noentity():toWorld(vec(1)) + noranger():pos()")).toEqual([0, 0, 0]);
  await expect(valueInE2("number", "noentity():mass()", "@strict")).rejects.toThrow("Invalid entity!");
});

test("entity() can be stored in an array and read back", async () => {
  expect(await valueInE2("number", "array(entity())[1, entity] == entity()")).toBe(1);
});
