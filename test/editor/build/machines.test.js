import fc from "fast-check";
import { Matrix4, Ray, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { mirrorObj } from "../../../editor/build/copy/mirrored-assets";
import { ROTARY_TYPES, SLIDER_TYPES } from "../../../editor/build/geometry/mirror";
import { moveSelection } from "../../../editor/build/geometry/move";
import { poseIn, poseOf, translation } from "../../../editor/build/geometry/pose";
import { SceneGeometry } from "../../../editor/build/geometry/scene-geometry";
import { allowedPosition, pointOnTravel, positionUnder } from "../../../editor/view/joint-drag";
import { layouts } from "../../../editor/worker/trial-load";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import { Simulation } from "../../../runtime/index";
import { viewDevices, wireTargetsOf } from "../../../runtime/inspect/index";
import { build, SCENE } from "../../support/builder";
import { expectNear } from "../../support/simulation";
import { runLength } from "../../support/soak";

/** Runs a scene, and returns `read`'s result. A warning, such as for frames that are out of line, fails the test. */
async function run(scene, ticks, read = (sim) => ({ signals: sim.signals(), poses: posesOf(sim) })) {
  const files = scene.files?.value ?? { [SCENE]: JSON.stringify({ version: 1, ...scene }) };
  const sim = await Simulation.create(files[SCENE], { files });
  const complaints = [];
  for (const event of ["warning", "fault"]) sim.on(event, (each) => complaints.push(each));
  sim.step(ticks);
  const result = read(sim);
  sim.dispose();
  expect(complaints).toEqual([]);
  return result;
}

const posesOf = (sim) => Object.fromEntries(sim.bodies().map((body) => [body.name, poseOf(body)]));
const position = (pose) => pose.elements.slice(12, 15);
const anchorOf = (editor, joint) => run(editor, 0, (sim) => viewDevices(sim).find(({ name }) => name === joint).pos);

function expectPose(actual, expected, tolerance = 0.01) {
  expectNear(position(actual), position(expected), tolerance);
  expectNear(actual.elements.slice(0, 12), expected.elements.slice(0, 12), tolerance / 10);
}

const SWING = {
  bodies: {
    post: { box: [8, 8, 100], pos: [0, 0, 50], frozen: true },
    plank: { box: [60, 8, 4], pos: [30, 10, 100], mass: 10 },
  },
  joints: { hinge: { type: "axis", a: "plank", b: "post", at: [0, 10, 100], axis: [0, 1, 0] } },
};

/** A lopsided arm with every sort of joint, on a base that is neither at the origin nor upright. */
const ARM = {
  world: { ground: false, airDensity: 0 },
  bodies: {
    base: { box: [20, 20, 20], pos: [5, -7, 300], angles: [0, 30, 0], frozen: true },
    upper: {
      shapes: [
        { box: [30, 4, 4], at: [2, 1, 0], angles: [5, 10, 15] },
        {
          hull: [
            [0, 0, 0],
            [6, 0, 0],
            [0, 5, 0],
            [0, 0, 4],
          ],
        },
      ],
      ...{ pos: [30, 40, 310], angles: [10, 20, 30], mass: 5, collide: false },
      ...{ inertia: [0.3, 0.4, 0.5, 0.05, -0.04, 0.03], massCenter: [1, 2, -1] },
    },
    lower: { box: [20, 4, 4], pos: [60, 55, 305], mass: 2, collide: false, angVelVector: [20, 30, 40], vel: [3, 4, 5] },
    tip: { sphere: 2, pos: [75, 60, 300], mass: 1, collide: false },
  },
  joints: {
    shoulder: {
      type: "servo",
      a: "upper",
      b: "base",
      at: [15, 30, 310],
      axis: [1, 2, 3],
      stiffness: 3000,
      angle: 20,
      inputs: { Angle: 40 },
    },
    elbow: {
      type: "axis",
      a: "upper",
      b: "lower",
      at: [48, 50, 308],
      axis: [0, 1, 0.3],
      min: -35,
      max: 10,
      angle: -15,
    },
    wrist: { type: "slider", a: "tip", b: "lower", axis: [1, 0, -1], min: -2, max: 6, length: 1 },
    spring: { type: "elastic", a: "lower", b: "base", at: [62, 55, 307], to: [8, 0, 310], constant: 20 },
  },
  parts: { jet: { type: "thruster", on: "lower", at: [3, 2, 1], direction: [1, 1, 0], force: 5, inputs: { A: 1 } } },
};

describe("moving", () => {
  test("a moved selection is where the gizmo put it, every other body stays, and no joint changes its position", async () => {
    const scene = { version: 1, ...ARM };
    const geometry = new SceneGeometry(
      scene,
      await layouts({ entry: SCENE, files: { [SCENE]: JSON.stringify(scene) } }),
    );
    const before = await run(scene, 0);
    const chain = Object.keys(ARM.bodies);
    const triple = (max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -max, max })));
    const selections = fc.subarray([...chain, "elbow", "wrist", "jet"], { minLength: 1 });
    const law = async (names, withChildren, pos, angles) => {
      const transform = poseIn({ pos, angles }, "pos");
      const after = await run(moveSelection(geometry, { names, withChildren }, transform), 0);
      for (const [i, body] of chain.entries()) {
        const moves = chain.slice(withChildren ? 0 : i, i + 1).some((each) => names.includes(each));
        expectPose(
          after.poses[body],
          moves ? transform.clone().multiply(before.poses[body]) : before.poses[body],
          0.03,
        );
      }
      expectNear(
        ["shoulder.angle", "elbow.angle", "wrist.length"].map((each) => after.signals[each]),
        [20, -15, 1],
        0.01,
      );
    };
    await fc.assert(fc.asyncProperty(selections, fc.boolean(), triple(50), triple(180), law), {
      seed: 18,
      numRuns: runLength({ quick: 8, soak: 400 }),
    });
  });

  test("a hinge goes with its post, is converted to local frames, and one undo restores the text", async () => {
    const text = `{ "version": 1,
  "bodies": {
    "post": { "box": [8, 8, 100], "pos": [0, 0, 50], "frozen": true }, // stays put
    "plank": { "box": [60, 8, 4], "pos": [30, 10, 1e2] }
  },
  "joints": { "hinge": { "type": "axis", "a": "plank", "b": "post", "at": [0, 10, 100], /* sideways */ "axis": [0, 1, 0] } }
}`;
    const editor = build(text);
    await editor.builder.set(["bodies", "post", "pos", 0], 40);
    expect(editor.files.value[SCENE]).toContain(
      '"pos": [40, 0, 50], "frozen": true }, // stays put\n    "plank": { "box": [60, 8, 4], "pos": [70, 10, 1e2] }',
    );
    expect(editor.files.value[SCENE]).toContain("/* sideways */");
    expect(editor.scene().joints.hinge).toEqual({
      ...{ type: "axis", a: "plank", b: "post" },
      frameA: { at: [-30, 0, 0], angles: [0, 0, -90] },
      frameB: { at: [0, 10, 50], angles: [0, 0, -90] },
    });
    await editor.undoOrRedo("undo");
    expect(editor.files.value[SCENE]).toBe(text);
  });

  test.each([
    ["turning the post", ["post", "angles"], [0, 90, 0], [-10, 0, 100], [-10, 30, 100]],
    ["moving the plank", ["plank", "pos"], [30, 10, 60], [0, 10, 60], [30, 10, 60]],
    ["lengthening the post", ["post", "box"], [8, 8, 140], [0, 10, 120], [30, 10, 120]],
    ["widening the post", ["post", "box"], [8, 20, 100], [0, 16, 100], [30, 16, 100]],
    ["lengthening the plank", ["plank", "box"], [100, 8, 4], [0, 10, 100], [50, 10, 100]],
  ])("%s takes the hinge along", async (_, path, value, anchor, plank) => {
    const editor = build(SWING);
    await editor.builder.set(["bodies", ...path], value);
    expectNear(
      [...(await anchorOf(editor, "hinge")), ...editor.scene().bodies.plank.pos],
      [...anchor, ...plank],
      0.001,
    );
  });

  test("a frame that is typed moves the body that hangs on it, or else the joint", async () => {
    for (const [withChildren, anchor, plank] of [
      [true, 0, 10],
      [false, 20, 30],
    ]) {
      const editor = build(SWING);
      editor.builder.withChildren.value = withChildren;
      await editor.builder.set(["joints", "hinge", "frameA", "at", 0], -10, [0, 0, 0]);
      expectNear([(await anchorOf(editor, "hinge"))[0], editor.scene().bodies.plank.pos[0]], [anchor, plank], 0.001);
    }
  });

  test("a joint stays where it is when it gets another body, and an invalid value is refused by name", async () => {
    const editor = build(SWING);
    await editor.builder.set(["joints", "hinge", "b"], "world");
    expectNear(await anchorOf(editor, "hinge"), [0, 10, 100], 0.001);
    for (const path of [
      ["bodies", "plank", "pos", 0],
      ["bodies", "plank", "box", 0],
      ["joints", "hinge", "frameA", "at", 0],
    ]) {
      expect(await editor.builder.set(path, "far")).toBe(false);
      expect(editor.reports.at(-1)).toContain(`${path.slice(0, 3).join(".")}`);
    }
  });

  test("a body that only its frames have placed keeps its place on a base that turns", async () => {
    const editor = build({
      bodies: { post: SWING.bodies.post, plank: { box: [60, 8, 4] } },
      joints: {
        hinge: { type: "axis", a: "plank", b: "post", frameA: { at: [-30, 0, 0] }, frameB: { at: [0, 0, 53] } },
      },
    });
    await editor.builder.set(["bodies", "post", "angles"], [0, 90, 0]);
    expectPose((await run(editor, 0)).poses.plank, poseIn({ pos: [0, 30, 103], angles: [0, 90, 0] }, "pos"));
  });
});

describe("adding", () => {
  test("a new joint joins the two selected bodies by local frames", async () => {
    const editor = build({ bodies: SWING.bodies });
    await editor.select("plank", "post").addJoint("servo");
    expect(editor.scene().joints.servo).toEqual({
      type: "servo",
      a: "plank",
      b: "post",
      frameA: { at: [0, 0, 0] },
      frameB: { at: [30, 10, 50] },
    });
  });

  test("a gear and an encoder take the selected joints, follow a rename, and are removed with a joint", async () => {
    const editor = build({ bodies: ARM.bodies, joints: ARM.joints });
    await editor.select("shoulder", "elbow").addJoint("gear");
    await editor.select("elbow").addPart("encoder");
    await editor.select("elbow").rename("knee");
    expect(editor.scene()).toMatchObject({
      joints: { gear: { driver: "shoulder", driven: "knee" } },
      parts: { encoder: { joint: "knee", on: "upper" } },
    });
    await editor.select("knee", "spring").remove();
    expect([Object.keys(editor.scene().joints), editor.scene().parts]).toEqual([["shoulder", "wrist"], {}]);
    await editor.select("wrist").remove();
    expect([await editor.builder.addJoint("gear"), editor.reports.at(-1)]).toEqual([
      false,
      expect.stringContaining("A gear needs two"),
    ]);
  });

  test("a key's output is the first source for a wheel, and a sensor's for a chip", async () => {
    const scene = {
      bodies: SWING.bodies,
      parts: {
        left: { type: "wheel", on: "plank" },
        right: { type: "wheel", on: "plank" },
        eye: { type: "ranger", on: "plank" },
        w: { type: "keyboard", key: "w" },
      },
      chips: { pilot: { source: 'input("Dist", 0);' } },
    };
    const [wheel, chip] = await run(scene, 0, (sim) => ["left", "pilot"].map((name) => wireTargetsOf(sim, name)[0]));
    expect([wheel.sources[0], wheel.likelyCount, chip.sources[0]]).toEqual(["w.Out", 1, "eye.Dist"]);
    expect(wheel.sources).toContain("plank.pos.z");
  });
});

const DRIVEN = {
  bodies: SWING.bodies,
  joints: { hinge: { ...SWING.joints.hinge, type: "servo" } },
  parts: { dial: { type: "encoder", joint: "hinge", on: "post" }, goal: { type: "constant", value: -30 } },
  chips: { pilot: { script: "a.ts", on: "plank" } },
  wires: { "hinge.Angle": "pilot.Out", "pilot.Goal": "goal.Out", "pilot.Seen": "dial.Angle" },
  expect: [{ signal: "plank.pos.z", min: 0 }],
};
const PILOT = {
  "a.ts":
    'const goal = input("Goal", 0), out = output("Out", 0); input("Seen", 0);\nonTick(() => { out.value = goal.value; });',
};

describe("duplicating", () => {
  test("a copy has the joint, the encoder, the chip and the wires, and moves as the original does", async () => {
    const editor = build(DRIVEN, PILOT);
    const before = editor.files.value;
    await editor.select("plank").duplicate();
    expect(editor.scene().wires).toEqual({
      ...DRIVEN.wires,
      "hinge2.Angle": "pilot2.Out",
      "pilot2.Goal": "goal.Out",
      "pilot2.Seen": "dial2.Angle",
    });
    expect(editor.builder.selected.names.value).toEqual(["plank2"]);
    const { signals, poses } = await run(editor, 60);
    expectNear([signals["dial2.Angle"]], [signals["dial.Angle"]], 0.01);
    expect(signals["dial.Angle"]).toBeLessThan(-20);
    expectPose(poses.plank2, translation([0, 64, 0]).multiply(poses.plank));
    await editor.undoOrRedo("undo");
    expect(editor.files.value).toEqual(before);
  });

  test("a copy of a base includes what hangs on it, keeps its comments, and lands on no earlier copy", async () => {
    const editor = build(
      JSON.stringify({ version: 1, ...SWING }, null, 2).replace('"mass": 10', '"mass": 10 // light'),
    );
    for (const _ of [1, 2]) await editor.select("post").duplicate();
    expect(editor.files.value[SCENE].match(/^ {6}"mass": 10 \/\/ light$/gm)).toHaveLength(3);
    expect(editor.scene().joints.hinge3).toMatchObject({ a: "plank3", b: "post3" });
    expect(new Set(Object.values(editor.scene().bodies).map(({ pos }) => `${pos}`)).size).toBe(6);
  });
});

describe("mirroring", () => {
  const flip = (axis) => new Matrix4().makeScale(...[0, 1, 2].map((i) => (i === axis ? -1 : 1)));
  const mirrored = (pose, plane, axis) =>
    plane.clone().multiply(flip(axis)).multiply(plane.clone().invert()).multiply(pose).multiply(flip(axis));
  const WEIGHTLESS = { ...ARM, world: { ...ARM.world, gravity: 0 } };

  test.each([0, 1, 2])("a mirror image along axis %i makes the mirrored motion, up to its limits", async (axis) => {
    const editor = build(axis === 2 ? WEIGHTLESS : ARM);
    await editor.select("upper").mirror(axis, true);
    const { signals, poses } = await run(editor, 50);
    for (const body of ["upper", "lower", "tip"])
      expectPose(poses[`${body}2`], mirrored(poses[body], poses.base, axis), 0.15);
    for (const signal of ["shoulder.angle", "elbow.angle", "wrist.length"])
      expectNear([signals[signal.replace(".", "2.")]], [signals[signal]], 0.15);
    const products = [
      [-0.05, 0.04, 0.03],
      [-0.05, -0.04, -0.03],
      [0.05, 0.04, -0.03],
    ][axis];
    expect(editor.scene().bodies.upper2.inertia).toEqual([0.3, 0.4, 0.5, ...products]);
  });

  test("two flips restore every pose", async () => {
    const editor = build(ARM);
    const before = await run(editor, 0);
    await editor.select("base").mirror(1, false);
    expectPose((await run(editor, 0)).poses.tip, mirrored(before.poses.tip, new Matrix4(), 1));
    await editor.builder.mirror(1, false);
    expectPose((await run(editor, 0)).poses.tip, before.poses.tip);
  });

  test("a left wheel's mirror image is the right wheel, and rolls the same way", async () => {
    const wheel = { type: "wheel", on: "plank", at: [10, 20, 0], direction: [0, 1, 0] };
    const editor = build({ bodies: SWING.bodies, parts: { frontLeft: wheel } });
    await editor.select("frontLeft").mirror(1, true);
    expect(editor.scene().parts.frontRight).toEqual({ ...wheel, at: [10, -20, 0] });
  });

  test("an instance gets a mirrored prefab, inline or in a file, and a mirrored model", async () => {
    const model = "v 0 0 0\nv 6 0 0\nv 0 5 0\nv 0 0 4\nf 1 3 2 # base\n";
    const { base, ...bodies } = ARM.bodies;
    const arm = {
      bodies: { ...bodies, tip: { ...bodies.tip, sphere: undefined, hull: "tip.obj" } },
      joints: ARM.joints,
      parts: ARM.parts,
    };
    for (const prefab of [arm, "arm.scene.json"]) {
      const files = { "tip.obj": model, "arm.scene.json": JSON.stringify({ version: 1, ...arm }) };
      const instances = { left: { of: "arm", set: { "jet.at": [1, 2, 3] } } };
      const editor = build({ world: ARM.world, bodies: { base }, prefabs: { arm: prefab }, instances }, files);
      await editor.select("left").mirror(1, true);
      const { poses } = await run(editor, 30);
      expectPose(poses["right/tip"], mirrored(poses["left/tip"], poses.base, 1), 0.15);
      await editor.builder.mirror(1, true);
      expect([editor.scene().instances.right2.of, editor.files.value["tip_mirrorY.obj"]]).toEqual([
        "arm",
        mirrorObj(model, 1),
      ]);
    }
    expect(mirrorObj("v 1 -2 3\r\nf 1/1 2/2 3/3 # a\n", 1)).toBe("v 1 2 3\r\nf 3/3 2/2 1/1 # a\n");
  });

  test("the lists of hinges and sliders cover the catalogue", () => {
    const types = Object.entries({ ...JOINT_TYPES, ...PART_TYPES });
    const having = (name) => types.filter(([, { coordinate }]) => coordinate?.name === name).map(([type]) => type);
    expect([ROTARY_TYPES, SLIDER_TYPES]).toEqual([expect.arrayContaining(having("angle")), having("length")]);
  });
});

describe("prefabs", () => {
  test.each([false, true])(
    "an instance replaces the selection and moves as it did (own file: %s)",
    async (inOwnFile) => {
      const scripts = { ...PILOT, "b.ts": 'body("plank"); joint("hinge");' };
      const editor = build({ ...DRIVEN, chips: { ...DRIVEN.chips, judge: { script: "b.ts" } } }, scripts);
      const [files, before] = [editor.files.value, await run(editor, 40)];
      await editor.select("post").saveAsPrefab("swing", inOwnFile);
      expect(editor.scene()).toMatchObject({
        instances: { swing: { of: "swing", pos: [0, 0, 50] } },
        wires: { "swing/pilot.Goal": "goal.Out" },
        expect: [{ signal: "swing/plank.pos.z" }],
      });
      expect([editor.scene().bodies, editor.files.value["b.ts"]]).toEqual([
        undefined,
        'body("swing/plank"); joint("swing/hinge");',
      ]);
      expectPose((await run(editor, 40)).poses["swing/plank"], before.poses.plank);
      await editor.builder.rename("seesaw");
      expect([editor.scene().wires, editor.files.value["b.ts"]]).toEqual([
        { "seesaw/pilot.Goal": "goal.Out" },
        expect.stringContaining("seesaw/hinge"),
      ]);
      for (const _ of [1, 2]) await editor.undoOrRedo("undo");
      expect(editor.files.value).toEqual(files);
    },
  );

  test("a prefab takes its entities' comments and layout along", async () => {
    const editor = build(`{
  "version": 1,
  "bodies": {
    // The frame.
    "post": {
      "box": [8, 8, 100], // tall
      "pos": [0, 0, 50]
    }
  }
}`);
    await editor.select("post").saveAsPrefab("mast", false);
    expect(editor.files.value[SCENE]).toBe(`{
  "version": 1,
  "prefabs": {
    "mast": {
      "bodies": {
        // The frame.
        "post": {
          "box": [8, 8, 100], // tall
          "pos": [0, 0, 0]
        }
      }
    }
  },
  "instances": {
    "mast": { "of": "mast", "pos": [0, 0, 50] }
  }
}`);
  });

  test("the joint to a body outside stays in the scene, and goes with the instance and its copy", async () => {
    const editor = build(SWING);
    await editor.select("plank").saveAsPrefab("arm", false);
    await editor.builder.move(translation([0, 0, -20]));
    await editor.builder.duplicate();
    expect(editor.scene().joints.hinge2).toMatchObject({ a: "arm2/plank", b: "post" });
    expectNear(
      [...(await anchorOf(editor, "hinge")), ...(await anchorOf(editor, "hinge2"))],
      [0, 10, 80, 0, 74, 80],
      0.001,
    );
  });

  test("an instance whose prefab is jointed to the scene's body goes with that body, and can be moved on it and posed", async () => {
    const hinge = { type: "axis", a: "plank", b: "post", frameA: { at: [-30, 0, 0] }, frameB: { at: [0, 0, 53] } };
    const editor = build({
      bodies: { post: SWING.bodies.post },
      prefabs: { arm: { bodies: { plank: { box: [60, 8, 4] } }, joints: { hinge } } },
      instances: { arm: { of: "arm" } },
    });
    await editor.select("post").move(translation([10, 0, 0]));
    await editor.select("arm/plank").move(translation([0, 0, 8]));
    await editor.builder.pose("arm/hinge", "angle", 90);
    await editor.select("post").rename("mast");
    await editor.builder.duplicate();
    const { poses } = await run(editor, 0);
    expectNear([...position(poses["arm/plank"]), ...position(poses["arm2/plank"])], [10, 30, 111, 10, 158, 111], 0.01);
    expect(editor.scene().instances.arm2.set["hinge.b"]).toBe("mast2");
  });

  test("adding an instance of a file declares the prefab once, and a cycle is refused", async () => {
    const files = {
      "2-cart.scene.json": JSON.stringify({ version: 1, ...SWING }),
      "loop.scene.json": JSON.stringify({ version: 1, prefabs: { a: SCENE }, instances: { a: { of: "a" } } }),
    };
    const editor = build({}, files);
    await editor.builder.addInstance("2-cart.scene.json");
    await editor.builder.addInstance("_2_cart");
    expect([editor.scene().prefabs, Object.keys(editor.scene().instances)]).toEqual([
      { _2_cart: "2-cart.scene.json" },
      ["_2_cart", "_2_cart2"],
    ]);
    expect([await editor.builder.addInstance("loop.scene.json"), editor.reports.at(-1)]).toEqual([
      false,
      expect.stringContaining("cycle"),
    ]);
  });
});

describe("posing", () => {
  const travelsOf = (sim) => Object.fromEntries(viewDevices(sim).map(({ name, travel }) => [name, travel]));

  test("a knob turns with the side that moves, whichever end that is", async () => {
    for (const [a, b] of [
      ["plank", "post"],
      ["post", "plank"],
    ]) {
      const scene = { ...SWING, joints: { hinge: { ...SWING.joints.hinge, a, b, angle: 40, min: -20, max: 70 } } };
      const [{ hinge }, { plank }] = await run(scene, 0, (sim) => [travelsOf(sim), posesOf(sim)]);
      expectNear(
        [hinge.position, hinge.min, hinge.max, ...pointOnTravel(hinge, 40, 30)],
        [40, -20, 70, ...position(plank)],
        0.01,
      );
    }
  });

  test("a ray through a point of the track gives that position, past half a revolution too", async () => {
    const { shoulder, wrist } = await run(ARM, 0, travelsOf);
    const eye = new Vector3(200, 100, 500);
    for (const [travel, last, wanted] of [
      [shoulder, 20, 75],
      [shoulder, 170, 200],
      [wrist, 1, -30],
    ]) {
      const ray = new Ray(eye, pointOnTravel(travel, wanted, 12).sub(eye).normalize());
      expect(positionUnder(travel, 12, ray, last)).toBeCloseTo(wanted, 3);
    }
    expect([allowedPosition(wrist, -30, 4), allowedPosition(shoulder, 71, 15)]).toEqual([-2, 75]);
  });
});
