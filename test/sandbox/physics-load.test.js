import { describe, expect, test } from "vitest";
import { CAST_FUEL } from "../../runtime/world/draft/cast-meter";
import { crowd, HONEST_SCRIPTS, slabs, terrain } from "../support/hostile-scripts";
import { faultOf, logOf, simulate } from "../support/simulation";

/** 1,024 units wide, with 8,192 triangles. */
const LAND = terrain(65);
const FLAT = { ...LAND, heightField: { size: [1024, 1024], heights: Array(65).fill(Array(65).fill(10)) } };

const run = async (source, bodies, ticks = 1, options = {}) => {
  const sim = await simulate({ bodies, chips: { chip: { source } } }, options);
  sim.step(ticks);
  return sim;
};

const TOO_MUCH = { kind: "fuel", message: expect.stringContaining("about to overlap too much") };

describe("rangers", () => {
  const fuelOf = async (sim, call) => {
    sim.reload("chip", `onTick(() => ${call})`);
    sim.step(2);
    return sim.signal("chip.quota.fuel");
  };

  test("a hull pays for each triangle that it starts in, and a ray for its way through the mesh", async () => {
    const sim = await run("", { land: FLAT });
    // A hull of 16n - 2 units, centred on a vertex, is over n × n cells of two triangles.
    const hull = (n) => fuelOf(sim, `rangerOffset(vec(0, 0, 10), vec(0, 0, 11), { hull: vec(${16 * n - 2}) })`);
    expect((await hull(4)) - (await hull(2))).toBe(2 * (16 - 4) * CAST_FUEL.startTriangle);
    const ray = (x) => fuelOf(sim, `rangerOffset(vec(1, 3, 10), vec(${x}, 3, 10))`);
    expect((await ray(481)) - (await ray(161))).toBeGreaterThan(2 * 20 * CAST_FUEL.meshVisit);
  });

  test.each([
    ["terrain", { land: LAND }],
    ["a crowd", crowd(900)],
  ])("a large hull in %s is refused at its line", async (_, bodies) => {
    const sim = await run("\nonTick(() => rangerOffset(vec(0, -99, 5), vec(9, 0, 5), { hull: vec(1024) }))", bodies);
    expect(faultOf(sim)).toMatchObject({ kind: "fuel", line: 2, message: expect.stringContaining("rangerOffset") });
  });

  test("a long hull that hits early pays only for the start of its way", async () => {
    const sim = await run(
      "onTick(() => print(rangerOffset(vec(-420, 0, 121), vec(9580, 0, -879), { hull: vec(200) }).fraction.toFixed(4)))",
      { land: { ...FLAT, pos: [0, 0, 10] }, wall: { box: [10, 10, 10], pos: [900, 0, 0], frozen: true } },
    );
    // The hull's bottom starts 1 unit above the land, and falls by 1,000.
    expect([faultOf(sim), logOf(sim).at(-1)]).toEqual([undefined, "0.0010"]);
    expect(sim.signal("chip.quota.fuel")).toBeLessThan(200_000);
  });

  test("a hull that the budget cannot pay for is put off without a fault", async () => {
    const source = "onTick(() => rangerOffset(vec(0, 0, 10), vec(9, 0, 10), { hull: vec(200) }))";
    const sim = await run(source, { land: LAND }, 3, { budget: 50_000 });
    expect([faultOf(sim), sim.usage()[""].putOff]).toEqual([undefined, 1]);
  });
});

describe("bodies", () => {
  const SLAB = "box: vec(1300, 1300, 10)";
  const many = (options, count = 64) => `for (let i = 0; i < ${count}; i++) spawn({ ${SLAB}, ${options} });`;

  test.each([
    ["spawned in terrain", { land: LAND }, many("pos: vec(0, 0, 10)"), 1],
    ["that are sensors in terrain", { land: LAND }, many("pos: vec(0, 0, 10), sensor: true"), 1],
    ["thrown at terrain", { land: LAND }, `spawn({ ${SLAB}, pos: vec(0, 0, 150), vel: vec(0, 0, -4000) })`, 3],
    ["spawned in a crowd", crowd(200), many("pos: vec(0, 0, 8)"), 1],
    ["that are kinematic and in each other", {}, many("pos: vec(0, 0, 8), kinematic: true"), 1],
    ["frozen in a crowd", crowd(200), many("pos: vec(0, 0, 8), frozen: true"), 1],
  ])("slabs %s are removed before they touch anything", async (_, bodies, source, ticks) => {
    const sim = await simulate({ bodies, chips: { chip: { source } } });
    const touched = [];
    sim.on("collision", (event) => JSON.stringify(event).includes("chip_") && touched.push(event));
    sim.step(ticks);
    expect([faultOf(sim), sim.bodies().length, touched]).toMatchObject([TOO_MUCH, Object.keys(bodies).length, []]);
  });

  test.each([
    ["setPos(vec(0, 0, 10))", { gravity: false }],
    ["setVel(vec(0, 0, -4000))", { pos: [0, 0, 100], gravity: false }],
    ["applyForce(vec(0, 0, -1e12))", { pos: [0, 0, 100], gravity: false }],
    ["setFrozen(false)", { pos: [0, 0, 10], frozen: true }],
    ["setCollide(true)", { pos: [0, 0, 10], gravity: false, collide: false }],
  ])("a scene's slab that %s puts in terrain is frozen", async (call, settings) => {
    const sim = await run(`onTick(() => body("slab0").${call})`, { land: LAND, ...slabs(1, settings) }, 4);
    expect([faultOf(sim), sim.signal("slab0.frozen")]).toMatchObject([TOO_MUCH, 1]);
  });

  test.each([
    ["moveTo(vec(0, 0, 8))", { pos: [0, 0, 50], kinematic: true }, ""],
    ["setCollide(true)", { pos: [0, 0, 8], frozen: true, collide: false }, ""],
    ["setPos(vec(0, 0, 8))", { frozen: true }, ""],
    ["setPos(vec(0, 0, 8))", { frozen: true }, "body().remove();"],
  ])("a scene's slabs that %s puts in a crowd touch nothing. %s", async (call, settings, then) => {
    const source = `after(0, () => { for (const slab of findByName("slab*")) slab.${call}; ${then} })`;
    const bodies = { ...crowd(200), ...slabs(20, settings), base: { sphere: 1, pos: [0, 5000, 900] } };
    const sim = await simulate({ bodies, chips: { chip: { source, on: "base" } } });
    sim.step(4);
    // Each crate rests on the ground.
    expect(sim.signal("world.contacts")).toBe(200);
    if (!then) expect(faultOf(sim)).toMatchObject(TOO_MUCH);
  });

  test("frozen bodies may overlap each other without limit", async () => {
    const sim = await run(many("pos: vec(0, 0, 8), frozen: true"), { land: LAND, ...crowd(200, { frozen: true }) }, 2);
    expect([faultOf(sim), sim.bodies().length]).toEqual([undefined, 1 + 200 + 64]);
  });

  const HELD = `const box = spawn({ box: vec(400, 400, 20) }); onTick(() => box.setPos(vec(0, 0, 10)));`;

  test("a body held in terrain runs up a debt, which a snapshot keeps", async () => {
    const sim = await run(HELD, { land: LAND }, 5);
    const saved = sim.snapshot();
    const finish = () => {
      while (!faultOf(sim) && sim.ticks < 200) sim.step();
      return [sim.ticks, sim.hash(), faultOf(sim)?.message];
    };
    const first = finish();
    expect([first[2], logOf(sim).join()]).toEqual([
      expect.stringContaining("500000 fuel a tick for too long"),
      expect.stringContaining("will be stopped"),
    ]);
    sim.restore(saved);
    expect(finish()).toEqual(first);
  });

  test("collisions use up a chip's share of the budget, and not another chip's", async () => {
    const modest = { owner: "b", source: 'const n = output("N", 0); onTick(() => n.value++)' };
    const chips = { chip: { source: HELD }, greedy: { owner: "c", source: "onTick(() => { for (;;); })" }, modest };
    const sim = await simulate({ bodies: { land: LAND }, chips }, { budget: 45_000 });
    sim.step(2);
    expect([faultOf(sim), sim.usage()[""].putOff, sim.signal("modest.N")]).toEqual([undefined, 1, 2]);
  });

  test.each([64, 16])(
    "a chip that puts %i slabs in another's crates is stopped, and the other is not",
    async (count) => {
      const crates = "for (let i = 0; i < 64; i++) spawn({ box: vec(9), pos: vec(i % 8, i >> 3, 0.25).mul(20) });";
      const chips = {
        victim: { owner: "b", source: crates },
        chip: { source: many("pos: vec(0, 0, 8), frozen: true", count) },
      };
      const sim = await simulate({ chips });
      sim.step(8);
      expect([faultOf(sim)?.kind, faultOf(sim, "victim"), sim.bodies().length]).toEqual(["fuel", undefined, 64]);
    },
  );

  test("a body's tests count once for each substep that its joints need", async () => {
    const faultWith = async (mass) => {
      const sim = await simulate({
        bodies: {
          land: LAND,
          slab: { box: [450, 450, 20], pos: [0, 0, 500], mass, gravity: false },
          link: { sphere: 2, pos: [0, 0, 520], mass: 1, gravity: false },
        },
        joints: { socket: { type: "ballSocket", a: "slab", b: "link", at: [0, 0, 515] } },
        chips: { chip: { source: 'body("slab").setPos(vec(0, 0, 10)); body("link").setPos(vec(0, 0, 30));' } },
      });
      sim.step();
      return faultOf(sim);
    };
    // The slab meets about 2 × (450 / 16)² triangles, a quarter of the limit. A mass ratio of 5,000 needs 8 substeps.
    expect([await faultWith(1), await faultWith(5000)]).toMatchObject([undefined, TOO_MUCH]);
  });

  test("bodies that have too many contacts are removed after the step", async () => {
    // Each box touches 31 others, which makes 992 contacts.
    const sim = await run("for (let i = 0; i < 32; i++) spawn({ box: vec(20), pos: vec(0, 0, 500) });", {});
    expect([faultOf(sim)?.message, sim.bodies().length]).toEqual([expect.stringContaining("768 contacts"), 0]);
  });

  test("a script that uses all of its own fuel can drop 64 crates on terrain", async () => {
    const { source } = HONEST_SCRIPTS["64 crates dropped on terrain at once"];
    const sim = await run(`${source} let n = 0; onTick(() => { if (n++ < 40) while (perf()); })`, { land: LAND }, 100);
    expect([faultOf(sim), logOf(sim), sim.bodies().length]).toEqual([undefined, [], 65]);
  });
});
