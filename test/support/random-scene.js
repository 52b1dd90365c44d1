// Generates a scene with every feature of the world from a seed. This file also runs in the browser.

const MATERIALS = ["wood", "metal", "ice", "mud", "slime", "gmod_bouncy", "gold", "rubber", "felt", "glass"];
const KEYS = ["Forward", "Back", "Left", "Jump", "Sprint", "Attack", "Attack2", "Use"];

const WEDGE = {
  vertices: [
    [0, 0, 0],
    [60, 0, 0],
    [60, 0, 10],
    [15, 0, 10],
    [0, 0, 40],
    [30, 30, 5],
  ],
  triangles: [
    [0, 1, 2],
    [0, 2, 3],
    [0, 3, 4],
    [1, 0, 5],
    [2, 1, 5],
    [3, 2, 5],
    [4, 3, 5],
    [0, 4, 5],
  ],
};

const SCRIPT = `
const own = body(), sum = output("Sum", 0);
for (const listen of [onCollision, onCollisionEnd, onDamage]) listen(() => { sum.value++; });
for (const event of ["sleep", "wake", "collisionChange"]) own.on(event, () => { sum.value += 100; });
every(0.7, () => {
  sum.value += ranger(-300, { hitWater: true }).distance + (player()?.aim().x ?? 0);
  own.applyOffsetForce(vec(Math.random() - 0.5, Math.random() - 0.5, 1).mul(300 * own.mass()), own.toWorld(vec(1, 2, 3)));
  const shot = spawn({ sphere: 2, pos: own.pos().add(vec(0, 0, 80)), vel: vec(Math.random() * 500, 0, -3000), breakable: 900 });
  after(1, () => shot.isValid() && shot.remove());
});`;

export function randomScene(seed) {
  let state = seed * 2654435761 + 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * random();
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const maybe = (chance, entry) => (random() < chance ? entry : {});
  const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const spread = (size) => list(3, () => between(-size, size));
  const place = () => [between(-120, 120), between(-120, 120), between(20, 200)];

  const convex = () =>
    pick(
      { box: list(3, () => between(1, 50)) },
      { sphere: between(1, 20) },
      { cylinder: { radius: between(2, 15), height: between(1, 40) } },
      { capsule: { radius: 5, height: between(10, 50) } },
      { hull: list(9, () => spread(20)) },
    );
  const childShape = () => ({
    ...convex(),
    at: spread(15),
    angles: spread(180),
    material: pick(...MATERIALS),
    ...maybe(0.15, { sensor: true }),
  });
  const body = () => ({
    ...pick(convex(), convex(), convex(), { shapes: list(3, childShape) }, { mesh: WEDGE }),
    pos: place(),
    angles: spread(180),
    vel: spread(pick(0, 100, 100, 3000)),
    angVelVector: spread(pick(0, 100, 3000)),
    material: pick(...MATERIALS),
    ...maybe(0.6, { mass: random() < 0.1 ? pick(0.001, 50_000) : between(5, 200) }),
    ...pick(
      {},
      {},
      { frozen: true },
      { fixedRotation: true },
      { gravity: pick(false, -100) },
      { drag: pick(false, "spin") },
      { spinLimit: 90 },
    ),
    ...pick(
      {},
      {},
      { collide: pick(false, "whileAwake", "whileFree") },
      { layers: ["x"], mask: ["world"] },
      { maxTimeStep: 0.01 },
    ),
    ...pick(
      {},
      { linearDamping: 300 },
      { angularDamping: 2, floorDamping: 1 },
      { groundFriction: 0.3, dragCoefficient: 0.1 },
      { buoyancy: "volume", samplePerShape: true },
    ),
    ...pick({}, { health: 150, flammable: true }, { breakable: pick(true, 200) }),
  });

  const names = list(7, (i) => `b${i}`);
  const joint = (i) => ({
    type: pick("weld", "ballSocket", "axis", "rope", "elastic", "parent", "noCollide", "physgun"),
    a: names[i],
    b: names[i + 3],
  });
  const timelineEntry = () =>
    pick(
      { set: { "world.wind": spread(500) } },
      { set: { [`bob.${pick(...KEYS)}`]: pick(0, 1, 1), "bob.Aim": [between(-30, 50), between(-180, 180), 0] } },
      { set: { "bomb.Detonate": pick(0, 1), "gun.Fire": pick(0, 1) } },
      { set: { [`${pick(...names)}.${pick("frozen", "collides", "burning")}`]: pick(0, 1) } },
      { move: "lift", pos: place(), angles: spread(90), over: pick(0, 0.5, 3) },
      { push: pick(...names), impulse: spread(1e5), torque: spread(1e5) },
    );
  return {
    version: 1,
    world: {
      seed,
      tickrate: pick(33, 66, 100),
      combine: pick("multiply", "average"),
      airDensity: pick(0, 2, 50),
      ground: pick(...MATERIALS),
      ...maybe(0.3, { wind: spread(200), airBuoyancy: 1 }),
      ...maybe(0.2, { sleep: pick(false, { speed: 20, spin: 50, time: 0 }) }),
      windAreas: [{ min: [0, 0, 0], max: [200, 200, 300], wind: spread(900) }],
      water: [
        {
          level: between(-20, 120),
          min: [-400, -400],
          max: [pick(0, 400), 400],
          flow: spread(pick(0, 60)),
          normal: [pick(0, 0.2), 0, 1],
        },
      ],
    },
    materials: { felt: { friction: 0.3, staticFriction: 1.5, density: 200, against: { ice: { elasticity: 1 } } } },
    bodies: {
      ...Object.fromEntries(names.map((name) => [name, body()])),
      lift: { box: [60, 60, 6], pos: place(), kinematic: true },
      zone: { sphere: 60, pos: place(), frozen: true, sensor: true },
      land: {
        heightField: { size: [600, 600], heights: list(6, () => list(6, () => between(-10, 20))) },
        material: pick(...MATERIALS),
      },
    },
    ragdolls: maybe(0.15, { doll: { pos: place(), angles: spread(180), gravity: { head: false } } }),
    joints: { j0: joint(0), j1: joint(1) },
    parts: {
      bob: { type: "player", at: place(), weapon: pick("physgun", "gravityGun") },
      bomb: { type: "explosive", on: pick("world", ...names), at: [0, 0, 10] },
      gun: { type: "turret", on: "lift", direction: [1, 0, -0.2] },
      ...maybe(0.3, { ball: { type: "bouncyBall", at: place() } }),
      ...maybe(0.3, { balloon: { type: "balloon", on: "b2" } }),
    },
    chips: { chip: { on: "b6", source: SCRIPT } },
    timeline: list(40, () => ({ tick: Math.floor(between(0, 1000)), ...timelineEntry() })),
  };
}
