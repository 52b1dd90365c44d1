import { describe, expect, test } from "vitest";
import { rapierPhysics } from "../../runtime/rapier/index";
import { ChipRuntime } from "../../runtime/standalone/index";
import { RAPIER, rapierScene } from "../support/game-physics";
import { faultIn, runtimeWith } from "../support/standalone";

const METRES = { up: "y", scale: 1 / 0.0254 };
const CRATE = { box: [60, 20, 10], pos: [0, 0, 100], mass: 12 };

/** The crate's moments in kg·m²: m·(b² + c²)/12. */
const MOMENTS = [20 ** 2 + 10 ** 2, 60 ** 2 + 10 ** 2, 60 ** 2 + 20 ** 2].map((sum) => sum * 0.0254 ** 2);

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const partsOf = (chips, name) => ["x", "y", "z"].map((axis) => chips.signal(`${name}.${axis}`));

/** Runs a script's top level on the body "crate". */
async function run({ physics }, source, language) {
  const chips = await runtimeWith({ chip: { source, language, on: "crate" } }, { physics });
  expect(faultIn(chips)).toBeFalsy();
  return chips;
}

const REPORT_HIT = `const report = (name, r) => {
  output(name, r.distance); output(name + "Normal", r.hitNormal);
  output(name + "Kind", !r.hit ? "miss" : r.startSolid ? "inside" : r.hitWorld ? "ground" : r.body.name());
};`;

const hitOf = (chips, name) => [
  chips.signal(`chip.${name}Kind`),
  chips.signal(`chip.${name}`),
  ...partsOf(chips, `chip.${name}Normal`),
];
const hit = (kind, ...numbers) => [kind, ...near(numbers, 2)];

describe.each([METRES, { up: "z", scale: 4 }])("with $up up and a scale of $scale", (frame) => {
  test("Δv = J/m, in the run, after the commit and after the step", async () => {
    const scene = rapierScene(frame, { crate: CRATE }, { gravity: 0 });
    const chips = await run(scene, 'body().applyForce(vec(12, 24, 36)); output("Vel", body().vel())');
    for (const name of ["chip.Vel", "crate.vel"]) expect(partsOf(chips, name)).toEqual(near([1, 2, 3]));
    for (let i = 0; i < 2; i++) {
      scene.world.step();
      expect(Object.values(scene.bodies.crate.linvel())).toEqual(near(Object.values(scene.vector([1, 2, 3])), 5));
    }
  });

  test("inertia() is in kg·m², and Δω = 0.036965·T/inertia() about the body's own axes", async () => {
    const scene = rapierScene(frame, { crate: { ...CRATE, yaw: 30 } });
    const chips = await run(
      scene,
      'body().applyTorque(vec(100, 200, 300)); output("I", body().inertia()); output("Spin", body().angVelVector())',
    );
    expect(partsOf(chips, "chip.I")).toEqual(near(MOMENTS, 5));
    const spin = near([100, 200, 300].map((torque, i) => (0.036965 * torque) / MOMENTS[i]));
    for (const name of ["chip.Spin", "crate.angVelVector"]) expect(partsOf(chips, name)).toEqual(spin);
    expect(chips.signal("crate.angles.yaw")).toBeCloseTo(30, 3);
  });

  test("a lopsided body has its mass centre, its bounds, and the spin that the run foresaw", async () => {
    const scene = rapierScene(frame, { crate: CRATE });
    const { x, y, z } = scene.vector([40, 20, 10]);
    scene.world.createCollider(scene.cuboid([4, 4, 4]).setTranslation(x, y, z).setMass(4), scene.bodies.crate);
    const chips = await run(
      scene,
      `@outputs [Centre Spin Size]:vector\nlet E = entity():isWeldedTo()\nE:applyOffsetForce(vec(0, 50, 90), E:pos())
       Centre = E:massCenter(), Spin = E:angVelVector(), Size = E:boxSize()`,
      "e2",
    );
    chips.step();
    expect(partsOf(chips, "crate.pos")).toEqual(near([0, 0, 100]));
    expect(partsOf(chips, "chip.Centre")).toEqual(near([10, 5, 102.5]));
    expect(partsOf(chips, "chip.Size")).toEqual(near([72, 32, 17]));
    expect(Math.hypot(...partsOf(chips, "chip.Spin"))).toBeGreaterThan(1);
    expect(partsOf(chips, "crate.angVelVector")).toEqual(near(partsOf(chips, "chip.Spin")));
  });

  test("rangers give the distances and normals of the geometry", async () => {
    const wall = { box: [20, 200, 200], pos: [200, 0, 100], yaw: 30, frozen: true };
    const chips = await run(
      rapierScene(frame, { crate: CRATE, wall }),
      `${REPORT_HIT} const here = body().pos(), ahead = vec(500, 0, 100), hull = vec(10, 20, 30);
       report("Down", ranger(-500)); report("Up", ranger(500)); report("Wall", rangerOffset(here, ahead));
       report("Self", ranger(500, { hitSelf: true })); report("NoGround", ranger(-500, { ignoreWorld: true }));
       report("Ignored", rangerOffset(here, ahead, { ignore: [body("wall")] }));
       report("Only", rangerOffset(vec(-100, 0, 100), ahead, { only: [body("wall")] }));
       report("Hull", ranger(-500, { hull })); report("HullWall", rangerOffset(here, ahead, { hull }));
       report("Overlap", rangerOffset(vec(0, 0, 5), vec(0, 0, 5), { hull }));`,
    );
    const [cos, sin] = [Math.sqrt(3) / 2, 1 / 2];
    const expected = {
      Down: hit("ground", 100, 0, 0, 1),
      Up: hit("miss", 500, 0, 0, 0),
      Wall: hit("wall", 200 - 10 / cos, -cos, -sin, 0),
      Self: hit("inside", 0, 0, 0, 0),
      NoGround: hit("miss", 500, 0, 0, 0),
      Ignored: hit("miss", 500, 0, 0, 0),
      Only: hit("wall", 300 - 10 / cos, -cos, -sin, 0),
      Hull: hit("ground", 85, 0, 0, 1),
      HullWall: hit("wall", 200 - (10 + 5 * cos + 10 * sin) / cos, -cos, -sin, 0),
      Overlap: hit("inside", 0, 0, 0, 0),
    };
    expect(Object.fromEntries(Object.keys(expected).map((name) => [name, hitOf(chips, name)]))).toEqual(expected);
  });

  test("toScript and toRapier convert points", () => {
    const { physics, vector } = rapierScene(frame, {});
    expect(Object.values(physics.toScript(vector([1, 2, 3])))).toEqual(near([1, 2, 3], 9));
    expect(Object.values(physics.toRapier({ x: 1, y: 2, z: 3 }))).toEqual(near(Object.values(vector([1, 2, 3])), 9));
  });

  test("gravity and the default scale are the same in a world and in its restored snapshot", () => {
    const { world, physics } = rapierScene(frame, {}, { gravity: 386.2 });
    expect(physics.gravity).toBeCloseTo(386.2, 4);
    const gravityIn = (each) => rapierPhysics(each, { up: frame.up }).gravity;
    expect(gravityIn(RAPIER.World.restoreSnapshot(world.takeSnapshot()))).toBe(gravityIn(world));
  });
});

test("a push of m·g·dt in each tick holds a body still, and the game's own force is kept", async () => {
  const scene = rapierScene(METRES, { crate: CRATE });
  scene.bodies.crate.addForce({ x: 12, y: 0, z: 0 }, true);
  const chips = await run(scene, "onTick(() => body().applyForce(vec(0, 0, body().mass() * gravity() / tickRate())))");
  for (let i = 0; i < 60; i++) {
    chips.step();
    scene.world.step();
  }
  expect(chips.signal("crate.pos.z")).toBeCloseTo(100, 2);
  expect([...Object.values(scene.bodies.crate.userForce()), scene.bodies.crate.linvel().x]).toEqual(
    near([12, 0, 0, 1]),
  );
});

test("a velocity that the game sets after a push stands", async () => {
  const scene = rapierScene(METRES, { crate: CRATE }, { gravity: 0 });
  const chips = await run(scene, "body().applyForce(vec(1e4, 0, 0))");
  scene.bodies.crate.setLinvel({ x: 0, y: 0, z: 0 }, true);
  scene.world.step();
  expect(partsOf(chips, "crate.pos")).toEqual(near([0, 0, 100]));
});

test("a push wakes a body, and locked rotations stay locked", async () => {
  const scene = rapierScene(METRES, { crate: CRATE });
  scene.bodies.crate.lockRotations(true, false);
  scene.bodies.crate.sleep();
  const chips = await run(
    scene,
    'body().applyOffsetForce(vec(0, 0, 12), vec(9, 0, 0)); output("Spin", body().angVelVector())',
  );
  expect([chips.signal("crate.asleep"), ...partsOf(chips, "chip.Spin")]).toEqual([0, 0, 0, 0]);
});

test("joints make a contraption, which rangers pass through, as they do sensors", async () => {
  const load = { box: [10, 10, 10], pos: [0, 0, 50], mass: 8 };
  const post = { box: [1, 1, 1], pos: [90, 0, 100], frozen: true };
  const { world, bodies, physics, cuboid } = rapierScene(METRES, { crate: CRATE, load, post });
  world.createCollider(cuboid([50, 50, 50]).setSensor(true));
  world.timestep = 0;
  world.step();
  const origin = { x: 0, y: 0, z: 0 };
  for (const other of [bodies.load, bodies.post])
    world.createImpulseJoint(RAPIER.JointData.rope(5, origin, origin), bodies.crate, other, true);
  const chips = await run(
    { physics },
    `${REPORT_HIT} report("Down", ranger(-500)); output("Mass", contraption().mass())`,
  );
  expect([chips.signal("chip.Mass"), hitOf(chips, "Down")]).toEqual([
    expect.closeTo(20, 4),
    hit("ground", 100, 0, 0, 1),
  ]);
});

test("a body without a name is found by a ranger, and is invalid once another body takes its slot", async () => {
  const scene = rapierScene(METRES, { crate: CRATE, ball: { box: [10, 10, 10], pos: [0, 0, 50], mass: 3 } });
  scene.bodies.ball.userData = undefined;
  const chips = await run(
    scene,
    'const ball = ranger(-500).body; const mass = output("Mass", ball.mass()); onTick(() => { mass.value = ball.isValid() ? 1 : -1; })',
  );
  expect(chips.signal("chip.Mass")).toBeCloseTo(3, 5);
  scene.world.removeRigidBody(scene.bodies.ball);
  scene.world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
  chips.step();
  expect(chips.signal("chip.Mass")).toBe(-1);
});

test("a save and Rapier's snapshot together go on bit for bit", async () => {
  let { world, bodies } = rapierScene(METRES, { crate: CRATE });
  const names = new Map([[bodies.crate.handle, "crate"]]);
  const physics = rapierPhysics(() => world, { nameOf: (body) => names.get(body.handle) });
  const chips = await run(
    { physics },
    "let n = 0; onTick(() => body().applyOffsetForce(vec(0, 0, 50 + ++n + ranger(-500).distance), vec(1, 1, 0)))",
  );
  const play = (runtime) => {
    for (let i = 0; i < 20; i++) {
      runtime.step();
      world.step();
    }
    return runtime.signals();
  };
  play(chips);
  const [bytes, snapshot] = [chips.save(), world.takeSnapshot()];
  const expected = play(chips);
  world = RAPIER.World.restoreSnapshot(snapshot);
  expect(play(await ChipRuntime.resume(bytes, { physics, trusted: true }))).toEqual(expected);
});

test("an error in nameOf during a cast halts the chip, and leaves the world usable", async () => {
  const { world, bodies } = rapierScene(METRES, {
    crate: CRATE,
    slab: { box: [9, 9, 9], pos: [0, 0, 50], frozen: true },
  });
  bodies.slab.userData = undefined;
  const chips = await run({ physics: rapierPhysics(world) }, "onTick(() => ranger(-500))");
  Object.defineProperty(bodies.slab, "userData", { get: () => JSON.parse("{") });
  chips.step();
  expect(faultIn(chips).message).toContain("physics.cast threw an error");
  world.step();
  expect(chips.signal("crate.vel.z")).toBeCloseTo(-10, 3);
});

describe.each(["height field", "triangle mesh"])("on a %s of 64 × 64 cells, each 10 units wide", (kind) => {
  const CELLS = 64;

  /** The world is restored from a snapshot, so Rapier reads the shape back in the middle of a cast. */
  function terrain() {
    const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const row = CELLS + 1;
    const points = Array.from({ length: row * row }, (_, i) => [
      (i % row) * 10 - 320,
      0,
      Math.floor(i / row) * 10 - 320,
    ]);
    const cells = Array.from({ length: CELLS * CELLS }, (_, i) => i + Math.floor(i / CELLS));
    const indices = cells.flatMap((i) => [i, i + row, i + 1, i + 1, i + row, i + row + 1]);
    world.createCollider(
      kind === "height field"
        ? RAPIER.ColliderDesc.heightfield(CELLS, CELLS, new Float32Array(row * row), { x: 640, y: 1, z: 640 })
        : RAPIER.ColliderDesc.trimesh(new Float32Array(points.flat()), new Uint32Array(indices)),
    );
    world.step();
    return rapierPhysics(RAPIER.World.restoreSnapshot(world.takeSnapshot()), { scale: 1 });
  }

  test("a cast is charged for the triangles under its path, and tests none that is not paid for", () => {
    const physics = terrain();
    const charges = [];
    const ray = (x, canPay) => ({
      from: { x: 3, y: 2, z: 100 },
      to: { x: 3 + x, y: 2, z: -100 },
      accepts: () => true,
      charge: (fuel) => charges.push(fuel) && canPay,
    });
    const hull = { x: 20, y: 40, z: 20 };
    const hits = [
      physics.cast(ray(100, true)),
      physics.castBox(ray(100, true), hull),
      physics.castBox(ray(0, false), hull),
    ];
    expect(hits.map((each) => each?.fraction)).toEqual([...near([0.5, 0.45]), undefined]);
    expect(charges).toEqual([5 * 2 * 11, 200 * 2 * 13 * 5, 200 * 2 * 3 * 5]);
  });

  test("a hull that covers the terrain is a fuel fault, which the script cannot catch", async () => {
    const source =
      "onTick(() => { try { rangerOffset(vec(0, 0, 0), vec(9, 0, 0), { hull: vec(640, 640, 9) }); } catch {} })";
    const chips = await runtimeWith({ chip: { source } }, { physics: terrain() });
    chips.step();
    expect(faultIn(chips).kind).toBe("fuel");
  });
});

test.each([
  [new RAPIER.World({ x: 0, y: 0, z: 0 }), "physics: This is a Rapier World. Pass rapierPhysics(world)"],
  [rapierPhysics, "physics: Expected an object, not a function."],
])("create refuses a physics that is not the adapter's result (%#)", async (physics, message) => {
  await expect(ChipRuntime.create({ tickRate: 60, physics })).rejects.toThrow(message);
});

test.each([
  [(world) => rapierPhysics(world.bodies), "must be a 3D Rapier World"],
  [(world) => rapierPhysics(world, { scale: 0 }), "scale must be a positive number"],
  [(world) => rapierPhysics(world, { up: "Y" }), 'up must be "y" or "z"'],
  [(world) => rapierPhysics(world, { name: () => "" }), 'Did you mean "nameOf"?'],
  [(world) => rapierPhysics(world, { ownerOf: "red" }), "ownerOf must be a function"],
])("a bad argument is refused with its cause (%#)", (call, message) => {
  expect(() => call(new RAPIER.World({ x: 0, y: -9.81, z: 0 }))).toThrow(message);
});
