import { expect, test } from "vitest";
import { HEAP_MIB, MAX_BREAKABLE_WELDS } from "../../../engine/jolt/capacity";
import { hasMotors, JOINT_TYPES, MAX_MOTOR_JOINTS } from "../../../engine/world/catalogue";
import { CapacityError } from "../../../runtime/index";
import { MAX_COUNTS } from "../../../runtime/scene/parse";
import { internalsOf } from "../../../runtime/simulation/internals";
import { expectNear, faultOf, listen, SPACE, simulate } from "../../support/simulation";
import { IS_SOAK } from "../../support/soak";

const MIB = 2 ** 20;
const many = (count, stem, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => [stem + i, make(i)]));
const cubes = (count, more) =>
  many(count, "b", (i) => ({ box: [8, 8, 8], pos: [(i % 127) * 40, Math.floor(i / 127) * 40, 4], mass: 10, ...more }));
const terrain = (side) => ({
  heightField: { size: [1000, 1000], heights: Array.from({ length: side }, (_, i) => Array(side).fill(i % 7)) },
});

const joltOf = (sim) => internalsOf(sim).live.world.joltWorld.jolt.api;
const freeBytes = (sim) => joltOf(sim).JoltInterface.prototype.sGetFreeMemory();

/** Leaves less than a kilobyte of the heap in one piece. */
function fillHeap(sim) {
  for (let size = 64 * MIB; size >= 512; size /= 2)
    while (freeBytes(sim) > size + 70_000) joltOf(sim)._webidl_malloc(size);
}

test.runIf(IS_SOAK)("8,000 bodies with 32,000 clutches load, step and are restored", async () => {
  const sim = await simulate({
    bodies: cubes(8000),
    joints: many(32_000, "j", (i) => ({ type: "clutch", a: `b${i % 8000}` })),
  });
  sim.restore(sim.snapshot());
  sim.step();
  expectNear(sim.signal("b7999.pos.z"), 4, 0.1);
});

test("the heap has room for a world that is at every limit at once", async () => {
  const usedBy = async (scene) => {
    const sim = await simulate({ world: SPACE, ...scene });
    const used = HEAP_MIB * MIB - freeBytes(sim);
    sim.dispose();
    return used;
  };
  const COUNT = 100;
  /** The bytes that each one of `COUNT` things takes. */
  const bytesOfOne = async (things, base) => ((await usedBy({ ...base, ...things })) - (await usedBy(base))) / COUNT;
  const needed = {
    elastic: { constant: 1e6 },
    hydraulic: { fixed: true },
    muscle: { fixed: true },
    servo: { min: 0, max: 1, frictionTorque: 1 },
    linearServo: { min: 0, max: 1, frictionForce: 1 },
  };
  const joint = (type, settings = needed[type]) =>
    bytesOfOne({ joints: many(COUNT, "j", (i) => ({ type, a: `b${i}`, ...settings })) }, { bodies: cubes(COUNT) });
  const shapes = (shape) => bytesOfOne({ bodies: { a: { shapes: Array(COUNT).fill(shape) } } });
  const tetrahedron = [0, 1, 2, 3].map((corner) => [0, 1, 2].map((axis) => (axis === corner ? 4 : 0)));
  const [jointBytes, motorJointBytes] = [[], []];
  // A gear has one constraint like a clutch's, and adds at most one to each of its two joints.
  for (const type of Object.keys(JOINT_TYPES))
    (hasMotors(type) ? motorJointBytes : jointBytes).push(
      type === "gear" ? 3 * (await joint("clutch")) : await joint(type),
    );
  const atLimits = [
    MAX_COUNTS.bodies * (await bytesOfOne({ parts: many(COUNT, "w", () => ({ type: "wheel", on: "world" })) })),
    (MAX_COUNTS.joints - MAX_MOTOR_JOINTS) * Math.max(...jointBytes),
    MAX_MOTOR_JOINTS * Math.max(...motorJointBytes),
    MAX_BREAKABLE_WELDS * (await joint("weld", { forceLimit: 1 })),
    100_000 * (await shapes({ box: [1, 1, 1] })),
    // A hull counts as four triangles a point. A restore builds the new shapes before it frees the old.
    2 * (500_000 / 16) * (await shapes({ hull: tetrahedron })),
  ];
  expect(Math.min(...atLimits)).toBeGreaterThan(MIB);
  // Twice what was measured for building the largest mesh, or for the copies of a full contact cache.
  const temporary = 52 * MIB;
  expect(atLimits.reduce((sum, bytes) => sum + bytes, (await usedBy()) + temporary)).toBeLessThan(HEAP_MIB * MIB);
});

test("a servo past the limit is refused", async () => {
  const joints = many(MAX_MOTOR_JOINTS + 1, "j", () => ({ type: "servo", a: "b0" }));
  await expect(simulate({ bodies: cubes(1), joints })).rejects.toThrow(
    "joints.j8000: A world holds at most 8000 servos",
  );
});

test("meshes that are added and removed, or undone by a restore, are freed without a step", async () => {
  const sim = await simulate({ world: SPACE });
  const blank = sim.snapshot();
  const before = freeBytes(sim);
  sim.add({ bodies: { land: terrain(40) } });
  const meshBytes = before - freeBytes(sim);
  for (let i = 0; i < 10; i++) {
    if (i % 2) sim.remove("land");
    else sim.restore(blank);
    sim.add({ bodies: { land: terrain(40) } });
  }
  expect(before - freeBytes(sim)).toBeLessThan(3 * meshBytes);
});

test.each([
  ["add", (sim) => sim.add({ bodies: { land: terrain(100) }, joints: { j: { type: "clutch", a: "land" } } })],
  ["a restore", (sim, full) => sim.restore(full)],
  ["a script's spawns", (sim) => sim.step(100)],
])("a heap that runs out in %s names its limit, does not hang, and affects no later world", async (_, overfill) => {
  const source =
    "onTick(() => { for (let i = 0; i < 20; i++) spawn({ sphere: 1, pos: vec(9 * i, 600 * curtime(), 99) }) })";
  const scene = { world: SPACE, chips: { chip: { source, quota: { bodies: 2000 } } } };
  const other = await simulate(scene);
  other.add({ bodies: cubes(1000) });
  const sim = await simulate(scene);
  fillHeap(sim);
  const refusal = expect.objectContaining({ constructor: CapacityError, message: expect.stringContaining("384 MiB") });
  expect(() => overfill(sim, other.snapshot())).toThrow(refusal);
  expect(() => sim.step()).toThrow(refusal);
  sim.dispose();

  const later = await simulate({ world: { ...SPACE, gravity: 600 }, bodies: cubes(1000) });
  later.step();
  expectNear(later.signal("b0.vel.z"), -600 / later.tickRate, 1e-3);
});

test("past the limit on breakable welds, a script is refused and a magnet warns", async () => {
  const [frozen, metal] = [{ frozen: true }, { box: [8, 8, 8], material: "metal" }];
  const sim = await simulate({
    bodies: { ...cubes(2, frozen), pole: { ...metal, pos: [0, 99, 4] }, nail: { ...metal, pos: [0, 99, 12] } },
    joints: many(MAX_BREAKABLE_WELDS, "j", () => ({ type: "weld", a: "b0", b: "b1", forceLimit: 1 })),
    parts: { magnet: { type: "magnet", on: "pole" } },
    chips: { chip: { source: 'weld(body("b0"), body("nail"), 1)', quota: { load: 1e8 } } },
  });
  sim.step(2);
  expect([faultOf(sim).message, ...sim.report().warnings]).toEqual(
    Array(2).fill(expect.stringContaining("at most 32000 breakable welds")),
  );
  expect(sim.signal("magnet.Held")).toBe(0);
});

test("Jolt's bindings forget the wrappers of removed bodies, and keep their callbacks", async () => {
  const count = 600;
  const sim = await simulate({ bodies: { ...cubes(count), ball: { sphere: 5, pos: [-100, 0, 8] } } });
  for (let i = 0; i < count; i++) sim.remove(`b${i}`);
  const jolt = joltOf(sim);
  expect(Object.keys(jolt.getCache(jolt.Body)).length).toBeLessThan(count / 2);
  const hits = listen(sim, "collision");
  sim.step(20);
  expect(hits[0]).toMatchObject({ a: "world", b: "ball" });
});
