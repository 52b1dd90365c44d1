import { expect, test } from "vitest";
import { RAY_FUEL } from "../../runtime/bodies/rangers";
import { DEG, evaluate, expectNear, faultOf, withScript } from "../support/simulation";

const wall = (x, more) => ({ box: [20, 200, 200], pos: [x, 0, 100], frozen: true, ...more });
const ROOM = { world: { ground: "grass" }, bodies: { near: wall(200, { material: "wood" }), far: wall(400) } };
const ahead = (options = "{}") => `rangerOffset(body().pos(), vec(1000, 0, 100), ${options})`;
const fields = (ranger) => `(({ body, ...rest }) => ({ ...rest, body: body?.name() ?? null }))(${ranger})`;

test("a hit gives its distance, point, normal, body and material", async () => {
  const { distance, fraction, pos, hitNormal, ...rest } = await evaluate(fields(ahead()), ROOM);
  expectNear([distance, fraction, pos, hitNormal], [190, 0.19, 190, 0, 100, -1, 0, 0], 1e-3);
  expect(rest).toEqual({ hit: true, body: "near", hitWorld: false, startSolid: false, material: "wood" });
});

test("the ground is hit with no body", async () => {
  const { distance, hitNormal, ...rest } = await evaluate(fields("ranger(-500)"), ROOM);
  expectNear([distance, hitNormal], [100, 0, 0, 1], 1e-4);
  expect(rest).toMatchObject({ hit: true, body: null, hitWorld: true, material: "grass" });
});

test("a miss gives the full distance, fraction 1 and the end point, or zeros if asked", async () => {
  const [miss, zeroed] = await evaluate("[ranger(75), ranger(75, { zeroOnMiss: true })]", ROOM);
  expectNear(
    [miss.distance, miss.fraction, miss.pos, zeroed.distance, zeroed.pos],
    [75, 1, 0, 0, 175, 0, 0, 0, 100],
    1e-4,
  );
  expect([miss.hit, miss.body, miss.material]).toEqual([false, null, ""]);
});

test.each([
  ['{ ignore: [body("near")] }', 390],
  ['{ only: [body("far")] }', 390],
  ["{ only: [] }", 1000],
  ["{ hitBodies: false }", 1000],
  ["{ hitSelf: true }", 0],
  ["{ hull: vec(30, 4, 4) }", 175],
  ['{ hull: vec(30, 4, 4), ignore: [body("near")] }', 375],
  ["{ hull: vec(30, 4, 4), hitSelf: true }", 0],
])("with %s the distance is %d", async (options, distance) => {
  const result = await evaluate(ahead(options), ROOM);
  expectNear(result.distance, distance, 0.01);
  expect(result.startSolid).toBe(distance === 0);
});

test("a hull stops half its height above the ground, and hits a body that a ray misses", async () => {
  const bodies = { post: { sphere: 5, pos: [100, 12, 100], frozen: true } };
  const [down, through, ray, hull] = await evaluate(
    `[ranger(-500, { hull: vec(8, 8, 30) }), ranger(-500, { ignoreWorld: true }), ${ahead()}, ${ahead("{ hull: vec(2, 30, 2) }")}]`,
    { world: { ground: true }, bodies },
  );
  expectNear(
    [down.distance, through.distance, ray.distance, hull.distance, hull.hitNormal],
    [85, 500, 1000, 94, -1, 0, 0],
    0.01,
  );
});

test("skewed and angled rangers follow Expression 2's local directions", async () => {
  const [skew, angled, offset] = await evaluate(
    "[ranger(30, 2, 2), rangerAngle(10, 20, 40), rangerOffset(50, vec(), vec(0, 3, 4))]",
  );
  const [a, b] = [20 / DEG, 40 / DEG];
  const direction = [-Math.cos(a) * Math.sin(b), Math.sin(a), Math.cos(a) * Math.cos(b)];
  expectNear(
    [skew.pos, angled.pos, offset.pos],
    [20, -20, 110, direction.map((d, i) => 10 * d + [0, 0, 100][i]), 0, 30, 40],
    1e-4,
  );
});

test("a ranger starts at the chip's mount, and turns with its body", async () => {
  const setup = { ...ROOM, base: { angles: [0, -90, 0] }, chip: { at: [0, 10, 0], direction: [0, 1, 0] } };
  expectNear(await evaluate("ranger(500).distance", setup), 180, 1e-3);
});

test("a ray hits a body at its current position, including a round body", async () => {
  const sim = await withScript(`const d = output("D", 0); onTick(() => { d.value = ${ahead()}.distance; });`, {
    bodies: { drum: { cylinder: { radius: 10, height: 40 }, pos: [200, 6, 100], vel: [2000, 0, 0] } },
  });
  sim.step(5);
  const x = sim.signal("drum.pos.x");
  sim.step();
  expectNear(sim.signal("chip.D"), x - 8, 0.01);
});

test("a ray costs fuel for each near miss after the first eight", async () => {
  const fuelBeside = async (count) => {
    const posts = Array.from({ length: count }, (_, i) => [
      `post${i}`,
      { box: [2, 2, 2], pos: [50 + 3 * i, 1.1, 100] },
    ]);
    const sim = await withScript(`onTick(() => ${ahead()})`, { bodies: Object.fromEntries(posts) });
    sim.step(3);
    return sim.signal("chip.quota.fuel");
  };
  expect((await fuelBeside(28)) - (await fuelBeside(8))).toBe(20 * RAY_FUEL.perShape);
});

test.each(["ranger(NaN)", "ranger(Infinity)", "ranger(5, { hull: vec(-1) })"])(
  "%s is refused at its line",
  async (code) => {
    expect(faultOf(await withScript(`\n${code}`))).toMatchObject({ kind: "error", line: 2 });
  },
);
