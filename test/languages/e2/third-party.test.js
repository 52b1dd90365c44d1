import { expect, test } from "vitest";
import { e2Manual } from "../../../runtime/languages/e2/assist/manual";
import { diagnoseWithNotes } from "../../../runtime/languages/e2/index";
import { valueInE2, withE2 } from "../../support/e2";
import { expectNear, faultOf, SPACE, vectorOf } from "../../support/simulation";

const cube = (pos, more) => ({ box: [12, 12, 12], pos, mass: 100, health: 500, ...more });

/** `Mine` and `Theirs` are on either side of the point (0, 0, 500), each with its nearest face 94 units away. */
async function run(source, { ticks = 1, ...scene } = {}) {
  const sim = await withE2(`@inputs [Mine Theirs]:entity\n@outputs N V:vector\nif (first()) { ${source} }`, {
    world: SPACE,
    bodies: { mine: cube([100, 0, 500]), theirs: cube([-100, 0, 500], { owner: "rival" }) },
    chip: { inputs: { Mine: "mine", Theirs: "theirs" } },
    ...scene,
  });
  sim.step(ticks);
  expect(faultOf(sim)).toBeUndefined();
  return sim;
}

const exists = (sim, body) => `${body}.mass` in sim.signals();

test("no call moves, damages or removes another owner's body", async () => {
  const sim = await run(
    `Theirs:setVel(vec(9)), Theirs:teleport(vec()), Theirs:remove(), Theirs:remove(0), Theirs:setHealth(1)
    Theirs:heal(5), Theirs:takeDamage(5, "", vec(99)), Theirs:bone(0):applyForce(vec(99)), Theirs:removeOnDelete(Mine)
    blastDamage(vec(0, 0, 500), 300, 9999), entity():shootTo(vec(0, 0, 500), vec(-1, 0, 0), 0, 5, 50, "")`,
    { ticks: 3 },
  );
  expectNear([vectorOf(sim, "theirs.pos"), sim.signal("theirs.health")], [-100, 0, 500, 500], 1e-4);
  expect(exists(sim, "mine")).toBe(false);
});

test("setVel and teleport work any number of times in a tick", async () => {
  const sim = await run(
    "Mine:setVel(vec(1)), Mine:setVel(vec(0, 20, 0)), Mine:tele(vec()), Mine:teleport(vec(5, 0, 90))",
  );
  expectNear(vectorOf(sim, "mine.pos"), [5, 20 / sim.tickRate, 90], 1e-3);
});

test("a player gains the velocity, and is teleported by the feet", async () => {
  const source = `owner():teleport(vec(7, 0, 300)), owner():setVel(vec(0, 0, 30)), owner():applyPlayerForce(vec(0, 0, 12))
    V = owner():pos()`;
  const sim = await run(source, { parts: { you: { type: "player", at: [0, 200, 0] } } });
  // A player falls even in a world without gravity.
  expectNear([vectorOf(sim, "chip.V"), sim.signal("you.vel.z")], [7, 0, 300, 42 - 600 / sim.tickRate], 1e-3);
});

test("remove waits for its delay, and removeOnDelete follows", async () => {
  const sim = await run(`Mine:remove(0.5), Prop = propSpawn("plate.mdl", 1), Prop:removeOnDelete(Mine)`, { ticks: 32 });
  const bodyCount = () => Object.keys(sim.signals()).filter((name) => name.endsWith(".mass")).length;
  expect(bodyCount()).toBe(4);
  sim.step(4);
  expect([bodyCount(), exists(sim, "mine")]).toEqual([2, false]);
});

test.each(["entity():remove()", "entity():remove(0.02)"])(
  "%s stops the script, and keeps the carrier",
  async (call) => {
    const sim = await withE2(`@outputs N\nif (first()) { ${call} }\nevent tick() { N++ }`);
    sim.step(10);
    expect([sim.signal("chip.N") < 4, exists(sim, "base")]).toEqual([true, true]);
  },
);

test.each(["blastDamage(vec(0, 0, 500), 188, 80)", "explosion(80, 188, vec(0, 0, 500))"])(
  "%s gives half of the damage at half of the radius, and pushes outwards",
  async (call) => {
    const sim = await run(`${call}, N = Mine:health()`);
    expectNear([sim.signal("mine.health"), sim.signal("chip.N")], [460, 460], 1e-6);
    // The impulse is 300 times the damage, times a factor from 0.85 to 1.15.
    expectNear(vectorOf(sim, "mine.vel"), [120, 0, 0], 18);
  },
);

test.each([
  ["oildrum001_explosive", 120 * (1 - 94 / 256)],
  ["oildrum001", 0],
])("breaking the model %s deals %f damage nearby", async (model, damage) => {
  const sim = await withE2(
    `@persist P:entity\nif (first()) { P = propSpawn("${model}.mdl", vec(0, 0, 500), 1) }
    event tick() { P:propBreak() }`,
    { world: SPACE, bodies: { mine: cube([100, 0, 500]) } },
  );
  sim.step(3);
  expectNear(sim.signal("mine.health"), 500 - damage, 1e-6);
});

test("a bullet has the turret's impulse", async () => {
  const sim = await run('entity():shootTo(vec(0, 0, 500), vec(5, 0, 0), 0, 2, 30, "")');
  expectNear([sim.signal("mine.health"), sim.signal("mine.vel.x")], [470, (2 * 44464.7) / sim.tickRate / 100], 1e-3);
});

test.each([
  ["Mine:setHealth(800)", 800],
  ["Mine:setHealth(20), Mine:heal(5)", 25],
  ['Mine:takeDamage(100, "BULLET")', 400],
])("%s leaves a health of %i", async (call, health) => {
  expect((await run(call)).signal("mine.health")).toBe(health);
});

test("runOnDmg runs the script for each damage, and getDamage reports a damage once", async () => {
  const source = `@outputs N Read Kind:string
    if (first()) { runOnDmg(1, entity()), entity():getDamage(), blastDamage(vec(0, 0, 600), 188, 80) }
    if (dmgClk()) { N += dmgDamage(), Kind = dmgType(), Read = entity():getDamage() + entity():getDamage() }`;
  const sim = await withE2(source, { world: SPACE, bodies: { base: cube([0, 0, 500]) } });
  sim.step(4);
  expectNear([sim.signal("chip.N"), sim.signal("chip.Read")], [40, 40], 1e-4);
  expect(sim.signal("chip.Kind")).toBe("Explosive");
});

test("propSleep holds a body in the air until the script wakes it", async () => {
  const sim = await withE2("@inputs Wake\nentity():propSleep(!Wake)", {
    bodies: { base: cube([0, 0, 500], { vel: [50, 0, 0] }) },
  });
  sim.step(10);
  expectNear(vectorOf(sim, "base.pos"), [0, 0, 500], 1e-4);
  sim.set("chip.Wake", 1);
  sim.step(10);
  expect(sim.signal("base.pos.z")).toBeLessThan(495);
});

test.each([
  ['propSpawn("models/sprops/rectangles/size_2/rect_12x12x3.mdl", 1):mass()', 24],
  ['propSpawn("models/sprops/cuboids/height48/size_1/cube_48x48x96.mdl", 1):mass()', 24],
  ["entity():bone(0):entity() == entity():isWeldedTo()", 1],
  ["entity():bones()[0, bone]:pos():z()", 12],
  ["!entity():bone(1) + !nobone() + holoCreate(1):boneCount() + nobone():index()", 1],
  ["rangerOffset(vec(0, 50, 12), vec(0, 0, 12)):bone():index()", -1],
  ['owner():attachmentPos("eyes") == owner():shootPos()', 1],
  // A 24-unit cube has 3,456 square inches.
  ["entity():acfPropHealth()", 44.22],
])("%s is %f", async (expression, value) => {
  expectNear(await valueInE2("number", expression), value, 1e-4);
});

test("a sprite and a light follow their parent, and a cycle of parents is harmless", async () => {
  const sim = await run(`S = Mine:drawSprite("", vec(100, 0, 510), vec(), 255, 1, 1)
    lightCreate(1, vec(100, 5, 510)), lightParent(1, S), Mine:setPos(vec(0, 0, 100)), V = lightPos(1)
    S:parentTo(holoCreate(1)), holoParent(1, S), S:pos(), S:remove(), N = S:isValid() + lightRemainingSpawns()`);
  expectNear([vectorOf(sim, "chip.V"), sim.signal("chip.N")], [0, 5, 110, 19], 1e-4);
});

test("a cycle of parents between a camera and a hologram is harmless", async () => {
  await run(`cameraCreate(1), cameraParent(1, holoCreate(1)), holoParent(1, cameraEntity(1))
    V = cameraPos(1) + holoEntity(1):pos()`);
});

test("a hologram follows a camera that moves during the run", async () => {
  const sim = await run(`cameraCreate(1, vec()), holoCreate(1, vec(0, 0, 5)), holoParent(1, cameraEntity(1))
    holoEntity(1):pos(), cameraPos(1, vec(10, 0, 0)), V = holoEntity(1):pos()`);
  expectNear(vectorOf(sim, "chip.V"), [10, 0, 5], 1e-4);
});

test("holoEntity of a missing index is an error only under @strict", async () => {
  expect(faultOf(await withE2("holoEntity(3):isValid()"))).toBeUndefined();
  expect(faultOf(await withE2("@strict\nholoEntity(3):isValid()")).message).toContain("no hologram 3");
});

test("a function without an effect has one note in a file, and says so in the reference", () => {
  const source = 'soundPlay(1, 1, "a")\nsoundPlay(2, 1, "b")\napplyForce(vec())\nentity():setAlpha(9)';
  const { diagnostics, notes } = diagnoseWithNotes({ entry: "a.e2", read: () => source });
  expect(diagnostics).toEqual([]);
  expect(notes.map(({ line, message }) => [line, message.split(".")[0]])).toEqual([
    [1, "soundPlay has no effect in Tickchip"],
    [4, "setAlpha has no effect in Tickchip"],
  ]);
  const helpOf = (signature) => e2Manual().find(({ signatures }) => signatures.includes(signature)).help;
  expect(helpOf("soundPurge()")).toMatch(/^No effect in Tickchip/);
  expect(helpOf("entity:setVel(vector)")).not.toContain("No effect");
});
