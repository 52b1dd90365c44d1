// Measures chips on a Rapier world: their usual cost, and the costliest uses of 400,000 fuel a tick.
import RAPIER from "@dimforge/rapier3d-compat";
import { ChipRuntime } from "../../dist/chips.js";
import { rapierPhysics } from "../../dist/rapier.js";
import { assertNoFault } from "./fleet.js";
import { table, timeInterleaved } from "./timing.js";

const FUEL = 400_000;
const BODIES = 2000;
const LINKS = 300;
const TERRAIN_SIDE = 256;

const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER;

/** A rough height field, a heap of static colliders at y = 50, a row of named bodies, and a chain at y = 20. */
function createWorld() {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const heights = Float32Array.from({ length: (TERRAIN_SIDE + 1) ** 2 }, (_, i) => Math.sin(i * i));
  world.createCollider(ColliderDesc.heightfield(TERRAIN_SIDE, TERRAIN_SIDE, heights, { x: 100, y: 0.2, z: 100 }));
  const box = () => ColliderDesc.cuboid(0.2, 0.2, 0.2);
  const addBody = (name, x, y) => {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, 0).setUserData({ name }));
    world.createCollider(box(), body);
    return body;
  };
  for (let i = 0; i < BODIES; i++) {
    addBody(`box${i}`, i, 10);
    world.createCollider(box().setTranslation((i % 45) / 2, 50, Math.floor(i / 45) / 2));
  }
  const links = Array.from({ length: LINKS }, (_, i) => addBody(`link${i}`, i, 20));
  const joint = JointData.spherical({ x: 0.5, y: 0, z: 0 }, { x: -0.5, y: 0, z: 0 });
  for (let i = 1; i < LINKS; i++) world.createImpulseJoint(joint, links[i - 1], links[i], true);
  world.step();
  return world;
}

/** A much larger hull would cost more fuel on this terrain than one run may use. */
const HULL = "vec(200, 200, 200)";

const WORK = {
  Arithmetic: "for (let j = 0; j < 100; j++) x += j * i;",
  Pushes: "body().applyOffsetForce(vec(0, 0, 1e-9), vec(1, 0, 0));",
  "Reads of other bodies": `body("box" + (i % ${BODIES})).pos();`,
  "Unknown names": 'try { body("none" + i); } catch {}',
  "Rays at the terrain": "rangerOffset(vec(i, 0, 100), vec(i, 0, -100));",
  "Rays along the terrain": "rangerOffset(vec(-1900, -1900 + i, 7.87), vec(1900, 1900, 7.87));",
  "Hulls inside the terrain": `rangerOffset(vec(0, 0, -50), vec(200, 0, -50), { hull: ${HULL} });`,
  "Hulls onto the terrain": `rangerOffset(vec(-900, 0, 600), vec(-900, 0, 0), { hull: ${HULL} });`,
  "Hulls along the terrain": `rangerOffset(vec(-1400, -1400, 23.8), vec(1400, 1400, 23.8), { hull: vec(32, 32, 32) });`,
  "Hulls among ignored colliders": `rangerOffset(vec(400, -400, 1968), vec(400, -400, 1969), { hull: vec(150, 150, 150), ignoreWorld: true });`,
};

async function runtimeOf(physics, count, source, on) {
  const chips = await ChipRuntime.create({ tickRate: 60, physics });
  for (let i = 0; i < count; i++) chips.add(`c${i}`, { source, on: on ?? `box${i}` });
  return chips;
}

/** The median milliseconds of a tick of each runtime. The world's own step is not timed. */
function timeTicks(world, runtimes) {
  const steps = Object.fromEntries(Object.entries(runtimes).map(([name, chips]) => [name, () => chips.step()]));
  const [first] = Object.keys(runtimes);
  const prepare = (name) => name === first && world.step();
  const times = timeInterleaved(steps, { warmUp: 4, timed: 9, steps: 1, prepare });
  for (const chips of Object.values(runtimes)) assertNoFault(chips);
  return Object.entries(times);
}

export async function rapier() {
  await RAPIER.init();
  const world = createWorld();
  const physics = rapierPhysics(world);

  const hover = "body().applyForce(vec(0, 0, -0.01 * body().vel().z + 1e-9))";
  const usual = timeTicks(world, {
    "Counting, with no body": await runtimeOf(undefined, 1000, "let n = 0; onTick(() => { n++; });", "world"),
    "A read and a push": await runtimeOf(physics, 1000, `onTick(() => ${hover});`),
    "The same, with a ranger": await runtimeOf(physics, 1000, `onTick(() => { ranger(-500); ${hover}; });`),
  });
  const usualRows = usual.map(([name, time]) => [name, time.toFixed(1), (time / usual[0][1]).toFixed(1)]);
  table("1000 chips on Rapier bodies", ["", "µs a chip", "ratio"], usualRows);

  const spending = (work) =>
    `let x = 0; onTick(() => { const end = fuelLeft() - ${FUEL}; for (let i = 0; fuelLeft() > end; i++) { ${work} } });`;
  const spenders = {};
  for (const [name, work] of Object.entries(WORK)) spenders[name] = await runtimeOf(physics, 1, spending(work));
  spenders["Rangers on a chain"] = await runtimeOf(physics, 1, "onTick(() => ranger(-500));", "link0");
  const times = timeTicks(world, spenders);
  const rows = times.map(([name, time]) => {
    const fuel = spenders[name].signal("c0.quota.fuel");
    return [name, fuel, time.toFixed(2), ((time * FUEL) / fuel / times[0][1]).toFixed(1)];
  });
  table(`One chip among ${BODIES} bodies`, ["", "fuel", "ms", `ratio for ${FUEL} fuel`], rows);
}
