import { describe, expect, test } from "vitest";
import { withE2 } from "../../support/e2";
import { expectNear, faultOf, logOf, SPACE, T, vectorOf } from "../../support/simulation";

const PRELUDE = `
@outputs N V:vector S:string
@persist P:entity K
function entity named(Name:string) { findByName(Name), return find() }
Base = entity():isWeldedTo()
`;

/** The outputs N, V and S of a script, after some ticks. */
async function outcome(source, scene, ticks = 0) {
  const sim = await withE2(PRELUDE + source, scene);
  if (ticks) sim.step(ticks);
  expect(faultOf(sim)?.message).toBeUndefined();
  return { sim, N: sim.signal("chip.N"), V: vectorOf(sim, "chip.V"), S: sim.signal("chip.S") };
}

/** Each case is a script that sets one output, and that output's expected value. */
const cases = (scene, rows) =>
  test.each(rows)("%s", async (source, expected, ticks) => {
    const { N, V, S } = await outcome(source, scene, ticks);
    if (typeof expected === "string") expect(S).toBe(expected);
    else expectNear(Array.isArray(expected) ? V : N, expected, 1e-3);
  });

const CUBE = '"models/hunter/blocks/cube1x1x1.mdl"';

const THREE_BODIES = {
  bodies: {
    slab: {
      box: [40, 20, 10],
      pos: [100, 0, 50],
      angles: [0, 90, 0],
      frozen: true,
      color: "#ff8000",
      material: "wood",
    },
    drum: { cylinder: { radius: 10, height: 30 }, pos: [0, 200, 50], frozen: true, health: 40, owner: "rival" },
    ell: {
      shapes: [{ box: [10, 10, 10] }, { box: [10, 10, 10], at: [20, 0, 0] }],
      pos: [0, -300, 50],
      frozen: true,
    },
  },
};

describe("an entity", () =>
  cases(THREE_BODIES, [
    ['V = named("slab"):boxSize()', [40, 20, 10]],
    ['V = named("slab"):aabbWorldMin()', [90, -20, 45]],
    ['V = named("slab"):nearestPoint(vec(0, 100, 52))', [90, 20, 52]],
    ['V = named("ell"):boxMax() + named("ell"):massCenterL()', [35, 5, 5]],
    ['N = named("slab"):radius()', Math.hypot(20, 10, 5)],
    ['N = named("drum"):volume()', Math.PI * 100 * 30],
    ['N = named("drum"):surfaceArea()', 2 * Math.PI * 10 * (30 + 10)],
    ['N = named("drum"):health() + Base:health()', 40],
    ['V = matrix4(named("slab")):pos() + matrix(named("slab")):x()', [100, 1, 50]],
    ['V = named("slab"):getColor()', [255, 128, 0]],
    ["Base:setColor(vec(300, 20, -1), 7), V = Base:getColor() + Base:getAlpha()", [262, 27, 7]],
    ['Base:setSubMaterial(2, "a"), S = Base:getSubMaterial(1) + Base:getSubMaterial(2)', "a"],
    ['named("drum"):setAlpha(1), N = named("drum"):getAlpha()', 255],
    ['S = Base:type() + " " + entity():type() + " " + owner():type()', "prop_physics gmod_wire_expression2 player"],
    ["N = 1, foreach (K, E:entity = entities()) { N *= entity(E:id()) == E }", 1],
    ['N = (Base:owner() == owner()) + 2 * named("drum"):owner():isValid()', 1],
    ['Base["k", number] = 5, N = Base["k", number] + entity()["k", number]', 5],
    ["N = array(owner())[1, entity]:isPlayer() + array(ranger(1))[1, entity]:isValid()", 1],
    ["Base:propSetAngVelocity(vec(0, 0, 90)), V = Base:velAtPoint(vec(2, 0, 12))", [0, Math.PI, 0]],
    ["S = pointContents(vec(0, 0, -1)) + pointContents(vec(0, 0, 1)) + propGravity():z()", "solidempty-600"],
  ]));

describe("a player", () => {
  const parts = { me: { type: "player", at: [100, 0, 0], aim: [45, 90, 0] } };
  cases({ parts }, [
    ["V = owner():pos()", [100, 0, 0]],
    ["V = owner():shootPos()", [100, 0, 64]],
    ["V = owner():aimPos()", [100, 64, 0]],
    ["V = owner():forward() + owner():aimNormal()", [0, 1, 1]],
    ["V = owner():boxMin() + owner():boxCenterW()", [84, -16, 36]],
    ["N = owner():aimEntity():isWorld() + players():count() + owner():health()", 102],
    ['S = findPlayerBySteamID(owner():steamID()):name() + findByClass("player")', "me1"],
    ['S = steamIDTo64("STEAM_0:1:4") + steamIDFrom64("76561197960265738")', "76561197960265737STEAM_0:0:5"],
    ["owner():setPos(vec(0, 0, 500)), V = owner():pos()", [100, 0, 0]],
  ]);

  test("the key functions read the player's inputs", async () => {
    const source = 'runOnTick(1), N = owner():keyForward() + 2 * owner():keyPressed("W") + 4 * owner():keyBack()';
    const { sim } = await outcome(source, { parts });
    sim.set("me.Forward", 1);
    sim.step(2);
    expect(sim.signal("chip.N")).toBe(3);
  });

  test("connecting, using the chip, dying and disconnecting each cause a run", async () => {
    const source = `runOnPlayerConnect(1), runOnPlayerDisconnect(1), runOnDeath(1), runOnUse(1)
      if (playerConnectClk()) { S += "+" + lastConnectedPlayer():name() }
      if (useClk()) { S += " used", useClk():takeDamage(100) }
      if (deathClk()) { S += " died:" + lastDeathVictim():isAlive() }
      if (playerDisconnectClk()) { S += " left" }`;
    const { sim } = await outcome(source);
    sim.add({ parts: { me: { type: "player", at: [-50, 0, 0], aim: [45, 0, 0] } } });
    sim.step(2);
    sim.set("me.Use", 1);
    sim.step(4);
    sim.remove("me");
    sim.step(2);
    expect(sim.signal("chip.S")).toBe("+me used died:0 left");
  });

  test("turning a player trigger on costs the same fuel with any number of bodies", async () => {
    const fuels = [];
    for (const count of [0, 200]) {
      const { sim } = await outcome("if (tickClk()) { runOnDeath(1) } runOnTick(1)", {}, 0);
      const crates = Array.from({ length: count }, (_, i) => [
        `c${i}`,
        { sphere: 1, pos: [9 * i, 900, 0], frozen: true },
      ]);
      sim.add({ bodies: Object.fromEntries(crates) });
      sim.step();
      fuels.push(sim.signal("chip.quota.fuel"));
    }
    expect(fuels[0]).toBeGreaterThan(0);
    expect(fuels[1]).toBe(fuels[0]);
  });

  test("without a player, owner() is a stand-in, and one warning is logged", async () => {
    const { sim, V } = await outcome("runOnTick(1), V = owner():shootPos() + owner():eye() * owner():isAlive()", {}, 3);
    expect(V).toEqual([-127, 0, 64]);
    expect(logOf(sim).filter((line) => line.includes("stand-in"))).toHaveLength(1);
  });
});

describe("a search", () =>
  cases(THREE_BODIES, [
    ["N = findInSphere(vec(100, 30, 50), 10.1) + 10 * findInSphere(vec(100, 30, 50), 9.9)", 1],
    ["N = findInBox(vec(200, 19, 0), vec(50, 100, 100))", 1],
    ["N = findInCone(vec(0, 50, 50), vec(0, 1, 0), 500, 10), S = find():name()", "drum"],
    ["N = findInBox(vec(200, 21, 0), vec(50, 100, 100))", 0],
    ['N = findByClass("PROP_*")', 4],
    ['findExcludePlayer("play"), findByName("*L*"), find():propDelete(), S = findToTable()[1, entity]:name()', "ell"],
    ['findExcludeEntity(Base), findIncludePlayerProps(owner()), N = findByClass("prop_physics")', 2],
    ['findIncludeClass("^play"), N = findInSphere(vec(), 1000)', 1],
    ['findByClass("prop_physics"), findSortByDistance(vec(0, 500, 0)), S = findResult(4):name()', "ell"],
    [
      'findByClass("*"), findClipFromName("^s"), findClipToRegion(vec(0, -1, 0), vec(0, 1, 0)), N = findClipToClass("prop")',
      2,
    ],
    ['for (I = 1, 15) { N += findByName("slab") }', 10],
    ['runOnTick(1), N += findByName("slab") * (curtime() > 1)', 20, Math.round(2 * T)],
  ]));

describe("constraints", () => {
  const at = (z) => ({ box: [4, 4, 4], pos: [0, 0, z] });
  const bodies = { one: at(50), two: at(60), three: at(70) };
  const joints = {
    w: { type: "weld", a: "base", b: "one" },
    h: { type: "axis", a: "two", b: "base" },
    p: { type: "parent", a: "three", b: "two" },
  };
  cases({ bodies, joints }, [
    ['S = Base:isWeldedTo():name() + Base:isConstrainedTo("Axis"):name() + Base:isConstrainedTo(4):name()', "onetwo"],
    // The chip counts as one more weld on its carrier.
    ['N = Base:hasConstraints() + 10 * Base:hasConstraints("weld")', 23],
    ["N = entity():getConstraints():count() + 10 * Base:getConnectedEntities():count()", 43],
    ['N = Base:getConnectedEntities("all", "-axis"):count()', 2],
    ['S = named("three"):parent():name() + named("two"):children()[1, entity]:name()', "twothree"],
    ['if (first()) { Base:constraintBreak("axis") }, interval(10), N = Base:hasConstraints()', 2, 3],
    ["if (first()) { weld(world(), Base) }, interval(10), N = Base:isWeldedTo(2):isWorld()", 1, 3],
  ]);
});

describe("a ranger", () =>
  cases(THREE_BODIES, [
    ["V = rangerOffsetHull(vec(50, 0, 50), vec(50, 0, -50), vec(-1, -1, -9), vec(1, 1, 1)):pos()", [50, 0, 9]],
    ["N = rangerOffsetHull(Base, vec(50, 0, 50), vec(50, 0, -50)):distance()", 38],
    ["N = rangerOffset(999999999999, vec(50, 0, 50), vec(0, 0, -1)):distance()", 50],
    ["N = ranger(-100, 0, 1):distance()", 12 * Math.SQRT2],
    ["N = rangerAngle(-100, 60, 0):distance()", 24],
    ['rangerFlags("IZ"), S = rangerFlags() + ranger(-100):hit() + rangerFlags()', "iz0e"],
    ["S = rangerOffset(vec(100, 0, 99), vec(100, 0, 0)):matType()", "wood"],
    [
      'T = ranger(-20):toTable(), V = T["StartPos", vector] + T["Normal", vector] * T["Fraction", number]',
      [0, 0, 11.4],
    ],
    ["rangerWhitelist(1), rangerFilter(Base), N = rangerOffset(vec(200, 0, 20), vec(0, 0, 20)):distance()", 188],
    ["N = ranger(1 / 0) ? 1 : 2", 2],
  ]));

describe("propcore", () => {
  cases({ world: SPACE }, [
    [`V = propSpawn(${CUBE}, 1):pos()`, [0, 0, 37]],
    ['V = propSpawn("models/hunter/blocks/cube025x2x075.mdl", 1):boxSize() / 47.45', [0.25, 2, 0.75]],
    ['V = propSpawn("models/sprops/rectangles/size_2/rect_12x18x3.mdl", 1):boxSize()', [18, 12, 3]],
    ['N = propSpawn("no model", 1):isValid() + propSpawn(Base, vec(99), 0):volume()', 24 ** 3],
    [`for (I = 1, 70) { N += propSpawn(${CUBE}, vec(I * 50), 1):isValid() }, N += propCanCreate()`, 64],
    [`N = array(propSpawn(${CUBE}, 1), 5, owner()):propDelete() + 10 * findByClass("prop_physics")`, 11],
    ["Base:setPos(vec(1, 2, 99999)), Base:setPos(vec(5)), V = Base:pos()", [1, 2, 16384]],
    [
      "Base:propManipulate(vec(9), ang(0, 90, 0), 1, 0, 1), V = Base:toWorld(vec(1, 0, 0)) * Base:isFrozen()",
      [9, 10, 9],
    ],
    ["Base:setMass(-1), N = Base:mass() * 1000", 1],
    ['Base:propPhysicalMaterial("Ice"), Base:propPhysicalMaterial("x"), S = Base:propPhysicalMaterial()', "ice"],
    [
      "if (first()) { Base:propInertia(vec(1, 2, 4)), interval(10) } else { Base:applyTorque(vec(1000)) }, V = Base:angVelVector() / 36.965",
      [1, 0.5, 0.25],
      2,
    ],
  ]);

  test("moving the chip moves its carrier", async () => {
    const chip = { at: [10, 0, 0] };
    const { sim } = await outcome("entity():setAng(ang(0, 90, 0)), entity():setPos(vec(0, 0, 100))", { chip });
    expectNear(vectorOf(sim, "base.pos"), [0, -10, 100], 1e-4);
  });

  test("a chip that removes its carrier finishes its run", async () => {
    const sim = await withE2(
      "interval(10), if (clk()) { entity():propDelete(), print(entity():pos(), entity():mass()) }",
    );
    const logs = [];
    sim.on("log", ({ text }) => logs.push(text));
    sim.step(3);
    expect(logs).toEqual(["vec(0,0,0)\t0"]);
  });

  test("a child follows its parent, can be moved in the parent's frame, and stops following after deparent", async () => {
    const source = `runOnTick(1), K++
      if (K == 1) { P = propSpawn(${CUBE}, vec(0, 0, 100), 0), P:parentTo(Base), Base:parentTo(P) }
      if (K == 2) { P:setLocalPos(vec(0, 0, 200)) }
      if (K == 3) { Base:setPos(vec(50, 0, 12)) }
      if (K == 4) { P:deparent() }
      if (K == 5) { Base:setPos(vec(90, 0, 12)) }
      V = P:pos()`;
    expectNear((await outcome(source, { world: SPACE }, 8)).V, [50, 0, 212], 1e-3);
  });

  test("a prop follows a hologram, and falls once the hologram is deleted", async () => {
    const source = `runOnTick(1), K++
      if (K == 1) { P = propSpawn(${CUBE}, vec(110, 0, 500), 0), P:parentTo(holoCreate(1, vec(100, 0, 500))) }
      if (K == 2) { holoEntity(1):setPos(vec(200, 0, 500)), holoAng(1, ang(0, 90, 0)) }
      if (K == 10) { holoDelete(1) }
      V = P:pos(), N = P:vel():z()`;
    const { sim, V } = await outcome(source, { world: { airDensity: 0 } }, 6);
    expectNear(V, [200, 10, 500], 1e-3);
    sim.step(10);
    const before = sim.signal("chip.N");
    sim.step();
    expectNear(sim.signal("chip.N") - before, -600 / T, 1e-2);
  });

  test("noCollideAll lets a body through others, but not through the ground", async () => {
    const bodies = { top: { box: [10, 10, 10], pos: [0, 0, 30] } };
    const { sim } = await outcome('named("top"):noCollideAll(1)', { bodies }, 100);
    expectNear(sim.signal("top.pos.z"), 5, 0.5);
  });

  test("a prop floats at the depth that its buoyancy ratio determines", async () => {
    // 24³ units³ of water weigh 226.5 kg, so at a ratio of 0.5 it takes a quarter of the cube to lift 28.3 kg.
    const scene = { world: { ground: false, water: [{ level: 6 }] } };
    const { sim } = await outcome("Base:setMass(28.3), Base:propSetBuoyancy(0.5)", scene, 20);
    expectNear(sim.signal("base.pos.z"), 12, 0.2);
  });

  test("an edit that changes nothing is skipped", async () => {
    const fuel = async (pos) => {
      const source = `runOnTick(1), Base:setMass(5), Base:propFreeze(1), Base:setAng(ang(10, 20, 30)), Base:setPos(${pos})`;
      return (await outcome(source, {}, 5)).sim.signal("chip.quota.fuel");
    };
    expect((await fuel("vec(curtime() * 100)")) - (await fuel("vec(curtime() * 0 + 77.7)"))).toBeGreaterThan(12_000);
  });

  test("a reload keeps a prop's model, and removes those spawned without undo", async () => {
    const { sim } = await outcome(`propSpawn(${CUBE}, 1), propSpawnUndo(0), propSpawn(${CUBE}, 1)`);
    sim.reload("chip", `${PRELUDE} N = findByModel("models/hunter/*"), S = find():model()`);
    expect([sim.signal("chip.N"), `"${sim.signal("chip.S")}"`]).toEqual([1, CUBE]);
  });

  test("an unknown model gets the default shape, with a warning", async () => {
    const { sim, N } = await outcome('N = propSpawn("models/odd.mdl", 1):mass()');
    expect(N).toBe(30);
    expect(logOf(sim).join()).toContain('no shape for the model "models/odd.mdl"');
  });
});
