import { describe, expect, test } from "vitest";
import { boxMesh, latheMesh, SLABS } from "../../support/meshes";
import {
  anglesOf,
  DEG,
  DT,
  evaluate,
  expectNear,
  expectRatio,
  logOf,
  rotated,
  SPACE,
  simulate,
  T,
  vectorOf,
  withScript,
} from "../../support/simulation";

const M2 = 0.0254 ** 2;

/** An L of three unit cubes, one deep in Y, as an OBJ file with quads. */
const L_SHAPE = (() => {
  const outline = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ];
  const vertices = [0, 1].flatMap((y) => outline.map(([x, z]) => `v ${x} ${y} ${z}`));
  const sides = outline.map((_, i) => `f ${i + 1} ${i + 7} ${((i + 1) % 6) + 7} ${((i + 1) % 6) + 1}`);
  return [
    "# an L",
    ...vertices,
    "vn 0 0 1",
    "f 1//1 2//1 3//1 4//1",
    "f 1 4 5 6",
    "f -3 -4 \\\n -5 -6",
    "f 12 11 10 7",
    ...sides,
  ].join("\r\n");
})();

describe("several shapes in one body", () => {
  const hammer = {
    box: undefined,
    mass: undefined,
    pos: [0, 0, 100],
    shapes: [
      { sphere: 5, mass: 10 },
      { sphere: 5, at: [40, 0, 0], mass: 30 },
    ],
  };

  test("have one mass centre, apart from the origin, and inertia by parallel axes", async () => {
    const [pos, centre, mass, inertia] = await evaluate(
      "[body().pos(), body().massCenter(), body().mass(), body().inertia()]",
      { base: { ...hammer, angles: [0, 90, 0] } },
    );
    expectNear([pos, centre, mass], [0, 0, 100, 0, 30, 100, 40], 1e-4);
    expectNear(
      inertia,
      [400, 12_400, 12_400].map((moment) => moment * M2),
      1e-6,
    );
  });

  test("share a given mass in proportion", async () => {
    expectNear(
      await evaluate("[body().massCenter(), body().mass()]", { base: { ...hammer, mass: 4 } }),
      [30, 0, 100, 4],
      1e-4,
    );
  });

  test("spin about the mass centre, and are placed and mounted by the origin", async () => {
    const sim = await simulate({
      world: SPACE,
      bodies: { base: { ...hammer, angVelVector: [0, 0, 90] } },
      parts: { gps: { type: "gps", on: "base" } },
    });
    sim.step(33);
    const [x, y] = rotated([0, 90 * 33 * DT, 0], [-30, 0, 0]);
    expectNear([vectorOf(sim, "base.pos"), vectorOf(sim, "gps.Vector")], [30 + x, y, 100, 30 + x, y, 100], 1e-3);
    sim.set("base.pos", [1, 2, 3]);
    sim.set("base.angles", [0, 180, 0]);
    expectNear(
      [vectorOf(sim, "base.pos"), sim.bodies()[0].pos, sim.bodies()[0].shapes[1].pos],
      [1, 2, 3, 1, 2, 3, 40, 0, 0],
      1e-4,
    );
  });

  test("receive the angular impulse r × J from a push at the origin", async () => {
    const sim = await withScript("body().applyOffsetForce(vec(0, 124, 0), body().pos())", { base: hammer });
    sim.step();
    expectNear(sim.signal("base.angVelVector.z"), -0.3 * DEG, 1e-3);
  });

  test("all collide: a table stands on its legs", async () => {
    const legs = [
      [-20, -20],
      [-20, 20],
      [20, -20],
      [20, 20],
    ].map(([x, y]) => ({ cylinder: { radius: 2, height: 30 }, at: [x, y, 15] }));
    const sim = await simulate({
      bodies: {
        table: { shapes: [{ box: [50, 50, 2], at: [0, 0, 31] }, ...legs], pos: [0, 0, 3] },
        ball: { sphere: 4, pos: [-80, 0, 4], vel: [200, 0, 0] },
      },
    });
    sim.step(100);
    expectNear(sim.signal("table.pos.z"), 0, 0.06);
    expect(sim.signal("ball.pos.x")).toBeGreaterThan(60);
  });
});

describe("a hull", () => {
  test("of a tetrahedron has its volume, centroid and inertia, whatever lies inside", async () => {
    const hull = [
      [0, 0, 0],
      [2, 2, 2],
      [30, 0, 0],
      [0, 30, 0],
      [0, 0, 30],
      [30, 0, 0],
    ];
    const [mass, centre, inertia] = await evaluate("[body().mass(), body().massCenter(), body().inertia()]", {
      base: { box: undefined, mass: undefined, hull, density: 1000 },
    });
    expectRatio(mass, 1000 * 4500 * 0.0254 ** 3, 1e-9);
    expectNear([centre, inertia], [7.5, 7.5, 107.5, ...Array(3).fill(((3 * 900) / 40) * mass * M2)], 1e-4);
  });

  test("of 5,000 points on a sphere is nearly that sphere, in mass, drag and height", async () => {
    const hull = Array.from({ length: 5000 }, (_, i) =>
      rotated([Math.asin(i / 2500 - 1) * DEG, i * 137.5, 0], [20, 0, 0]),
    );
    const sim = await simulate({
      bodies: { rock: { hull, pos: [0, 0, 22], density: 1000 }, hail: { hull, pos: [99, 0, 9000], mass: 1 } },
    });
    sim.step(200);
    expectRatio(sim.signal("rock.mass"), 1000 * (4 / 3) * Math.PI * (20 * 0.0254) ** 3, 0.03);
    expectRatio(sim.signal("hail.vel.z"), -Math.sqrt(600 / (2 * 8.18205e-6 * Math.PI * 400)), 0.01);
    expectNear(sim.signal("rock.pos.z"), 19.8, 0.3);
  });
});

describe("a mesh", () => {
  const withL = (bodies, text = L_SHAPE) => simulate({ bodies }, { files: { "l.obj": text }, record: true });
  const mesh = { file: "l.obj", scale: 40 };
  const inside = L_SHAPE.replace("\\\n ", "").replace(
    /^f (.*)$/gm,
    (_, corners) => `f ${corners.trim().split(/ +/).reverse().join(" ")}`,
  );

  test.each([
    ["outwards", L_SHAPE],
    ["inwards", inside],
  ])("that faces %s has the mass of what it encloses", async (_, text) => {
    const sim = await withL({ l: { mesh, density: 100 } }, text);
    expectRatio(sim.signal("l.mass"), 100 * 3 * (40 * 0.0254) ** 3, 1e-9);
  });

  test.each([true, false])("is concave, frozen: %s", async (frozen) => {
    const sim = await withL({ l: { mesh, frozen, pos: [0, 0, 0.1] }, crate: { box: [10, 10, 10], pos: [60, 20, 70] } });
    sim.step(150);
    expectNear([vectorOf(sim, "crate.pos"), sim.signal("l.pos.z")], [60, 20, 45, 0], 0.3);
  });

  test("that is used as a hull is convex", async () => {
    const sim = await withL({ l: { hull: mesh, density: 100 } });
    expectRatio(sim.signal("l.mass"), 100 * 3.5 * (40 * 0.0254) ** 3, 1e-9);
  });

  test("may have Y up", async () => {
    const [{ shapes }] = (await withL({ l: { mesh: { ...mesh, up: "y" } } })).bodies();
    const span = (axis) =>
      [Math.min, Math.max].map((pick) => pick(...shapes[0].vertices.map((vertex) => vertex[axis])));
    expectNear([span(1), span(2)], [-80, 0, 0, 40], 0);
  });

  test.each([[[0, 1, 2]], [[2, 1, 0]]])("that is open holds a body up, however it is wound: %j", async (triangle) => {
    const sheet = {
      vertices: [
        [-99, -99, 50],
        [99, -99, 50],
        [0, 99, 50],
      ],
      triangles: [triangle],
    };
    const sim = await simulate({
      bodies: { sheet: { mesh: sheet, frozen: true }, ball: { sphere: 5, pos: [0, 0, 300], vel: [0, 0, -4000] } },
    });
    sim.step(150);
    expectNear(sim.signal("ball.pos.z"), 55, 0.1);
  });

  test.each([false, true])(
    "that is closed collides from both inside and outside, wound inwards: %s",
    async (inwards) => {
      const { vertices, triangles } = boxMesh([200, 200, 200]);
      const room = { vertices, triangles: triangles.map((triangle) => (inwards ? triangle.toReversed() : triangle)) };
      const ball = (pos, vel) => ({ sphere: 5, material: "sand", pos, vel });
      const sim = await simulate({
        world: { ground: false },
        bodies: { room: { mesh: room, frozen: true }, in: ball([0, 0, 0], [0, 0, -4000]), on: ball([0, 0, 130]) },
      });
      sim.step(100);
      expectNear([sim.signal("in.pos.z"), sim.signal("on.pos.z")], [-95, 105], 0.1);
    },
  );

  describe.each([
    ["the ground", undefined, 66],
    ["a box", "box", 33],
    ["a height field", "field", 100],
  ])("that is concave comes to rest on %s", (_, kind, tickrate) => {
    // biome-ignore format: an outline reads best on one line
    test.each([
      ["a hollow cone", [[0, 10], [20, 0], [0, 40]], 1],
      ["a large hollow cone", [[0, 80], [160, 0], [0, 300]], 5000],
      ["a ring", [[20, 0], [26, 6], [20, 12], [14, 6], [20, 0]], 50],
    ])("on its rim: %s", async (_, outline, mass) => {
      const floor = kind && { floor: { ...SLABS[kind]([900, 900, 10]), pos: [0, 0, -5], frozen: true } };
      const thing = { mesh: latheMesh(outline, 8), mass, pos: [3, 7, 12], angles: [2, 10, 1] };
      const sim = await simulate({ world: { tickrate, ground: !kind }, bodies: { ...floor, thing } });
      sim.step(3 * tickrate);
      expectNear([sim.signal("thing.asleep"), sim.signal("thing.pos.z")], [1, 0], 0.06);
    });
  });

  test.each([0, 1, 2, 3, 4, 5])("keeps the notch of a concave face that starts at corner %d", async (first) => {
    const ends = [
      [1, 2, 3, 4, 5, 6],
      [12, 11, 10, 9, 8, 7],
    ].map((face) => `f ${[...face.slice(first), ...face.slice(0, first)].join(" ")}`);
    const text = L_SHAPE.replace(/f 1\/\/1.*f 12 11 10 7/s, ends.join("\n"));
    const through = (x, z) => `rangerOffset(vec(${x}, -50, ${z}), vec(${x}, 50, ${z})).distance`;
    const found = await evaluate(`[${through(45, 45)}, ${through(75, 35)}, ${through(35, 75)}, body("l").mass()]`, {
      base: { pos: [0, 0, 999] },
      bodies: { l: { mesh, density: 100, frozen: true } },
      files: { "l.obj": text },
    });
    expectNear(found, [100, 50, 50, 100 * 3 * (40 * 0.0254) ** 3], 1e-3);
  });

  test("is kept in a recording", async () => {
    const sim = await withL({ l: { mesh, angles: [20, 0, 30], pos: [0, 0, 60] } });
    sim.step(50);
    const replay = await sim.constructor.replay(sim.recording());
    replay.step(50);
    expect(replay.hash()).toBe(sim.hash());
    replay.dispose();
  });

  test.each([
    ["v 0 0\n", "l.obj:1: A vertex needs three numbers."],
    ["v 0 0 0\nv 1 NaN 0", "l.obj:2: A vertex needs three numbers."],
    ["v 0 0 0\n\nf 1 2 3", 'l.obj:3: There is no vertex "2": 1 come before this line.'],
    ["v 0 0 0\nf 1 0 1", 'l.obj:2: There is no vertex "0"'],
    ["v 0 0 0\nf 1 1", "l.obj:2: A face needs three vertices or more."],
    ["solid stl", "l.obj has no vertices"],
    ["v 1e99 0 0", "within ±100000"],
    ["v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "no triangle large enough"],
  ])("is refused for %j", async (text, message) => {
    await expect(withL({ l: { mesh } }, text)).rejects.toThrow(message);
  });
});

describe("a height field", () => {
  const heightField = {
    size: [400, 200],
    heights: [
      [0, 40, 80],
      [100, 140, 180],
    ],
  };

  test("has its rows along X, centred on the body", async () => {
    const height = (x, y) => `rangerOffset(vec(${x}, ${y}, 999), vec(${x}, ${y}, -999)).pos.z`;
    const found = await evaluate(`[${height(1000, 0)}, ${height(1100, -50)}, ${height(1300, 0)}]`, {
      bodies: { land: { heightField, pos: [1000, 0, 10] } },
    });
    expectNear(found, [100, 95, -999], 0.01);
  });

  test("stays where it is, and a ball rolls down it at 5/7 of g·sin θ", async () => {
    const slope = { size: [2000, 200], heights: [0, 1].map(() => Array.from({ length: 41 }, (_, i) => 200 - 10 * i)) };
    const sim = await simulate({
      world: { airDensity: 0, ground: false },
      bodies: { land: { heightField: slope }, ball: { sphere: 10, pos: [0, 0, 10 * Math.hypot(1, 0.2)] } },
    });
    sim.set("land.frozen", 0);
    sim.step(100);
    expectRatio(Math.hypot(...vectorOf(sim, "ball.vel")), (5 / 7) * 600 * Math.sin(Math.atan(0.2)) * 100 * DT, 0.01);
    expectNear(vectorOf(sim, "land.pos"), [0, 0, 0], 1e-4);
  });
});

describe("a kinematic body", () => {
  const lift = { box: [100, 100, 10], pos: [0, 0, 5], kinematic: true };

  test("goes where the timeline sends it, on time, and carries its load", async () => {
    const sim = await simulate({
      bodies: { lift, crate: { box: [10, 10, 10], pos: [0, 0, 15], mass: 40_000 } },
      timeline: [{ tick: 100, move: "lift", pos: [40, 0, 105], angles: [0, 90, 0], over: 200 * DT }],
    });
    sim.step(200);
    expectNear([vectorOf(sim, "lift.pos"), anglesOf(sim, "lift")], [20, 0, 55, 0, 45, 0], 0.01);
    sim.step(250);
    expectNear(
      [vectorOf(sim, "lift.pos"), anglesOf(sim, "lift"), vectorOf(sim, "lift.vel")],
      [40, 0, 105, 0, 90, 0, 0, 0, 0],
      0.001,
    );
    expectNear([vectorOf(sim, "crate.pos"), sim.signal("crate.asleep")], [40, 0, 115, 1], 2);
  });

  test("keeps even a slow velocity under any push", async () => {
    const sim = await withScript("body().setVel(vec(0.5, 0, 0)); onTick(() => body().applyForce(vec(0, 0, 1e5)))", {
      world: { gravity: 600, airDensity: 99 },
      base: { kinematic: true },
    });
    sim.step(200);
    expectNear(vectorOf(sim, "base.pos"), [100 / T, 0, 100], 1e-3);
  });

  test("is moved by a script, and pulls a load that hangs from it", async () => {
    const sim = await withScript("after(2, () => body().moveTo(vec(0, 0, 300), { seconds: 1 }))", {
      world: { gravity: 600 },
      base: { kinematic: true },
      bodies: { load: { sphere: 5, pos: [0, 0, 50] } },
      joints: { line: { type: "rope", a: "load", b: "base" } },
    });
    sim.step(400);
    expectNear([sim.signal("base.pos.z"), sim.signal("load.pos.z")], [300, 250], 0.2);
  });

  test("continues past its arrival time if the speed limit has slowed it", async () => {
    const sim = await simulate({ bodies: { lift }, timeline: [{ tick: 0, move: "lift", pos: [1000, 0, 5] }] });
    sim.step(10);
    expectNear(sim.signal("lift.pos.x"), 40_000 * DT, 0.01);
    sim.step(10);
    expectNear([sim.signal("lift.pos.x"), sim.signal("lift.vel.x")], [1000, 0], 0.01);
  });

  test("is the only kind of body that a timeline's move accepts", async () => {
    const scene = { bodies: { a: { sphere: 1 } }, timeline: [{ at: 0, move: "a", pos: [0, 0, 0] }] };
    await expect(simulate(scene)).rejects.toThrow('timeline[0].move: Only a body with "kinematic": true');
  });
});

test("with a fixed rotation, neither torque nor the ground changes the spin", async () => {
  const sim = await withScript(
    "onTick(() => { body().applyTorque(vec(1e4)); print(body().angVelVector().z.toFixed(2)); })",
    {
      world: { gravity: 600, ground: "concrete", airDensity: 2 },
      base: { fixedRotation: true, angles: [30, 0, 0], angVelVector: [0, 0, 10] },
    },
  );
  sim.step(100);
  expectNear([vectorOf(sim, "base.angVelVector"), Number(logOf(sim).at(-1))], [0, 0, 10, 10], 0.01);
});

test("gravity and the limits can be a body's own", async () => {
  const sim = await simulate({
    world: { ...SPACE, gravity: 600 },
    bodies: {
      off: { sphere: 1, gravity: false },
      moon: { sphere: 1, pos: [9, 0, 0], gravity: 100 },
      slow: { sphere: 1, pos: [19, 0, 0], speedLimit: 20, spinLimit: 45, angVelVector: [0, 0, 999] },
    },
  });
  sim.step(10);
  const signals = ["off.vel.z", "moon.vel.z", "slow.vel.z", "slow.angVelVector.z", "off.gravity", "slow.gravity"];
  expectNear(
    signals.map((name) => sim.signal(name)),
    [0, -1000 * DT, -20, 45, 0, 600],
    1e-3,
  );
});

test("a script switches gravity and drag", async () => {
  const sim = await withScript("body().setGravity(false); body().setDrag(false)", {
    world: { gravity: 600, airDensity: 9 },
    base: { vel: [500, 0, 0] },
  });
  sim.step(10);
  expectNear(vectorOf(sim, "base.vel"), [500, 0, 0], 1e-3);
});

describe("a ragdoll", () => {
  const distance = (sim, a, b) =>
    Math.hypot(...vectorOf(sim, `bob_${a}.pos`).map((x, i) => x - vectorOf(sim, `bob_${b}.pos`)[i]));

  test("falls in a heap, in one piece and within its joints' limits, and sleeps", async () => {
    const sim = await simulate({ ragdolls: { bob: { pos: [0, 0, 30], angles: [20, 30, 10], mass: 70 } } });
    expectNear(
      sim.bodies().reduce((sum, { name }) => sum + sim.signal(`${name}.mass`), 0),
      70,
      1e-9,
    );
    sim.step(600);
    expect(sim.signal("bob_head.pos.z")).toBeLessThan(20);
    expect(distance(sim, "head", "chest")).toBeLessThan(14.2);
    for (const joint of ["leftKnee", "rightKnee", "leftElbow", "rightElbow"])
      expectNear(sim.signal(`bob_${joint}.angle`), 70, 72);
    expect([sim.signal("world.awake"), sim.report().warnings]).toEqual([0, []]);
  });

  test("has a gravity setting for each bone", async () => {
    const sim = await simulate({ world: { ...SPACE, gravity: 600 }, ragdolls: { bob: { gravity: { chest: false } } } });
    sim.set("bob_head.gravity", 0);
    sim.step(20);
    const momentum = sim
      .bodies()
      .reduce((sum, { name }) => sum + sim.signal(`${name}.mass`) * sim.signal(`${name}.vel.z`), 0);
    const weight = 600 * (80 - sim.signal("bob_chest.mass") - sim.signal("bob_head.mass"));
    expectRatio(momentum, -weight * 20 * DT, 1e-3);
  });
});

test("a ball socket stays within its swing cone", async () => {
  const sim = await simulate({
    world: { ground: false },
    bodies: { pole: { box: [4, 4, 60], pos: [0, 0, 30], vel: [20, 0, 0] } },
    joints: { foot: { type: "ballSocket", a: "pole", at: [0, 0, 0], swing: 25 } },
  });
  sim.step(200);
  expectNear(sim.signal("pole.angles.pitch"), 25, 0.3);
});

test.each([
  [
    {
      bodies: {
        a: {
          hull: [
            [0, 0, 0],
            [9, 0, 0],
            [0, 9, 0],
            [9, 9, 0],
          ],
        },
      },
    },
    "bodies.a: A hull needs four points that are not in one plane",
  ],
  [
    { bodies: { a: { mesh: { vertices: [[0, 0, 0]], triangles: [[0, 0, 1]] } } } },
    "Triangle 0 refers to a vertex past the last, which is 0",
  ],
  [{ bodies: { a: { mesh: "../x.obj" } } }, "in the scene's folder or below"],
  [{ bodies: { a: { mesh: "x.obj" } } }, 'There is no file "x.obj"'],
  [
    {
      bodies: {
        a: {
          heightField: {
            size: [9, 9],
            heights: [
              [0, 0],
              [0, 0, 0],
            ],
          },
        },
      },
    },
    "Row 1 has 3 heights, and row 0 has 2",
  ],
  [
    { bodies: { a: { shapes: [{ sphere: 1 }, { sphere: 1, material: "wod" }] } } },
    'bodies.a.shapes[1].material: There is no material "wod"',
  ],
  [{ bodies: { a: { shapes: [{}] } } }, "bodies.a.shapes[0]: Give exactly one shape"],
  [{ bodies: { a: { sphere: 1, shapes: [{ sphere: 1 }] } } }, 'either one shape or "shapes"'],
  [{ bodies: { a: { sphere: 1, mass: 1, density: 1 } } }, 'either "mass" or "density"'],
  [
    { bodies: { bob_head: { sphere: 1 } }, ragdolls: { bob: {} } },
    'ragdolls.bob: This generates the name "bob_head", which is already in use',
  ],
  [{ materials: { felt: { against: { wod: {} } } } }, 'materials.felt.against.wod: There is no material "wod"'],
  [{ world: { water: [{ min: [0, 0] }] } }, 'world.water[0]: Give both "min" and "max"'],
  [{ world: { windAreas: [{ min: [0, 0, 9], max: [9, 9, 0] }] } }, 'world.windAreas[0]: Each number of "min"'],
  [{ world: { sleep: { sped: 1 } } }, 'world.sleep.sped: Unknown key. Did you mean "speed"?'],
])("an invalid scene is refused with a message: %j", async (scene, message) => {
  await expect(simulate(scene)).rejects.toThrow(message);
});

test("geometry up to the limit fits in the solver's memory, and more is refused", async () => {
  const heights = Array.from({ length: 257 }, (_, j) => Array.from({ length: 257 }, (_, i) => (i * j) % 7));
  const land = (i) => [`land${i}`, { heightField: { size: [5000, 5000], heights }, pos: [5000 * i, 0, 0] }];
  const sim = await simulate({ bodies: Object.fromEntries([0, 1, 2].map(land)) });
  sim.step();
  expect(() => sim.add({ bodies: Object.fromEntries([land(3)]) })).toThrow("may have at most 500000 triangles");
  expect(sim.bodies()).toHaveLength(3);
}, 60_000);
