// This file also runs in the browser.

const pilot = (gain) => `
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
  sum.value += ranger(-200).distance + ranger(200, 1, 1, { hull: vec(4) }).distance + Math.sin(state.n) + Date.now() + fuelUsed();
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

/** The hashes after `ticks` with a reload half-way, and again after going back to before the reload. */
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
