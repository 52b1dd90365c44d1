import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Body } from "../../engine/body/body";
import { Signals } from "../../runtime/chip/signals";
import { Simulation } from "../../runtime/index";
import { WorldExtension } from "../../runtime/world/extension";
import { DT, expectNear, faultOf, SEEDED, SPACE, simulate, vectorOf } from "../support/simulation";
import { runLength } from "../support/soak";

const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));
const named = (count, stem, make) => Object.fromEntries(range(count, (i) => [stem + i, make(i)]));

/** A row of 5 kg plates. The weld `w<i>` holds `p<i + 1>` to the plate before it, or to the first. */
const row = (count, { hub, weld, plate } = {}) => ({
  world: SPACE,
  bodies: named(count, "p", (i) => ({ box: [24, 24, 2], mass: 5, health: 5, pos: [24 * i, 0, 0], ...plate })),
  joints: named(count - 1, "w", (i) => ({ type: "weld", a: `p${i + 1}`, b: `p${hub ? 0 : i}`, ...weld })),
});

/** Enough plates for a rebuild to be deferred. */
const PLATES = 40;

describe("n edits of a welded contraption take work in proportion to n", () => {
  /** Counts the joints that the engine visits, and the poses that it computes. Every rebuild does both for each body. */
  async function workOf(scene, act) {
    const sim = await simulate(scene);
    let work = 0;
    const counters = ["devices", "pose"].map((key) => {
      const { get } = Object.getOwnPropertyDescriptor(Body.prototype, key);
      return vi.spyOn(Body.prototype, key, "get").mockImplementation(function () {
        const value = get.call(this);
        work += value.length ?? 1;
        return value;
      });
    });
    act(sim);
    sim.step();
    for (const counter of counters) counter.mockRestore();
    expect([sim.report().chips.chip?.fault, sim.report().warnings]).toEqual([undefined, []]);
    sim.dispose();
    return work;
  }

  const byCalls = (edit, more) => (n, shape) =>
    workOf(row(n, { ...shape, ...more }), (sim) => range(n - 1, (i) => edit(sim, `p${i + 1}`, `w${i}`)));
  const byTimeline = (set) => (n, shape) =>
    workOf(
      { ...row(n, shape), timeline: range(n - 1, (i) => ({ tick: 0, set: set(`p${i + 1}`, `w${i}`) })) },
      () => {},
    );
  /** The quota is linear in n too, so the script faults if its fuel is not. */
  const byScript = (edit, more) => (n, shape) => {
    const source = `onTick(() => { for (let i = 1; i < ${n}; i++) {
      const [p, next] = [body("p" + i), body("p" + (${shape.hub} ? 0 : i - 1))]; ${edit};
    } })`;
    const quota = { hard: 50_000 * n, soft: 50_000 * n, joints: n };
    return workOf({ ...row(n, shape), ...more, chips: { chip: { source, quota } } }, () => {});
  };

  const WAYS = {
    "removing each plate": byCalls((sim, plate) => sim.remove(plate)),
    "removing each weld": byCalls((sim, _, weld) => sim.remove(weld)),
    "breaking each breakable weld": byCalls((sim, _, weld) => sim.set(`${weld}.broken`, 1), {
      weld: { forceLimit: 1e9 },
    }),
    "repairing each weld": byCalls((sim, _, weld) => sim.set(`${weld}.broken`, 0), { weld: { broken: true } }),
    "destroying every plate": byCalls((sim, plate) => sim.set(`${plate}.health`, 0)),
    "setting each mass, and reading in between": byCalls((sim, plate) => {
      sim.set(`${plate}.mass`, 6);
      sim.signal(`${plate}.vel.x`);
    }),
    "placing, freezing, unfreezing and launching each plate": byCalls((sim, plate) => {
      for (const [key, value] of Object.entries({ "pos.z": 9, frozen: 1, "angles.yaw": 5 }))
        sim.set(`${plate}.${key}`, value);
      sim.set(`${plate}.frozen`, 0);
      sim.set(`${plate}.vel`, [1, 2, 3]);
    }),
    "the timeline's masses": byTimeline((plate) => ({ [`${plate}.mass`]: 6 })),
    "the timeline's breaks": byTimeline((_, weld) => ({ [`${weld}.broken`]: 1 })),
    "a script's masses and velocities": byScript("p.setMass(6); p.setVel(vec(i, 0, 0))"),
    "a script's unwelds": byScript("unweld(p, next)"),
    "a script's welds": byScript("weld(p, next)", { joints: {} }),
    "a script's damage": byScript("p.damage(5)"),
  };

  test.each(Object.keys(WAYS))("%s", async (way) => {
    for (const hub of [false, true]) {
      const [few, many] = [await WAYS[way](PLATES, { hub }), await WAYS[way](4 * PLATES, { hub })];
      expect(many / few).toBeLessThan(4.5);
    }
  });
});

test("removing plates that carry wired chips and parts visits only the chips and wires that are removed", async () => {
  const sim = await simulate({
    ...row(PLATES),
    chips: named(PLATES, "c", (i) => ({ on: `p${i}`, source: 'output("Out", 1)' })),
    parts: named(PLATES, "t", (i) => ({ type: "thruster", on: `p${i}` })),
    wires: Object.fromEntries(range(PLATES - 1, (i) => [`t${i}.A`, `c${i + 1}.Out`])),
  });
  sim.step();
  const wired = sim.snapshot();
  const looks = [vi.spyOn(WorldExtension.prototype, "isOrphan"), vi.spyOn(Signals.prototype, "identify")];
  for (let i = PLATES - 1; i > 1; i--) sim.remove(`p${i}`);
  expect(looks[0].mock.calls.length + looks[1].mock.calls.length).toBeLessThan(PLATES);
  vi.restoreAllMocks();
  const read = () => [Object.keys(sim.report().chips).length, sim.signal("t0.A"), sim.signal("t1.A")];
  expect(read()).toEqual([2, 1, 0]);
  sim.set("t1.A", 0.5);
  sim.step();
  expect(read()).toEqual([2, 1, 0.5]);
  sim.restore(wired);
  expect(() => sim.set("t1.A", 0.5)).toThrow("it is wired to c2.Out");
});

test("setVel on a welded body costs the same fuel for any number of plates, and moves them all", async () => {
  const fuels = [];
  for (const count of [1, 300]) {
    const chips = { chip: { on: "p0", source: "onTick(() => body().setVel(vec(10, 0, 0)))" } };
    const sim = await simulate({ ...row(count), chips });
    sim.step(3);
    expectNear(sim.signal(`p${count - 1}.vel.x`), 10, 1e-4);
    fuels.push(sim.signal("chip.quota.fuel"));
  }
  expect(fuels[1]).toBe(fuels[0]);
});

test.each([
  ["pushes", "a.setMass(6); a.applyForce(vec(1, 0, 0))"],
  ["cuts and moves", "unweld(a, b); a.setPos(vec(0, 0, 9)); weld(a, b)"],
  ["welds again", "weld(a, b)"],
])("a script that %s between edits pays for each rebuild that it forces", async (_, edits) => {
  // Twenty rebuilds of 40 plates, at 4,800 fuel a plate, are more than these 2,000,000. The edits alone are less.
  const source = `const [a, b] = [body("p0"), body("p1")]; onTick(() => { for (let i = 0; i < 20; i++) { ${edits} } })`;
  const sim = await simulate({ ...row(PLATES), chips: { chip: { source, quota: { hard: 2e6, soft: 2e6 } } } });
  sim.step();
  expect(faultOf(sim).kind).toBe("fuel");
});

describe("between two edits of a large contraption", () => {
  const last = `p${PLATES - 1}`;

  test("an assembly that is cut from a frozen plate reads as unfrozen and awake, and the rest as frozen", async () => {
    const sim = await simulate(row(PLATES, { plate: { vel: [7, 0, 0], collide: "whileFree" } }));
    sim.set("p0.frozen", 1);
    const read = (plate) => ["frozen", "asleep", "collides", "vel.x"].map((key) => sim.signal(`${plate}.${key}`));
    expect([read(last), sim.signal("world.awake")]).toEqual([[1, 1, 0, 0], 0]);
    sim.remove("p9");
    expect([read("p8"), read(last), sim.signal("world.awake")]).toEqual([[1, 1, 0, 0], [0, 0, 1, 0], PLATES - 10]);
    expect(sim.bodies().filter(({ frozen }) => frozen)).toHaveLength(9);
  });

  test("every plate follows one that is moved, turned and spun", async () => {
    const sim = await simulate(row(PLATES));
    sim.set("p1.pos", [0, 0, 100]);
    sim.set("p1.angles.yaw", 90);
    sim.set("p1.angVelVector", [0, 0, 180 / Math.PI]);
    const lever = 24 * (PLATES - 2);
    expectNear([vectorOf(sim, `${last}.pos`), vectorOf(sim, `${last}.vel`)], [0, lever, 100, -lever, 0, 0], 1e-3);
  });

  test("a repaired weld shares momentum at once, and breaking it again does not undo that", async () => {
    const scene = row(PLATES);
    scene.joints.w0.broken = true;
    scene.bodies.p0.vel = [-10 * PLATES, 0, 0];
    const sim = await simulate(scene);
    const speeds = () => [sim.signal("p0.vel.x"), sim.signal(`${last}.vel.x`)];
    expectNear(speeds(), [-10 * PLATES, 0], 1e-3);
    for (const broken of [0, 1]) {
      sim.set("w0.broken", broken);
      expectNear(speeds(), [-10, -10], 1e-3);
    }
  });

  test("a push moves only the assembly that it acts on, according to that assembly's new mass", async () => {
    const sim = await simulate(row(PLATES));
    sim.set("p0.mass", 15);
    sim.remove("w1");
    sim.push("p0", { impulse: [-200, 0, 0] });
    sim.step();
    expectNear([sim.signal("p1.vel.x"), sim.signal("p2.vel.x")], [-10, 0], 1e-4);
  });

  test("a sleeping body wakes when the plate under it is removed, and falls in the next tick", async () => {
    const scene = row(PLATES, { plate: { frozen: true } });
    scene.bodies.crate = { box: [8, 8, 8], pos: [48, 0, 5] };
    const sim = await simulate({ ...scene, world: { ...SPACE, gravity: 600 } });
    sim.step(200);
    expect(sim.signal("crate.asleep")).toBe(1);
    sim.remove("p2");
    expect(sim.signal("crate.asleep")).toBe(0);
    sim.step();
    expectNear(sim.signal("crate.vel.z"), -600 * DT, 0.1);
  });
});

test("a body takes no more substeps once an edit of the other end has made their spring soft", async () => {
  const sim = await simulate({
    world: { ...SPACE, sleep: false },
    bodies: { light: { sphere: 2, mass: 0.1 }, heavy: { sphere: 2, mass: 400, pos: [50, 0, 0] } },
    joints: { spring: { type: "elastic", a: "light", b: "heavy", constant: 1000, damping: 0 } },
  });
  sim.step();
  expect(sim.signal("world.substeps")).toBeGreaterThan(1);
  sim.set("light.frozen", 1);
  sim.step();
  expect(sim.signal("world.substeps")).toBe(1);
});

test("reads, snapshots and refused changes between edits do not change a run, its restores or its replay", async () => {
  const plate = fc.nat(PLATES - 1).map((i) => `p${i}`);
  const weld = fc.nat(PLATES - 2).map((i) => `w${i}`);
  const triple = fc.tuple(...range(3, () => fc.integer({ min: 2, max: 60 })));
  const setting = (owner, key, value) =>
    fc.tuple(
      fc.constant("set"),
      owner.map((name) => `${name}.${key}`),
      value,
    );
  const edit = fc.oneof(
    ...["pos", "angles", "vel", "angVelVector"].map((key) => setting(plate, key, triple)),
    ...["frozen", "collides", "health"].map((key) => setting(plate, key, fc.nat(1))),
    setting(plate, "mass", fc.integer({ min: 1, max: 50 })),
    setting(weld, "broken", fc.nat(1)),
    setting(fc.constant("chip"), "gain", fc.nat(9)),
    fc.tuple(fc.constant("remove"), fc.oneof(plate, weld)),
    fc.tuple(fc.constant("push"), plate, fc.record({ impulse: triple })),
    fc.constant(["step"]),
  );
  const scene = row(PLATES);
  for (const [i, body] of Object.values(scene.bodies).entries()) body.pos = [24 * (i % 8), 24 * (i >> 3), 1];
  scene.world = {};
  scene.bodies.crate = { box: [8, 8, 8], pos: [48, 24, 6] };
  scene.bodies.flap = { box: [20, 20, 2], pos: [-24, 0, 1] };
  scene.joints.hinge = { type: "axis", a: "flap", b: "p0", at: [-12, 0, 1], axis: [0, 1, 0] };
  scene.joints.w7.forceLimit = 1e6;
  const source =
    'if (param("gain", 1) > 9) throw "too much"; const h = input("H", 0), o = output("O", 0); onTick(() => { o.value = h.value })';
  Object.assign(scene, { chips: { chip: { source } }, wires: { "chip.H": "flap.pos.z" } });

  /** An edit of a removed object is refused. */
  const attempt = (sim, [call, ...args]) => {
    try {
      sim[call](...args);
    } catch (error) {
      expect(error.message).toMatch(/Nothing is called|no body|cannot be set|has no signal|too much|Unknown|must be/i);
    }
  };
  const finish = (sim, edits) => {
    for (const each of edits) attempt(sim, each);
    const between = sim.hash();
    sim.step(5);
    return [between, sim.hash()];
  };
  const [quiet, nosy] = [await simulate(scene), await simulate(scene, { record: true })];
  const starts = [quiet, nosy].map((sim) => {
    sim.step(3);
    return sim.snapshot();
  });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 6, maxLength: 12 }), async (edits) => {
      quiet.restore(starts[0]);
      nosy.restore(starts[1]);
      const wanted = finish(quiet, edits);
      const snapshots = edits.map((each, i) => {
        attempt(nosy, each);
        nosy.report();
        if (i % 3 === 0) expect(nosy.reload("chip", "throw 1").ok).toBe(false);
        if (i % 4 === 1) attempt(nosy, ["set", "chip.gain", 10]);
        if (i % 5 === 2) expect(() => nosy.add({ chips: { late: { source: "", on: "nothing" } } })).toThrow();
        return nosy.snapshot();
      });
      const replay = await Simulation.replay(nosy.recording());
      expect(finish(nosy, [])).toEqual(wanted);
      replay.step(replay.length);
      expect(finish(replay, [])).toEqual(wanted);
      replay.dispose();
      for (const i of [1, 4]) {
        nosy.restore(snapshots[i]);
        expect(finish(nosy, edits.slice(i + 1))).toEqual(wanted);
      }
    }),
    { ...SEEDED, numRuns: runLength({ quick: 3, soak: 8 }) },
  );
});
