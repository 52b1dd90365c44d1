// This file also runs in the browser.

/** A script that flies its body to random waypoints. Its output `Sum` accumulates everything that it reads. */
const pilot = (gain, extraReading = "fuelUsed()") => `
const base = body(), sum = output("Sum", 0), hits = output("Hits", 0), state = persist({ n: 0 });
function* waypoints() { for (;;) yield vec(Math.random() * 120 - 60, Math.random() * 120 - 60, 10 + Math.random() * 50); }
const route = waypoints();
let target = vec();
(async () => { for (;;) { target = route.next().value; await sleep(0.3 + Math.random()); } })();
onCollision(({ impulse }) => { hits.value += impulse; });
onTick(() => {
  state.n++;
  const accel = target.sub(base.pos()).mul(${gain}).sub(base.vel().mul(3)).add(vec(0, 0, gravity()));
  base.applyOffsetForce(accel.mul(base.mass() * tickInterval()), base.toWorld(vec(0, 0, 1)));
  sum.value += ranger(-200).distance + ranger(200, 1, 1, { hull: vec(4) }).distance + Math.sin(state.n) + Date.now() + ${extraReading};
});`;

const SHAPES = [
  { box: [14, 10, 8] },
  { sphere: 6 },
  { cylinder: { radius: 6, height: 9 } },
  { capsule: { radius: 4, height: 18 } },
];

const junk = Array.from({ length: 12 }, (_, i) => [
  `junk${i}`,
  {
    ...SHAPES[i % 4],
    pos: [(i % 3) * 25 - 25, (i >> 2) * 25 - 25, 10 + i * 9],
    angles: [i * 17, i * 31, i * 7],
    mass: 5 + i,
  },
]);

/** Two chips that fly at random through a heap of bodies. */
export const busyScene = (seed = 7) => ({
  version: 1,
  world: { seed },
  bodies: {
    ...Object.fromEntries(junk),
    one: { box: [30, 20, 10], pos: [90, 0, 40], mass: 80 },
    two: { sphere: 12, pos: [-90, 0, 40], mass: 60 },
  },
  chips: { first: { on: "one", source: pilot(12) }, second: { on: "two", source: pilot(9) } },
  joints: {
    weld: { type: "weld", a: "junk8", b: "junk9" },
    spring: { type: "elastic", a: "junk10", b: "one", constant: 40 },
    muscle: { type: "muscle", a: "junk11", b: "junk7", amplitude: 20, fixed: false },
  },
  parts: {
    gyro: { type: "gyroscope", on: "one", noise: 1, delay: 0.05 },
    fin: { type: "fin", on: "two", law: "guide" },
  },
  timeline: [{ at: 1.5, set: { "junk0.angles": [33, 44, 55], "junk0.pos": [0, 0, 150] } }],
});

export const RELOADED = pilot(20);

const E2_PILOT = `@inputs Hits
@outputs Thrust Sum
@persist Base:entity Heights:array
if (first()) { Base = entity():isWeldedTo() }
event tick() {
  Heights:pushNumber(Base:pos():z())
  if (Heights:count() > 20) { Heights:shift() }
  Thrust = clamp((60 - Heights:average()) / 20 + random(), 0, 2)
  Base:applyForce((vec(0, 0, 60) - Base:pos()) * Base:mass() * tickInterval())
  Base:applyAngForce(-Base:angVel() * 5)
  Sum += rangerOffset(300, Base:pos(), vec(0, 0, -1)):distance() + sin(Hits)
}`;

/**
 * The busy scene with water, wind, more devices and an E2 chip. No script reads its fuel, because fuel prices change
 * with the script engine's version.
 */
function pinnedScene() {
  const { world, bodies, joints, parts, ...rest } = busyScene();
  return {
    ...rest,
    world: { ...world, wind: [40, 10, 0], water: [{ level: 15, min: [-200, 0], max: [200, 200], flow: [0, -20, 0] }] },
    bodies: {
      ...bodies,
      three: { box: [20, 20, 8], pos: [0, -90, 30], mass: 30 },
      raft: { box: [40, 30, 6], pos: [30, 80, 25], material: "wood" },
      arm: { box: [60, 6, 6], pos: [0, 60, 20], mass: 40 },
    },
    joints: {
      ...joints,
      hinge: { type: "axis", a: "junk4", b: "junk5", axis: [1, 0, 0], friction: 1 },
      rope: { type: "rope", a: "raft", b: "two" },
      motor: { type: "motor", a: "arm", torque: 100, inputs: { Go: 1 } },
    },
    parts: {
      ...parts,
      jet: { type: "thruster", on: "three", direction: [0, 0, 1], force: 400 },
      balloon: { type: "balloon", on: "junk2", force: 20, length: 40 },
    },
    chips: {
      first: { on: "one", source: pilot(12, "0") },
      second: { on: "two", source: pilot(9, "0") },
      third: { on: "three", source: E2_PILOT, language: "e2" },
    },
    wires: { "jet.A": "third.Thrust", "third.Hits": "first.Hits" },
  };
}

/** The report of the pinned scene after 1,000 ticks. */
export async function pinnedReport(Simulation) {
  const sim = await Simulation.create(pinnedScene());
  sim.step(1000);
  const report = sim.report();
  sim.dispose();
  return report;
}

/** Only a deliberate change to the physics or to the script API may change this hash. */
export const PINNED_HASH = "41306fa4a85c366a";

/** Runs the busy scene with a reload half-way, restores an earlier snapshot and runs it again. Returns both hashes. */
export async function hashesOf(Simulation, ticks) {
  const sim = await Simulation.create(busyScene());
  sim.step(ticks / 4);
  const saved = sim.snapshot();
  const finish = () => {
    sim.step(ticks / 4);
    sim.reload("first", RELOADED);
    sim.step(ticks / 2);
    return sim.hash();
  };
  const first = finish();
  sim.restore(saved);
  const result = { hashes: [first, finish()], report: sim.report() };
  sim.dispose();
  return result;
}
