import fc from "fast-check";
import { expect, test } from "vitest";
import { minus, plus } from "../../support/mechanics";
import { anglesOf, DEG, expectNear, rotated, SEEDED, SPACE, simulate, vectorOf } from "../../support/simulation";

const rod = (x, more) => ({ box: [100, 4, 4], pos: [x, 0, 500], mass: 10, ...more });

/** Two rods along X, hinged about Z at x = 0 and x = 100. */
const arm = ({ pivot, elbow, bodies, joints, ...rest } = {}, options) =>
  simulate(
    {
      world: SPACE,
      bodies: { upper: rod(50), lower: rod(150), ...bodies },
      joints: {
        pivot: { type: "axis", a: "upper", at: [0, 0, 500], ...pivot },
        elbow: { type: "servo", stiffness: 0, a: "lower", b: "upper", at: [100, 0, 500], ...elbow },
        ...joints,
      },
      ...rest,
    },
    options,
  );

const polar = (radius, degrees) => [radius * Math.cos(degrees / DEG), radius * Math.sin(degrees / DEG), 0];
const lowerAt = (pivot, elbow) => plus([0, 0, 500], plus(polar(100, pivot), polar(50, pivot + elbow)));

test.each([
  ["the scene", () => arm({ pivot: { angle: 30 }, elbow: { angle: 400 } })],
  ["the timeline", () => arm({ timeline: [{ at: 0, set: { "elbow.angle": 400, "pivot.angle": 30 } }] })],
  ["the `set` option", () => arm({}, { set: { "pivot.angle": 30, "elbow.angle": 400 } })],
])("%s sets joint angles, and moves all that hangs on the free side", async (_, create) => {
  const sim = await create();
  sim.step(3);
  expectNear([sim.signal("pivot.angle"), sim.signal("elbow.angle")], [30, 400], 1e-3);
  expectNear(vectorOf(sim, "lower.pos"), lowerAt(30, 400), 1e-3);
});

test("setting a speed adds a rigid motion, and setting an angle keeps the speeds", async () => {
  const sim = await arm({ elbow: { speed: -20 } });
  sim.set("pivot.speed", DEG);
  sim.set("pivot.angle", 90);
  expectNear(vectorOf(sim, "lower.vel"), [-150 + (20 / DEG) * 50, 0, 0], 1e-3);
  sim.step();
  expectNear([sim.signal("pivot.speed"), sim.signal("elbow.speed")], [DEG, -20], 0.2);
});

test("if `a` is held, the side of `b` moves the other way", async () => {
  const sim = await arm({ elbow: { a: "upper", b: "lower", angle: 90 } });
  expectNear(vectorOf(sim, "lower.pos"), lowerAt(0, -90), 1e-3);
  expectNear(sim.signal("elbow.angle"), 90, 1e-3);
});

test("a load on a rope goes with its arm, and a spring to the world does not hold the arm", async () => {
  const sim = await arm({
    bodies: { load: { sphere: 2, pos: [150, 0, 450] } },
    joints: { line: { type: "rope", a: "load", b: "lower" }, spring: { type: "elastic", a: "lower", to: [0, 0, 900] } },
  });
  sim.set("pivot.angle", 90);
  expectNear(vectorOf(sim, "load.pos"), [0, 150, 450], 1e-3);
});

test("a slider's length and speed, and a wheel's angle, can be set", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { cart: rod(0) },
    parts: { tyre: { type: "wheel", on: "cart", at: [0, 20, 0] } },
    joints: { rail: { type: "slider", a: "cart", axis: [1, 0, 0], length: -30, speed: 5 } },
  });
  sim.set("tyre.angle", 60);
  expectNear([sim.signal("tyre.pos.x"), sim.signal("tyre.vel.x"), sim.signal("tyre.angles.yaw")], [-30, 5, 60], 1e-3);
  sim.step();
  expectNear([sim.signal("tyre.angle"), sim.signal("rail.speed")], [60, 5], 1e-3);
});

test("a position outside the limits, or in a closed loop, is refused and changes nothing", async () => {
  const sim = await arm({
    pivot: { min: -45 },
    joints: { end: { type: "ballSocket", a: "lower", at: [200, 0, 500] } },
  });
  const before = sim.hash();
  expect(() => sim.set("pivot.angle", -50)).toThrow("Cannot set pivot.angle: Must be from -45 to 180.");
  expect(() => sim.set("elbow.angle", 10)).toThrow('Neither side of the joint "elbow" is free to move.');
  expect(sim.hash()).toBe(before);
  await expect(arm({ elbow: { max: 5, angle: 6 } })).rejects.toThrow("joints.elbow.angle: Must be from");
});

test("an angle cannot be the target of a wire", async () => {
  await expect(arm({ wires: { "elbow.angle": "pivot.angle" } })).rejects.toThrow(/input/);
});

const triple = (size) => fc.tuple(...Array(3).fill(fc.integer({ min: -size, max: size })));
const frame = fc.record({ at: triple(30), angles: triple(80) }, { noNullPrototype: true });

test("a body without a position is placed so that the joint's frames line up, wherever its parent is", async () => {
  const type = fc.constantFrom("axis", "servo", "slider", "weld", "ballSocket");
  await fc.assert(
    fc.asyncProperty(type, frame, frame, frame, fc.boolean(), async (type, parent, onChild, onParent, isReversed) => {
      const ends = isReversed
        ? { a: "parent", b: "child", frameA: onParent, frameB: onChild }
        : { a: "child", b: "parent", frameA: onChild, frameB: onParent };
      const sim = await simulate({
        world: SPACE,
        bodies: {
          parent: { sphere: 1, pos: parent.at, angles: parent.angles, massCenter: [1, 2, 3], frozen: type !== "weld" },
          child: { sphere: 1, massCenter: [3, 0, 0] },
        },
        joints: { j: { type, ...ends } },
      });
      const inWorld = (body, local) => plus(vectorOf(sim, `${body}.pos`), rotated(anglesOf(sim, body), local));
      const tip = ({ at, angles }, axis) => plus(at, rotated(angles, axis));
      for (const axis of [
        [10, 0, 0],
        [0, 0, 10],
      ])
        expectNear(
          minus(inWorld("child", tip(onChild, axis)), inWorld("parent", tip(onParent, axis))),
          [0, 0, 0],
          2e-3,
        );
      expectNear(vectorOf(sim, "parent.pos"), parent.at, 1e-3);
      expect(sim.report().warnings).toEqual([]);
      sim.dispose();
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test("a body whose written position disagrees with its joint is moved, with a warning", async () => {
  const sim = await arm({ elbow: { at: undefined, frameA: { at: [-50, 0, 0] }, frameB: { at: [50, 0, 8] } } });
  expectNear(vectorOf(sim, "lower.pos"), [150, 0, 508], 1e-3);
  expect(sim.report().warnings).toEqual([
    expect.stringContaining('8.00 units and 0.00 degrees out of line, so "lower" has been moved.'),
  ]);
});

test.each(["a", "b"])("a chain grows from its positioned body, when each parent is the joint's %s", async (parent) => {
  const link = (from, to) => {
    const [a, b] = parent === "a" ? [from, to] : [to, from];
    const frameOn = (body) => ({ at: [body === from ? 50 : -50, 0, 0] });
    return { type: "weld", a, b, frameA: frameOn(a), frameB: frameOn(b) };
  };
  const loose = { box: [100, 4, 4] };
  const sim = await simulate({
    world: SPACE,
    bodies: { root: rod(0), middle: loose, tip: loose },
    joints: { first: link("root", "middle"), second: link("middle", "tip") },
  });
  expectNear(vectorOf(sim, "root.pos"), [0, 0, 500], 1e-3);
  expectNear(vectorOf(sim, "tip.pos"), [200, 0, 500], 1e-3);
});

test("with one frame, the joint starts at zero, and a rope's frames are its anchors", async () => {
  const sim = await simulate({
    world: SPACE,
    bodies: { post: rod(0, { frozen: true, angles: [0, 90, 0] }), plank: rod(200, { angles: [0, 30, 0] }) },
    joints: {
      hinge: { type: "axis", a: "plank", frameA: { at: [-50, 0, 0] }, angle: 60 },
      line: { type: "rope", a: "post", frameA: { at: [50, 0, 0] }, frameB: { at: [0, 80, 540] } },
    },
  });
  expectNear(vectorOf(sim, "plank.pos"), plus(minus([200, 0, 500], polar(50, 30)), polar(50, 90)), 1e-3);
  expectNear(sim.signal("line.length"), 50, 1e-3);
});

test("a frame and a world anchor exclude each other", async () => {
  await expect(arm({ pivot: { frameA: {} } })).rejects.toThrow('joints.pivot.at: Give either "at" or "frameA".');
});

test.each([
  ["axis", 3000],
  ["ballSocket", 3000],
  ["ballSocket", 1e5],
])("a %s holds a small body at a distance of %d, also after a restore", async (type, distance) => {
  const at = [0.48, 0.6, 0.64].map((each) => each * distance);
  const sim = await simulate({
    world: { ground: false },
    bodies: { bob: { box: [1, 1, 1], pos: [0, 0, 0], mass: 1, vel: [5, 3, 0] } },
    joints: { pivot: { type, a: "bob", at, axis: [0, 1, 0] } },
  });
  const start = sim.snapshot();
  sim.step(60);
  const hash = sim.hash();
  expect(Math.abs(Math.hypot(...minus(vectorOf(sim, "bob.pos"), at)) - distance)).toBeLessThan(1);
  expect(sim.report().warnings).toEqual([expect.stringContaining('The inertia of "bob" has been raised')]);
  sim.restore(start);
  sim.step(60);
  expect(sim.hash()).toBe(hash);
});
