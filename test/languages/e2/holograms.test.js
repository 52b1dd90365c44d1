import { expect, test } from "vitest";
import { viewDevices } from "../../../runtime/inspect/index";
import { valueInE2, withE2 } from "../../support/e2";
import { expectNear, faultOf, logOf } from "../../support/simulation";

const drawn = (sim) => viewDevices(sim).find(({ name }) => name === "chip").holograms ?? [];

test("a chain of holograms follows its body while the chip does not run, and the script reads the same position", async () => {
  const sim = await withE2(`@inputs Ask\n@outputs At:vector
    if (first()) { holoCreate(1, vec(10, 0, 12)) holoParent(1, entity()) holoCreate(2, vec(10, 5, 12)) holoParent(2, 1) holoParent(1, 2) }
    At = holoEntity(2):pos()`);
  sim.set("base.frozen", 1);
  sim.set("base.pos", [100, 0, 50]);
  sim.set("base.angles", [0, 90, 0]);
  sim.step();
  expect(sim.signal("chip.quota.fuel")).toBe(0);
  expectNear(drawn(sim)[1].pos, [95, 10, 50], 1e-3);
  sim.set("chip.Ask", 1);
  sim.step();
  expectNear(
    [..."xyz"].map((part) => sim.signal(`chip.At.${part}`)),
    [95, 10, 50],
    1e-3,
  );
});

test("a hologram parented to a player turns with the player's aim, about the player's feet", async () => {
  const parts = { alice: { type: "player", at: [200, 0, 0] } };
  const sim = await withE2("holoCreate(1) holoParent(1, owner()) holoLocalPos(1, vec(30, 0, 80))", { parts });
  sim.set("alice.Aim", [20, 90, 0]);
  expectNear(drawn(sim)[0].pos, [200, 30, 80], 1e-3);
});

test("the view has a hologram's appearance and clipping planes, and omits hidden and transparent holograms", async () => {
  const sim = await withE2(`holoCreate(1, vec(0, 0, 9), vec(1), ang(0, 90, 0), vec4(300, 16, 1, 51), "hqtorus3")
    holoScaleUnits(1, vec(24, 12, 9000)) holoClip(1, vec(1, 0, 0), vec(1, 0, 0), 0) holoClipEnabled(1, 1)
    holoCreate(2) holoVisible(2, players(), 0) holoCreate(3):setAlpha(0)`);
  const [{ style, clips }, ...others] = drawn(sim);
  expect([style, others]).toMatchObject([
    { shape: "hq_torus_thick", scale: { x: 2, y: 1, z: 50 }, color: 0xff1001, opacity: 0.2 },
    [],
  ]);
  expectNear(clips.flat(2), [0, 1, 9, 0, 1, 0], 1e-9);
});

test("a hologram is deleted with its parent, whether that is a hologram or a body", async () => {
  const sim = await withE2(
    `@inputs E:entity\n@outputs N\ninterval(10) N = holoAmount()
    if (first()) { for (I = 1, 4) { holoCreate(I) } holoParent(2, 1) holoDelete(1) holoParent(3, E) }`,
    { bodies: { crate: { box: [8, 8, 8], pos: [99, 0, 4] } }, chip: { inputs: { E: "crate" } } },
  );
  expect(drawn(sim)).toHaveLength(2);
  sim.remove("crate");
  expect(drawn(sim)).toHaveLength(1);
  sim.step(3);
  expect(sim.signal("chip.N")).toBe(1);
});

test("a snapshot restores holograms, and a run that faults moves none", async () => {
  const sim = await withE2(
    "@inputs X\nif (first()) { holoCreate(1) } holoPos(1, vec(X)) event tick() { assert(X < 2) }",
  );
  const before = sim.snapshot();
  for (const x of [1, 2]) {
    sim.set("chip.X", x);
    sim.step();
    expect(drawn(sim)[0].pos).toEqual([1, 1, 1]);
  }
  sim.restore(before);
  expect(drawn(sim)[0].pos).toEqual([0, 0, 0]);
});

test("creating more than 1,024 holograms logs a warning and does not fault", async () => {
  const sim = await withE2("for (I = 1, 1100) { holoCreate(I) }");
  expect([faultOf(sim), drawn(sim).length, logOf(sim)]).toEqual([undefined, 1024, [expect.stringContaining("1024")]]);
});

test("a chip can move and rotate 250 holograms in every tick indefinitely", async () => {
  const sim = await withE2(`runOnTick(1)
    for (I = 1, 250) { if (first()) { holoCreate(I) } holoPos(I, vec(I, curtime(), 0)) holoAng(I, ang(0, I, 0)) }`);
  sim.step(2);
  expect(sim.signal("chip.quota.fuel")).toBeLessThan(500_000);
});

test("the pose of a hologram is correct at the end of a long parent chain that moves during the run", async () => {
  const chain = `for (I = 1, 400) { holoCreate(I, vec(I, 0, 12), vec(1), ang(I, 2, 3)) holoParent(I, I - 1) if (I == 1) { holoParent(1, entity()) } }
    holoAng(400, ang(10, 20, 30)) holoPos(400) entity():isWeldedTo():setPos(vec(0, 7, 12))`;
  expectNear(await valueInE2("angle", "holoAng(400)", chain), [10, 20, 30], 1e-3);
  expectNear(await valueInE2("vector", "holoPos(400)", chain), [400, 7, 12], 1e-3);
});

test("deleted holograms free their memory", async () => {
  const sim = await withE2("runOnTick(1) for (I = 1, 50) { holoCreate(I) } holoDeleteAll()");
  sim.step(2);
  const early = sim.signal("chip.quota.memory");
  sim.step(20);
  // A thousand leaked holograms would take a megabyte. Weak tables keep a little until the collector runs.
  expect(sim.signal("chip.quota.memory")).toBeLessThan(early + 100_000);
});

test("a missing hologram is an error only under @strict", async () => {
  expect(await valueInE2("vector", "holoPos(7)", "holoColor(7, vec())")).toEqual([0, 0, 0]);
  await expect(valueInE2("vector", "holoPos(7)", "@strict")).rejects.toThrow("no hologram 7");
});

test("reading a hologram on a virtual entity that has not moved costs no more than on a body", async () => {
  const fuelOn = async (parent) => {
    const sim = await withE2(`runOnTick(1)
      if (first()) { for (I = 1, 8) { holoCreate(I), holoParent(I, I > 1 ? holoEntity(I - 1) : ${parent}) } }
      for (I = 1, 20) { At = holoEntity(8):pos() }`);
    sim.step(3);
    expect(faultOf(sim)).toBeUndefined();
    return sim.signal("chip.quota.fuel");
  };
  // The scene has no player, so the owner is a virtual stand-in.
  expect(await fuelOn("owner()")).toBeLessThan(1.2 * (await fuelOn("entity()")));
});
