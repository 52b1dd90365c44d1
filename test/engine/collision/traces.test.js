import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { toWorld } from "../../../engine/math/pose";
import { fromAngles } from "../../../engine/math/quat";
import { fromTriple, toTriple, ZERO } from "../../../engine/math/vec3";
import { trace } from "../../../engine/queries/trace";
import { World } from "../../../engine/world/world";
import { parseScene } from "../../../runtime/scene/parse";
import { resolveBody } from "../../../runtime/scene/resolve/body";
import { ShapeFactory } from "../../../runtime/scene/resolve/shapes";
import { resolveWorld } from "../../../runtime/scene/resolve/world";
import { boxMesh, latheMesh, SLABS } from "../../support/meshes";
import { expectNear, rotated, SEEDED } from "../../support/simulation";

const plus = (a, b, times = 1) => a.map((value, i) => value + times * b[i]);
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Returns a function that traces among some frozen bodies. */
async function tracer(list, ground = false) {
  const bodies = Object.fromEntries(list.map((body, i) => [`b${i}`, { frozen: true, ...body }]));
  const parsed = parseScene({ version: 1, world: { ground }, bodies }, "scene");
  const world = await World.create(resolveWorld(...parsed));
  onTestFinished(() => world.dispose());
  for (const [name, entry] of Object.entries(parsed[0].bodies)) {
    const { settings } = resolveBody(name, entry, world.settings.materials, new ShapeFactory());
    const rot = fromAngles(entry.angles);
    world.addBody(settings, {
      pos: toWorld({ pos: entry.pos, rot }, settings.shape.centreOfMass),
      rot,
      vel: ZERO,
      angVel: ZERO,
    });
  }
  return (from, delta, hull) => {
    const ends = { from: fromTriple(from), to: fromTriple(plus(from, delta)) };
    const found = trace(world, { ...ends, hull: hull && fromTriple(hull), hitGround: true, accepts: () => true });
    return { ...found, pos: toTriple(found.pos), normal: toTriple(found.normal) };
  };
}

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const direction = fc
  .tuple(between(-90, 90), between(0, 360))
  .map(([pitch, yaw]) => rotated([pitch, yaw, 0], [1, 0, 0]));
const check = (...args) => fc.assert(fc.property(...args), { ...SEEDED, numRuns: 200 });

const PLACES = [
  { pos: [0, 0, 0], angles: [0, 0, 0] },
  { pos: [9000.1, -7000.2, 300.3], angles: [20, 50, 110] },
];
const inPlace = ({ pos, angles }, point) => plus(pos, rotated(angles, point));

describe.each(PLACES)("at $pos", (place) => {
  const along = (vector) => rotated(place.angles, vector);

  test("a ray meets a height field at each grid point and on each edge", async () => {
    const heights = Array.from({ length: 9 }, (_, j) => Array.from({ length: 9 }, (_, i) => ((i * 7 + j * 3) % 5) * 4));
    const cast = await tracer([{ ...place, heightField: { size: [1000, 1000], heights } }]);
    const index = fc.integer({ min: 0, max: 7 });
    const edge = fc.constantFrom([1, 0], [0, 1], [1, 1]);
    const tilt = fc.oneof(fc.constant(0), between(-1, 1));
    check(index, index, edge, fc.oneof(fc.constant(0), between(0, 1)), tilt, tilt, (i, j, [di, dj], fraction, x, y) => {
      const corner = (column, row) => [125 * column - 500, 125 * row - 500, heights[row][column]];
      const point = plus(corner(i, j), plus(corner(i + di, j + dj), corner(i, j), -1), fraction);
      const found = cast(inPlace(place, plus(point, [x, y, 1], 100)), along([-200 * x, -200 * y, -200]));
      expectNear(found.fraction, 0.5, 1e-4);
    });
  });

  test("a ray from inside a closed mesh meets each of its vertices", async () => {
    const ball = Array.from({ length: 9 }, (_, i) => rotated([90 - 22.5 * i, 0, 0], [50, 0, 0]));
    const mesh = latheMesh(
      ball.map(([r, , z]) => [Math.round(r), z]),
      12,
    );
    const cast = await tracer([{ ...place, mesh }]);
    const fractions = mesh.vertices.map((vertex) => cast(place.pos, along(plus(vertex, vertex))).fraction);
    expectNear(fractions, Array(108).fill(0.5), 1e-4);
  });

  describe.each(Object.keys(SLABS))("on a floor of %s tiles", (kind) => {
    const tiles = [0, 1, 2].map((i) => ({
      ...SLABS[kind]([33.3, 100, 10]),
      angles: place.angles,
      pos: inPlace(place, [33.3 * i, 0, -5]),
    }));

    test("a ray does not pass through a seam", async () => {
      const cast = await tracer(tiles);
      check(fc.constantFrom(16.65, 49.95), between(-49, 49), (x, y) => {
        const { distance, normal } = cast(inPlace(place, [x, y, 70]), along([0, 0, -200]));
        expectNear([distance, normal], [70, ...along([0, 0, 1])], 0.002);
      });
    });

    test("a hull that has come down on it slides along it freely", async () => {
      const cast = await tracer(tiles);
      const hull = [8, 6, 4];
      const { hit, pos } = cast(inPlace(place, [0, 0, 70]), along([0, 0, -200]), hull);
      expect([hit, cast(pos, along([70, 9, 0]), hull).hit]).toEqual([true, false]);
    });
  });

  const SHAPES = {
    box: { box: [2000, 300, 40] },
    sphere: { sphere: 40 },
    cylinder: { cylinder: { radius: 30, height: 50 } },
    capsule: { capsule: { radius: 20, height: 90 } },
    hull: { hull: boxMesh([60, 50, 40]).vertices },
    "free mesh": { mesh: boxMesh([60, 50, 40]), frozen: false },
    mesh: { mesh: boxMesh([60, 50, 40]) },
  };

  test.each(Object.keys(SHAPES))("a flat hull backs away from a %s freely", async (name) => {
    const cast = await tracer([{ ...place, ...SHAPES[name] }]);
    check(direction, (heading) => {
      const { hit, pos } = cast(plus(place.pos, heading, 1500), plus([0, 0, 0], heading, -1500), [8, 6, 0.01]);
      expect([hit, cast(pos, heading, [8, 6, 0.01]).hit]).toEqual([true, false]);
    });
  });

  describe.each([[undefined], [[8, 6, 4]], [[8, 6, 0.5]]])("with the hull %j", (hull) => {
    test.each(Object.keys(SHAPES))("a trace leaves a %s freely, and does not go on into it", async (name) => {
      const cast = await tracer([{ ...place, ...SHAPES[name] }]);
      check(direction, direction, (inward, onward) => {
        const { hit, pos, normal } = cast(plus(place.pos, inward, -1500), plus([0, 0, 0], inward, 1500), hull);
        const rise = dot(onward, normal);
        fc.pre(Math.abs(rise) > 0.1);
        const away = cast(pos, plus([0, 0, 0], onward, Math.sign(rise) * 100), hull);
        const into = cast(pos, inward, hull);
        expect([hit, away.hit, into.startSolid]).toEqual([true, false, false]);
        // A ray on a mesh is on both of its sides.
        if (name === "mesh") return;
        // Jolt casts a hull in single precision, and may stop it a little short of a long box.
        expectNear(into.distance * dot(inward, normal), 0, hull ? 0.25 : 1e-6);
      });
    });

    test.each(Object.keys(SHAPES).slice(0, -1))("a trace from inside a %s starts solid", async (name) => {
      const cast = await tracer([{ ...place, ...SHAPES[name] }]);
      check(direction, (heading) => {
        const found = cast(plus(place.pos, heading, 19), plus([0, 0, 0], heading, 100), hull);
        expect(found).toMatchObject({ hit: true, startSolid: true, distance: 0, normal: [0, 0, 0] });
      });
    });
  });
});

test.each([
  [{ sphere: 5 }, [-20, 3, 0], [1, 0, 0], 16, [-0.8, 0.6, 0]],
  [{ cylinder: { radius: 5, height: 20 } }, [-20, 3, 9], [1, 0, 0], 16, [-0.8, 0.6, 0]],
  [{ cylinder: { radius: 5, height: 20 } }, [-9, 0, 18], [0.6, 0, -0.8], 10, [0, 0, 1]],
  [{ cylinder: { radius: 5, height: 20 } }, [-20, 0, 11], [1, 0, 0], 100, [0, 0, 0]],
  [{ capsule: { radius: 5, height: 30 } }, [-20, 3, 9], [1, 0, 0], 16, [-0.8, 0.6, 0]],
  [{ capsule: { radius: 5, height: 30 } }, [3, 0, 30], [0, 0, -1], 16, [0.6, 0, 0.8]],
  [{ capsule: { radius: 5, height: 30 } }, [-20, 0, -13], [1, 0, 0], 16, [-0.8, 0, -0.6]],
])("a ray at %j from %j along %j goes %d units", async (shape, from, heading, distance, normal) => {
  const found = (await tracer([shape]))(from, plus([0, 0, 0], heading, 100));
  expectNear([found.distance, found.normal], [distance, ...normal], 1e-9);
});

test.each([[undefined], [[8, 6, 4.3]]])("a trace leaves the ground freely, with the hull %j", async (hull) => {
  const cast = await tracer([], true);
  check(between(10, 999), between(-9, 9), (height, slant) => {
    const { hit, pos } = cast([0, 0, height], [1000 * slant, 0, -1000], hull);
    expect([hit, cast(pos, [slant, 0, 1], hull).hit]).toEqual([true, false]);
  });
});

test("flush boxes are one solid to a ray along their top, and to one that starts between them", async () => {
  const cast = await tracer([0, 1, 2].map((i) => ({ box: [100, 100, 10], pos: [100 * i, 0, -5] })));
  expect([cast([0, 0, 0], [300, 0, 0]).hit, cast([50, 0, -5], [0, 0, 99]).startSolid]).toEqual([false, true]);
});

test("a ray that leaves a floor still hits the wall of the same mesh", async () => {
  const cast = await tracer([{ mesh: boxMesh([200, 200, 200]) }]);
  expectNear(cast(cast([0, 0, 0], [70, 0, -200]).pos, [130, 0, 130]).pos, [100, 0, -35], 1e-6);
});
