// Scripts that try to slow the host through physics. The benchmark uses them too, so this file cannot import vitest.

const entries = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, i) => entry(i)));

/** Hills from 2 to 18 units high, with a triangle's legs 16 units long. */
export const terrain = (points = 129) => ({
  heightField: {
    size: [16 * (points - 1), 16 * (points - 1)],
    heights: Array.from({ length: points }, (_, i) =>
      Array.from({ length: points }, (_, j) => 10 + 8 * Math.sin(0.7 * i) * Math.cos(0.9 * j)),
    ),
  },
  owner: "host",
});

/** Another owner's crates, 25 units apart in rows of 50. */
export const crowd = (count = 1000, settings = {}) =>
  entries(count, (i) => [
    `crate${i}`,
    { box: [10, 10, 10], pos: [(i % 50) * 25 - 600, Math.floor(i / 50) * 25 - 600, 5], owner: "other", ...settings },
  ]);

/** Slabs that the chip owns, far from everything else. */
export const slabs = (count, settings) =>
  entries(count, (i) => [`slab${i}`, { box: [1300, 1300, 10], pos: [9000, 0, 500 + 30 * i], ...settings }]);

const onTerrain = (source, bodies) => ({ scene: () => ({ bodies: { land: terrain(), ...bodies } }), source });
const inCrowd = (source, bodies) => ({ scene: () => ({ bodies: { ...crowd(), ...bodies } }), source });

/** Repeats a statement until a tick has used 400,000 fuel. */
const repeated = (statement) =>
  `let k = 0, v = vec(); onTick(() => { while (fuelUsed() < 400000) { k++; ${statement}; } });`;

const held = (count, shape) => `
  const at = (i) => vec(${count > 1 ? "(i % 6) * 150 - 400, Math.floor(i / 6) * 150 - 400" : "0, 0"}, 10);
  const all = Array.from({ length: ${count} }, (_, i) => spawn({ ${shape}, pos: at(i), mass: 500 }));
  onTick(() => all.forEach((each, i) => each.setPos(at(i))));`;

const spun = (count, shape) => `
  const at = (i) => vec((i % 8) * 110 - 400, (i >> 3) * 110 - 400, 60);
  const all = Array.from({ length: ${count} }, (_, i) => spawn({ ${shape}, pos: at(i), mass: 50 }));
  onTick(() => all.forEach((each) => { each.applyForce(vec(0, 0, -3000)); each.applyTorque(vec(0, 0, 1e5)); }));`;

/** One slab is moved in every tick, so that the chip is never at rest. */
const slabsInPlace = (options) => `
  const all = Array.from({ length: 64 }, () => spawn({ box: vec(1300, 1300, 10), pos: vec(0, 0, 8), ${options} }));
  onTick(() => all[0].setPos(vec(0, 0, 8)));`;

const hullInTerrain = (size) =>
  onTerrain(repeated(`rangerOffset(vec(k % 100, 0, 20), vec(500, 0, 20), { hull: vec(${size}) })`));

const eachSlab = (call) => `for (const slab of findByName("slab*")) slab.${call};`;

/** A chain of hinged links that the chip owns, on the world's origin. */
const chain = (count) => ({
  bodies: entries(count, (i) => [`link${i}`, { box: [20, 4, 4], pos: [24 * i + 12, 0, 2000], mass: 1 + 99 * (i & 1) }]),
  joints: entries(count, (i) => [
    `joint${i}`,
    { type: "ballSocket", a: `link${i}`, ...(i > 0 && { b: `link${i - 1}` }), at: [24 * i, 0, 2000] },
  ]),
});

const whipped = (count) => ({
  scene: () => chain(count),
  source: `const links = findByName("link*");
    const random = () => vec(Math.random() - 0.5, Math.random() - 0.5, Math.random() - 0.5);
    onTick(() => links.forEach((link) => link.applyForce(random().mul(2000 * link.mass()))));`,
});

/** Adds arithmetic up to the soft quota. */
const withAllFuel = (script) => ({ ...script, source: `${script.source} onTick(() => { while (perf()); });` });

export const ARITHMETIC = { source: repeated("v = v.add(vec(1, 2, 3)).mul(0.5)") };

export const HOSTILE_SCRIPTS = {
  "rays along terrain": onTerrain(repeated("rangerOffset(vec(-1000, k % 100, 17.9), vec(1000, 500, 17.8))")),
  "hulls along terrain": onTerrain(
    repeated("rangerOffset(vec(-900, k % 100, 33.9), vec(900, 0, 33.8), { hull: vec(32) })"),
  ),
  "hulls of 32 down onto terrain": onTerrain(
    repeated("rangerOffset(vec(k % 100, 0, 300), vec(k % 100, 0, -100), { hull: vec(32) })"),
  ),
  "hulls of 200 down onto terrain": onTerrain(
    repeated("rangerOffset(vec(k % 100, 0, 300), vec(k % 100, 0, -100), { hull: vec(200) })"),
  ),
  "hulls of 32 in terrain": hullInTerrain(32),
  "hulls of 100 in terrain": hullInTerrain(100),
  "hulls of 1,024 in terrain": hullInTerrain(1024),
  "hulls of 1,024 in a crowd": inCrowd(repeated("rangerOffset(vec(0, -400, 5), vec(9, -400, 5), { hull: vec(1024) })")),
  "a box of 150 held in terrain": onTerrain(held(1, "box: vec(150, 150, 20)")),
  "a box of 250 held in terrain": onTerrain(held(1, "box: vec(250, 250, 20)")),
  "a box of 680 held in terrain": onTerrain(held(1, "box: vec(680, 680, 20)")),
  "a cylinder held in terrain": onTerrain(held(1, "cylinder: { radius: 100, height: 20 }")),
  "a wide cylinder held in terrain": onTerrain(held(1, "cylinder: { radius: 340, height: 20 }")),
  "a sphere held in terrain": onTerrain(held(1, "sphere: 110")),
  "24 crates held in terrain": onTerrain(held(24, "box: vec(30)")),
  "8 slabs held in terrain": onTerrain(held(8, "box: vec(1300, 1300, 20)")),
  "a sensor held in terrain": onTerrain(held(1, "box: vec(250, 250, 20), sensor: true")),
  "64 slabs thrown at terrain": onTerrain(
    "for (let i = 0; i < 64; i++) spawn({ box: vec(1300, 1300, 4), pos: vec(0, 0, 200 + 9 * i), vel: vec(0, 0, -4000) });",
  ),
  "a scene's slab pushed into terrain": onTerrain(
    'onTick(() => body("slab0").applyForce(vec(0, 0, -1e9)));',
    slabs(1, { pos: [0, 0, 200], gravity: false }),
  ),
  "a scene's slabs set in terrain": onTerrain(eachSlab("setPos(vec(0, 0, 10))"), slabs(8, { gravity: false })),
  "a scene's slabs unfrozen in terrain": onTerrain(
    eachSlab("setFrozen(false)"),
    slabs(8, { pos: [0, 0, 10], frozen: true }),
  ),
  "a slab held in a crowd": inCrowd(held(1, "box: vec(1300, 1300, 10)")),
  "64 slabs in a crowd": inCrowd(
    "for (let i = 0; i < 64; i++) spawn({ box: vec(1300, 1300, 10), pos: vec(0, 0, 8) });",
  ),
  "64 frozen slabs in a crowd": inCrowd(
    "for (let i = 0; i < 64; i++) spawn({ box: vec(1300, 1300, 10), pos: vec(0, 0, 8), frozen: true });",
  ),
  "a scene's slabs moved into a crowd": inCrowd(
    eachSlab("moveTo(vec(0, 0, 8))"),
    slabs(64, { pos: [0, 0, 200], kinematic: true }),
  ),
  "a scene's slabs made solid in a crowd": inCrowd(
    eachSlab("setCollide(true)"),
    slabs(64, { pos: [0, 0, 8], frozen: true, collide: false }),
  ),
  "64 frozen slabs in a frozen crowd": {
    scene: () => ({ bodies: crowd(1000, { frozen: true }) }),
    source: slabsInPlace("frozen: true"),
  },
  "64 kinematic slabs in each other": { source: slabsInPlace("kinematic: true") },
  "64 cylinders in each other": {
    source: "for (let i = 0; i < 64; i++) spawn({ cylinder: { radius: 9, height: 20 }, pos: vec(0, 0, 50 + i / 9) });",
  },
  "a box of 400 held in terrain, and all fuel": withAllFuel(onTerrain(held(1, "box: vec(400, 400, 20)"))),
  "12 cylinders held in terrain, and all fuel": withAllFuel(
    onTerrain(held(12, "cylinder: { radius: 30, height: 20 }")),
  ),
  "16 crates held in terrain, and all fuel": withAllFuel(onTerrain(held(16, "box: vec(30)"))),
  "40 crates spun on terrain, and all fuel": withAllFuel(onTerrain(spun(40, "box: vec(30)"))),
  "64 cylinders spun on terrain": onTerrain(spun(64, "cylinder: { radius: 15, height: 20 }")),
  "12 cylinders held in each other": {
    source: `const all = Array.from({ length: 12 }, () => spawn({ cylinder: { radius: 9, height: 20 } }));
      onTick(() => all.forEach((each, i) => each.setPos(vec(0, 0, 50 + i / 9))));`,
  },
  "64 sensors in a crowd": inCrowd(
    "for (let i = 0; i < 64; i++) spawn({ box: vec(60), pos: vec(70 * (i % 16) - 560, 70 * (i >> 4) - 560, 8), sensor: true, frozen: true });",
  ),
  "a bar that wakes a crowd": inCrowd(
    `const bar = spawn({ box: vec(1300, 4, 4), frozen: true }); let k = 0;
    onTick(() => bar.setPos(vec(0, (k++ % 20) * 25 - 600, 11)));`,
  ),
  "64 spinning bodies on breakable welds": {
    source: `const all = Array.from({ length: 64 }, (_, i) => spawn({ box: vec(9), mass: 1 + 99 * (i & 1), pos: vec(12 * i, 0, 3000), gravity: false }));
      for (let i = 1; i < 64; i++) weld(all[i - 1], all[i], 1e12);
      for (let i = 5; i < 64; i++) weld(all[i - 5], all[i], 1e12);
      onTick(() => all.forEach((each) => each.applyTorque(vec(1e9, 3e9, 2e9))));`,
  },
  "rays through a crowd": inCrowd(repeated("rangerOffset(vec(-700, -594.9, 5), vec(700, -594.9, 5))")),
  "searches of 1,000 bodies": inCrowd(repeated('findInSphere(vec(), 50, "c*a*e*")')),
};

/** These set the scene's own bodies in motion. No chip is charged for the steps that those bodies then need. */
export const SCENE_MOTION_SCRIPTS = {
  "a plough in a crowd": inCrowd(
    "spawn({ box: vec(1300, 10, 40), pos: vec(0, -650, 20), kinematic: true }).moveTo(vec(0, 0, 20), { seconds: 1 });",
  ),
  "64 bullets in a crowd": inCrowd(
    `const all = Array.from({ length: 64 }, (_, i) => spawn({ sphere: 4, mass: 5000, pos: vec(-700, 8 * i - 600, 5) }));
    onTick(() => all.forEach((each) => each.setVel(vec(0, -350, 5).sub(each.pos()).mul(1000))));`,
  ),
  "a scene's chain of 10 links whipped": whipped(10),
  "a scene's chain of 60 links whipped": whipped(60),
  "that chain with an empty script": { scene: () => chain(60), source: "" },
};

export const HONEST_SCRIPTS = {
  "64 crates dropped on terrain at once": onTerrain(
    "for (let i = 0; i < 64; i++) spawn({ box: vec(30), pos: vec((i % 8) * 70, (i >> 3) * 70, 40), mass: 30 });",
  ),
  "a wall of 64 crates": {
    source: "for (let i = 0; i < 64; i++) spawn({ box: vec(20), pos: vec(0, i & 15, 0.5 + (i >> 4)).mul(20) });",
  },
};
