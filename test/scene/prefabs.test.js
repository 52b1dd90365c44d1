import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { variationsOf, withParams } from "../../runtime/lab/index";
import { checkScene, expandScene, parseScene } from "../../runtime/scene/index";
import { createFileReader } from "../../runtime/text/index";
import { expectNear, faultOf, logOf, SEEDED, SPACE, simulate } from "../support/simulation";

const textOf = (scene) => JSON.stringify({ version: 1, ...scene }, null, 1);

function check(scene, files = {}) {
  const read = createFileReader(files);
  return checkScene(expandScene(...parseScene(textOf(scene), "demo/a.scene.json"), read), read);
}

const entryOf = ({ contents }, kind, name) => contents[kind].find((each) => each.name === name).entry;
const triple = (sim, signal, parts = "xyz") => [...parts].map((part) => sim.signal(`${signal}.${part}`));

/** Rz(yaw)·Ry(pitch)·Rx(roll) applied to a vector. */
function turned([pitch, yaw, roll], [x, y, z]) {
  const turn = (degrees, p, q) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return [cos * p - sin * q, sin * p + cos * q];
  };
  [y, z] = turn(roll, y, z);
  [z, x] = turn(pitch, z, x);
  [x, y] = turn(yaw, x, y);
  return [x, y, z];
}
const placed = ({ pos, angles }, point) => turned(angles, point).map((each, i) => each + pos[i]);

const ARM = {
  bodies: {
    post: { box: [4, 4, 4], frozen: true },
    rod: { box: [100, 4, 4], pos: [50, 0, 6], mass: 10 },
  },
  joints: { pivot: { type: "servo", a: "rod", b: "post", at: [0, 0, 6], stiffness: 100000, damping: 20000 } },
};
const TWO_ARMS = {
  world: SPACE,
  prefabs: { arm: ARM },
  instances: {
    left: { of: "arm", pos: [0, 400, 500] },
    right: { of: "arm", pos: [0, -400, 500], angles: [0, 90, 0] },
  },
};

describe("placement", () => {
  test("each instance has its own bodies and joints, which the timeline and expectations name", async () => {
    const sim = await simulate({
      ...TWO_ARMS,
      timeline: [{ at: 0, set: { "right/pivot.Angle": 90 } }],
      expect: [
        { signal: "left/rod.pos.x", tick: 400, near: 50, within: 0.1 },
        { signal: "right/rod.pos.x", tick: 400, near: -50, within: 0.1 },
        { signal: "right/rod.pos.y", tick: 400, near: -400, within: 0.1 },
      ],
    });
    sim.step(400);
    expect(sim.report().expectations.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);
  });

  test("in empty space, a placed machine moves as the unplaced one does, in the instance's frame", async () => {
    const ball = (pos, rest) => ({ sphere: 2, mass: 5, pos, collide: false, ...rest });
    const rig = {
      bodies: {
        hinged: ball([20, 0, 0], { vel: [0, 30, 0] }),
        framed: ball(undefined),
        reversed: ball([0, 0, 30]),
        slid: ball([0, 40, 0], { vel: [10, 10, 10], angles: [10, 20, 30] }),
        sprung: ball([0, -40, 0], { vel: [5, 0, 0] }),
        free: { box: [4, 6, 8], pos: [60, 0, 0], angles: [30, 0, 10], angVelVector: [10, 20, 30], collide: false },
      },
      joints: {
        defaultAxis: { type: "axis", a: "hinged", at: [0, 0, 0] },
        onFrames: {
          type: "servo",
          a: "framed",
          frameA: { at: [-10, 0, 0] },
          frameB: { at: [5, 6, 7], angles: [90, 20, 0] },
          angle: 25,
          inputs: { Angle: 60 },
        },
        worldFirst: { type: "axis", a: "world", b: "reversed", frameA: { at: [0, 9, 30] }, speed: 40 },
        rail: { type: "slider", a: "slid", axis: [1, 1, 0] },
        spring: { type: "elastic", a: "sprung", at: [0, -40, 0], to: [0, -60, 10], length: 15 },
      },
      parts: { jet: { type: "thruster", on: "free", at: [1, 0, 0], direction: [0, 1, 0], inputs: { A: 0.001 } } },
    };
    const pose = fc.record({
      pos: fc.array(fc.integer({ min: -300, max: 300 }), { minLength: 3, maxLength: 3 }),
      angles: fc.array(fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(90, -90, 180)), {
        minLength: 3,
        maxLength: 3,
      }),
    });
    const poses = fc.sample(pose, { ...SEEDED, numRuns: 8 });
    const instances = Object.fromEntries(poses.map((each, i) => [`copy${i}`, { of: "rig", ...each }]));
    const sim = await simulate({ world: SPACE, ...rig, prefabs: { rig }, instances });
    sim.step(30);
    expect(sim.report().warnings).toEqual([]);
    for (const [name, instance] of Object.entries(instances)) {
      for (const body of Object.keys(rig.bodies))
        expectNear(triple(sim, `${name}/${body}.pos`), placed(instance, triple(sim, `${body}.pos`)), 0.02);
      for (const signal of ["defaultAxis.angle", "onFrames.angle", "worldFirst.angle", "rail.length"])
        expectNear(sim.signal(`${name}/${signal}`), sim.signal(signal), 0.05);
    }
  });

  test("a part and a chip on the world keep their whole orientation in the instance's frame", async () => {
    const sim = await simulate({
      world: SPACE,
      prefabs: {
        mast: {
          parts: { gyro: { type: "gyroscope" }, gps: { type: "gps", at: [10, 0, 0] }, guard: { type: "player" } },
          chips: { chip: { language: "e2", source: "@outputs Yaw\nYaw = entity():angles():yaw()" } },
        },
      },
      instances: { mast: { of: "mast", pos: [0, 0, 100], angles: [0, 70, 0] } },
    });
    sim.step();
    expectNear(triple(sim, "mast/gps.Vector"), placed({ pos: [0, 0, 100], angles: [0, 70, 0] }, [10, 0, 0]), 1e-6);
    for (const signal of ["gyro.Yaw", "chip.Yaw", "guard.Aim.yaw"]) expectNear(sim.signal(`mast/${signal}`), 70, 1e-4);
  });

  test("nested instances compose their poses, and a ragdoll is placed with them", () => {
    const [outer, inner] = [
      { pos: [1, 2, 3], angles: [20, 30, 40] },
      { pos: [10, 0, 0], angles: [0, 90, 0] },
    ];
    const crowd = { ragdolls: { doll: { pos: [0, 5, 0], vel: [1, 0, 0] } } };
    const scene = check({
      ...crowd,
      prefabs: { crowd, street: { instances: { near: { of: "crowd", ...inner } } } },
      instances: { high: { of: "street", ...outer } },
    });
    const [plain, nested] = ["doll_head", "high/near/doll_head"].map((name) => entryOf(scene, "bodies", name));
    expectNear(Object.values(nested.pos), placed(outer, placed(inner, Object.values(plain.pos))), 1e-9);
    expectNear(Object.values(nested.vel), turned(outer.angles, [0, 1, 0]), 1e-9);
    expect(entryOf(scene, "joints", "high/near/doll_neck")).toMatchObject({ a: "high/near/doll_head" });
  });

  test("the instances of a prefab share its hulls", () => {
    const hull = [
      [0, 0, 0],
      [9, 0, 0],
      [0, 9, 0],
      [0, 0, 9],
    ];
    const instances = { one: { of: "rock" }, two: { of: "rock", pos: [50, 0, 0], set: { "rock.mass": 5 } } };
    const { bodies } = check({ prefabs: { rock: { bodies: { rock: { hull } } } }, instances }).contents;
    const [one, two] = bodies.map(({ state }) => state.settings.shape.colliders[0].shape);
    expect(two).toBe(one);
  });

  test("a body without a position starts at its instance's origin, and joints may move it without a warning", async () => {
    const frames = { frameA: { at: [0, 0, 10] }, frameB: { at: [0, 0, -5] } };
    const sim = await simulate({
      bodies: { torso: { sphere: 1, pos: [0, 0, 100] } },
      prefabs: {
        leg: {
          bodies: { thigh: { sphere: 1 }, loose: { sphere: 1 } },
          joints: { hip: { type: "axis", a: "thigh", b: "torso", ...frames } },
        },
      },
      instances: { leg: { of: "leg", pos: [7, 8, 9] } },
    });
    expectNear([triple(sim, "leg/thigh.pos"), triple(sim, "leg/loose.pos")], [0, 0, 85, 7, 8, 9], 1e-3);
    expect(sim.report().warnings).toEqual([]);
  });
});

describe("names", () => {
  const ball = { sphere: 1 };

  test("a name is looked up in its own instance, and then outwards", () => {
    const weldTo = (b) => ({ type: "weld", a: "toe", b });
    const scene = check({
      bodies: { torso: ball, shin: ball, toe: ball },
      joints: { tie: { type: "rope", a: "left/foot/toe", b: "torso" } },
      parts: { dial: { type: "encoder", joint: "left/knee" } },
      prefabs: {
        foot: {
          bodies: { toe: ball },
          joints: { near: weldTo("shin"), far: weldTo("torso"), hidden: weldTo("/toe"), other: weldTo("right/shin") },
          parts: { dial: { type: "encoder", joint: "knee" }, torso: { type: "gps" } },
          wires: { "lamp.A": "dial.Angle", "/jet.A": "world.contacts" },
        },
        leg: {
          bodies: { shin: ball },
          joints: { knee: { type: "axis", a: "shin" } },
          parts: { lamp: { type: "thruster" } },
          instances: { foot: { of: "foot" } },
        },
        stump: { bodies: { shin: ball } },
      },
      instances: { left: { of: "leg" }, right: { of: "stump" } },
    });
    const ends = ["near", "far", "hidden", "other"].map((name) => entryOf(scene, "joints", `left/foot/${name}`));
    expect(ends.map(({ b }) => b)).toEqual(["left/shin", "torso", "toe", "right/shin"]);
    expect(ends.map(({ a }) => a)).toEqual(Array(4).fill("left/foot/toe"));
    expect(entryOf(scene, "parts", "left/foot/dial").joint).toBe("left/knee");
    expect(scene.contents.wires).toMatchObject([
      { input: "left/lamp.A", source: "left/foot/dial.Angle" },
      { input: "jet.A", source: "world.contacts" },
    ]);
  });

  test.each([
    ["bal*", "one/bal*"],
    ["*l", "one/*l"],
    ["crate*", "crate*"],
    ["/bal*", "bal*"],
    ["*/ball", "*/ball"],
    ["*", "*"],
  ])("the pattern %s in an instance stands for %s", (match, full) => {
    const prefabs = { seeker: { bodies: { ball }, parts: { eye: { type: "targetFinder", match } } } };
    const scene = check({ prefabs, instances: { one: { of: "seeker" } } });
    expect(entryOf(scene, "parts", "one/eye").match).toBe(full);
  });

  test("a part may be mounted on a wheel in an instance that comes later", async () => {
    const sim = await simulate({
      parts: { gps: { type: "gps", on: "cart/wheel" } },
      prefabs: { cart: { bodies: { frame: ball }, parts: { wheel: { type: "wheel", on: "frame", at: [0, 20, 0] } } } },
      instances: { cart: { of: "cart", pos: [0, 0, 50] } },
    });
    expectNear(triple(sim, "cart/wheel.pos"), triple(sim, "gps.Vector"), 1e-3);
  });

  test("a body input is looked up from where it is written, and a text input stays as it is", async () => {
    const source = `const target = input("Target", null); input("Label", ""); print(target.value?.name());`;
    const sim = await simulate({
      bodies: { base: ball },
      prefabs: {
        drone: { bodies: { base: ball }, chips: { pilot: { source, inputs: { Target: "base", Label: "base" } } } },
      },
      instances: { own: { of: "drone" }, given: { of: "drone", set: { "pilot.Target": "base" } } },
    });
    expect([logOf(sim, "own/pilot"), logOf(sim, "given/pilot")]).toEqual([["own/base"], ["base"]]);
    expect(sim.signal("own/pilot.Label")).toBe("base");
    sim.reload("own/pilot");
    expect(sim.signal("own/pilot.Target")).toBe("own/base");
    sim.set("own/pilot.Target", "base");
    sim.reload("own/pilot");
    expect(sim.signal("own/pilot.Target")).toBe("base");
  });
});

describe("scripts", () => {
  const MACHINE = {
    bodies: { base: { sphere: 1 }, arm1: { sphere: 1, pos: [9, 0, 0] } },
    joints: { hinge: { type: "axis", a: "arm1", b: "base" } },
    parts: { jet: { type: "thruster", on: "base", force: 7 }, guard: { type: "player", at: [0, 90, 0] } },
  };
  const inMachine = (chip) =>
    simulate({
      ...MACHINE,
      world: SPACE,
      bodies: { ...MACHINE.bodies, crate: { sphere: 1, pos: [0, 0, 40] } },
      prefabs: { machine: { ...MACHINE, chips: { chip: { on: "base", ...chip } } } },
      instances: { Left: { of: "machine", pos: [500, 0, 0] }, right: { of: "machine", pos: [-500, 0, 0] } },
    });

  test("a TypeScript script finds its own instance's names first", async () => {
    const sim = await inMachine({
      source: `const names = (list) => list.map((each) => each.name()).join();
        print(names([body("base"), body("crate"), body("/base"), body("right/base")]), joint("hinge").name, joint("/hinge").name);
        print(names(findByName("arm*")), names(findByName("cr*")), names(findByName("*/arm1")));
        print(names(findInSphere(body().pos(), 1e4, "arm*")), findByName("*").length > 8);
        print(player("guard").body.name(), spawn({ name: "ball", sphere: 1 }).name(), body("ball").name());
        const mix = mixer(["jet"]);
        body("bsae");`,
    });
    expect(logOf(sim, "Left/chip")).toEqual([
      "Left/base,crate,base,right/base Left/hinge hinge",
      "Left/arm1 crate Left/arm1,right/arm1",
      "Left/arm1 true",
      "Left/guard Left/ball Left/ball",
    ]);
    expect(faultOf(sim, "Left/chip")).toMatchObject({
      file: "<Left/chip>",
      line: 7,
      message: expect.stringContaining('Did you mean "base"?'),
    });
  });

  test("an E2 script finds its own instance's names first", async () => {
    const sim = await inMachine({
      language: "e2",
      inputs: { Jet: "jet" },
      source: `@inputs Jet:wirelink
        findByName("arm*")
        print(findToArray():count(), find():name(), Jet:entity():name(), entity():isWeldedTo():wirelink():entity():name())
        Jet["A", number] = 3
        print(findPlayerByName("gua"):name())`,
    });
    sim.step();
    expect(faultOf(sim, "Left/chip")).toBeUndefined();
    const printed = logOf(sim, "Left/chip").slice(-2).join(" ").split(/\s+/);
    expect(printed).toEqual(["1", "Left/arm1", "Left/base", "Left/base", "Left/guard"]);
    expect(["Left/jet.A", "right/jet.A", "jet.A"].map((name) => sim.signal(name))).toEqual([3, 3, 0]);
  });

  test("a wire in a prefab may start from a body that the prefab's chip spawns", async () => {
    const source = `input("Height", 0); spawn({ name: "ball", sphere: 1, pos: body().pos().add(vec(0, 0, 9)) });`;
    const sim = await simulate({
      world: SPACE,
      prefabs: {
        maker: {
          bodies: { base: { sphere: 1 } },
          chips: { chip: { on: "base", source } },
          wires: { "chip.Height": "ball.pos.z" },
        },
      },
      instances: { low: { of: "maker" }, high: { of: "maker", pos: [0, 0, 100] } },
    });
    sim.step();
    expectNear([sim.signal("low/chip.Height"), sim.signal("high/chip.Height")], [9, 109], 1e-3);
  });
});

describe("an instance's `set`", () => {
  const PILOT = `const kp = param("Kp", 1); input("Aim", vec(1, 2, 3)); output("Out", 0).value = kp;`;
  const prefabs = {
    arm: {
      ...ARM,
      bodies: { ...ARM.bodies, rod: { box: [9, 1, 1], density: 5 } },
      chips: { pilot: { source: PILOT } },
    },
    pair: { instances: { inner: { of: "arm", set: { "pilot.Kp": 2, "rod.mass": 3 } } } },
  };

  test("changes params, inputs and keys in that instance only, and the outermost wins", async () => {
    const sim = await simulate({
      prefabs,
      instances: {
        plain: { of: "arm" },
        own: {
          of: "arm",
          pos: [0, 50, 0],
          set: { "pilot.Aim.y": 9, "pivot.Angle": 30, "rod.pos.y": 4, "pivot.angle": 0 },
        },
        outer: { of: "pair", set: { "inner/pilot.Kp": 5, "inner.pos.z": 70 } },
      },
    });
    expect(["plain/pilot.Out", "outer/inner/pilot.Out"].map((name) => sim.signal(name))).toEqual([1, 5]);
    expect([triple(sim, "own/pilot.Aim"), sim.signal("own/pivot.Angle")]).toEqual([[1, 9, 3], 30]);
    expect(sim.signal("plain/pivot.Angle")).toBe(0);
    expectNear(
      ["own/rod.pos.y", "outer/inner/rod.mass", "outer/inner/rod.pos.z"].map((name) => sim.signal(name)),
      [54, 3, 70],
      1e-4,
    );
  });

  test("names a body as the instance's own scope does", () => {
    const scene = check({
      prefabs,
      bodies: { post: { sphere: 1 } },
      instances: { arm: { of: "arm", set: { "pivot.b": "post" } } },
    });
    expect(entryOf(scene, "joints", "arm/pivot")).toMatchObject({ a: "arm/rod", b: "post" });
  });

  test("gives way to the `set` option", async () => {
    const sim = await simulate({ prefabs, instances: { pair: { of: "pair" } } }, { set: { "pair/inner/pilot.Kp": 8 } });
    expect(sim.signal("pair/inner/pilot.Out")).toBe(8);
  });

  test("is where variations and tuned params are written", () => {
    const vary = { "pair/inner/rod.mass": [7], "pair.pos.x": [8], "prefabs.arm.joints.pivot.damping": [9] };
    const [{ text }] = variationsOf(textOf({ prefabs, instances: { pair: { of: "pair" } }, vary }), "a.scene.json");
    const scene = check(JSON.parse(withParams(text, { "pair/inner/pilot.Kp": 6 })));
    expect(entryOf(scene, "bodies", "pair/inner/rod")).toMatchObject({ mass: 7, pos: { x: 8 } });
    expect(entryOf(scene, "joints", "pair/inner/pivot").damping).toBe(9);
    expect(entryOf(scene, "chips", "pair/inner/pilot").inputs).toEqual({ Kp: 6 });
    expect(() => variationsOf(text, "a", { "piar/rod.mass": [1] })).toThrow('no instance "piar". Did you mean "pair"?');
  });

  test.each([
    [{ "rdo.mass": 1 }, 'The prefab has nothing named "rdo". Did you mean "rod"?'],
    [{ "rod/end.mass": 1 }, 'The prefab has no instance named "rod". There are none.'],
    [{ mass: 1 }, "A setting begins with what it belongs to"],
    [{ "rod.mas": 1 }, '"rod" has no setting "mas". Did you mean "mass"?'],
    [{ "rod.mass": -1 }, "Must be more than 0, not -1."],
    [{ "rod.box.7": 1 }, "The prefab has no such setting."],
    [{ "pivot.type": "axis" }, 'An instance cannot change "type".'],
    [{ "pivot.Angel": 1 }, 'There is no such input. Did you mean "Angle"?'],
    [{ "pivot.b": "psot" }, 'There is no body "psot".'],
    [{ "pilot.Kpp": 1 }, '"arm/pilot" has no signal "Kpp". Did you mean "Kp"?'],
  ])("the mistake %j is reported at the instance", async (set, cause) => {
    await expect(simulate({ prefabs, instances: { arm: { of: "arm", set } } })).rejects.toThrow(
      `instances.arm.set.${Object.keys(set)[0]}: ${cause}`,
    );
  });
});

describe("a prefab's file", () => {
  const TETRAHEDRON = "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\n";
  const FILES = {
    "kit/cart.scene.json": textOf({
      world: { gravity: 1 },
      materials: { gum: { friction: 2 }, metal: { friction: 0 } },
      bodies: { frame: { shapes: [{ hull: "shape.obj" }, { hull: { file: "./shape.obj" } }], material: "gum" } },
      chips: {
        file: { script: "pilot.ts" },
        inline: { source: 'import { where } from "./lib"; print(where);' },
        e2: { source: '#include "lib"', language: "e2" },
      },
      prefabs: { lamp: "../lamp.scene.json" },
      instances: { lamp: { of: "lamp" } },
      timeline: [{ at: 0, set: { "frame.vel.z": 99 } }],
      expect: [{ signal: "frame.mass", max: 0 }],
    }),
    "kit/shape.obj": TETRAHEDRON,
    "kit/pilot.ts": 'print("kit");',
    "kit/lib.ts": 'export const where = "kit";',
    "kit/lib.e2": 'print("kit")',
    "lib.ts": 'export const where = "top";',
    "pilot.ts": 'print("top");',
    "lamp.scene.json": textOf({ chips: { chip: { script: "pilot.ts" } } }),
  };
  const CARTS = {
    world: SPACE,
    prefabs: { cart: "kit/cart.scene.json" },
    instances: { one: { of: "cart" }, two: { of: "cart", pos: [99, 0, 0], set: { "file.script": "pilot.ts" } } },
  };

  test("supplies its contents and new materials, and its paths start from its own folder", async () => {
    const sim = await simulate(CARTS, { files: FILES });
    sim.step();
    const chips = ["one/file", "one/inline", "one/e2", "one/lamp/chip", "two/file"];
    expect(chips.flatMap((chip) => logOf(sim, chip))).toEqual(["kit", "kit", "kit", "top", "top"]);
    expect(sim.reload("one/inline")).toMatchObject({ ok: true });
    expect([sim.signal("one/frame.vel.z"), sim.report().expectations]).toEqual([0, []]);
    const { materials } = check(CARTS, FILES).settings;
    expect([materials.get("gum").friction, materials.get("metal").friction > 0]).toEqual([2, true]);
  });

  test("yields to the scene's material of the same name, and may not contradict another file's", () => {
    const files = { ...FILES, "lamp.scene.json": textOf({ materials: { gum: { friction: 3 } } }) };
    expect(() => check(CARTS, files)).toThrow(
      "materials.gum: demo/kit/cart.scene.json defines this material differently.",
    );
    expect(check({ ...CARTS, materials: { gum: { friction: 1 } } }, files).settings.materials.get("gum").friction).toBe(
      1,
    );
  });

  test.each([
    [{ chips: { chip: { script: "../../a.ts" } } }, "A script must be in the scene's folder"],
    [{ chips: { chip: { script: "/pilot.ts" } } }, "A script must be in the scene's folder"],
    [{ bodies: { rock: { hull: "../../a.obj" } } }, "A model must be in the scene's folder"],
    [{ prefabs: { far: "../../a.scene.json" } }, "A prefab's file must be in the scene's folder"],
  ])("cannot reach outside the scene's folder (%#)", (cart, message) => {
    const scene = { ...CARTS, instances: { one: { of: "cart" } } };
    expect(() => check(scene, { ...FILES, "kit/cart.scene.json": textOf(cart) })).toThrow(message);
  });

  test("travels with a recording and with both layers of a save", async () => {
    const sim = await simulate(CARTS, { files: FILES, record: true });
    sim.add({ instances: { three: { of: "cart", pos: [0, 99, 0], angles: [0, 30, 0] } } });
    sim.set("three/frame.vel.x", 5);
    sim.step(3);
    sim.remove("two");
    const copies = [
      await Simulation.replay(sim.recording()),
      await Simulation.resume(sim.save(), { trusted: true }),
      await Simulation.resume(sim.save()),
    ];
    copies[0].step(3);
    expect(copies.slice(0, 2).map((copy) => copy.hash())).toEqual([sim.hash(), sim.hash()]);
    for (const copy of copies) {
      expect(Object.keys(copy.signals())).toEqual(Object.keys(sim.signals()));
      expect(Object.values(copy.report().chips).filter(({ fault }) => fault)).toEqual([]);
    }
    copies[2].add({ instances: { four: { of: "cart" } } });
    expect(logOf(copies[2], "four/inline")).toEqual(["kit"]);
    for (const copy of copies) copy.dispose();
  });
});

describe("errors", () => {
  const lines = (...each) => each.join("\n");
  const LEG = (thigh, b) =>
    lines(
      '{ "version": 1,',
      `  "bodies": { "thigh": ${thigh} },`,
      `  "joints": { "hip": { "type": "axis", "a": "thigh", "b": "${b}" } } }`,
    );
  const WALKER = lines(
    '{ "version": 1, "bodies": { "torso": { "sphere": 1 } },',
    '  "prefabs": { "leg": "parts/leg.scene.json" },',
    '  "instances": { "left": { "of": "leg" } } }',
  );
  const load = (leg) => simulate(WALKER, { name: "demo/walker.scene.json", files: { "parts/leg.scene.json": leg } });
  const IN_LEFT = '(In the instance "left", at demo/walker.scene.json:3.)';

  test.each([
    [LEG('{ "sphere": 1 }', "torsoo"), '3:59: joints.hip.b: There is no body "torsoo". Did you mean "torso"?'],
    [LEG('{ "sphere": 1 }', "thihg"), '3:59: joints.hip.b: There is no body "thihg". Did you mean "thigh"?'],
    [LEG('{ "sphere": -1 }', "torso"), "2:36: bodies.thigh.sphere: Must be at least 0.1, not -1."],
    [LEG('{ "sphere" 1 }', "torso"), "2:35: Expected a colon."],
  ])("name the prefab's file and line, and the instance (%#)", async (leg, message) => {
    await expect(load(leg)).rejects.toThrow(`demo/parts/leg.scene.json:${message} ${IN_LEFT}`);
  });

  const ball = { bodies: { ball: { sphere: 1 } } };
  const one = (prefab, rest) => ({ prefabs: { thing: prefab }, instances: { one: { of: "thing" } }, ...rest });

  test.each([
    [
      one({ bodies: { ball: { spere: 1 } } }),
      /:7:6: prefabs.thing.bodies.ball.spere: Unknown key.*"sphere".*instance "one"/,
    ],
    [one({ timeline: [] }), /prefabs.thing.timeline: Unknown key/],
    [one(7), /prefabs.thing: Expected the path of a scene file/],
    [one("lost.scene.json"), /prefabs.thing: There is no file "lost.scene.json"/],
    [one({ bodies: { world: { sphere: 1 } } }), /The name "world" is reserved/],
    [one(ball, { bodies: { one: { sphere: 1 } } }), /instances.one: This name is already in use/],
    [one(ball, { bodies: { "one/extra": { sphere: 1 } } }), /A name has up to 64 letters/],
    [
      one(ball, { instances: { one: { of: "thnig" } } }),
      /instances.one.of: There is no prefab "thnig". Did you mean "thing"/,
    ],
    [{ instances: { one: { of: "leg.scene.json" } } }, /Give the file a name under "prefabs"/],
    [
      one(
        { bodies: { far: { sphere: 1, pos: [9e6, 0, 0] } } },
        { instances: { one: { of: "thing", pos: [9e6, 0, 0] } } },
      ),
      /far.pos: Must be at most 10000000.*instance "one"/,
    ],
    [
      one(
        { parts: { jet: { type: "thruster" } }, wires: { "jet.A": "world.awake" } },
        { wires: { "one/jet.A": "world.contacts" } },
      ),
      /"one\/jet.A" already has a wire, from world.contacts.*instance "one"/,
    ],
  ])("a mistake is reported with its place and cause (%#)", (scene, message) => {
    expect(() => check(scene)).toThrow(message);
  });

  test("a cycle is refused, inline or through files, and even if no instance places it", () => {
    const holding = (of) => ({ instances: { inner: { of } } });
    const prefabs = { a: holding("b"), b: holding("c"), c: holding("b") };
    expect(() => check({ prefabs, ...holding("a") })).toThrow("These form a cycle: b → c → b.");
    expect(() => check({ prefabs })).toThrow("These form a cycle: b → c → b.");
    const itself = { prefabs: { me: "a.scene.json" }, ...holding("me") };
    expect(() => check(itself, { "a.scene.json": textOf(itself) })).toThrow("These form a cycle: me → me.");
  });

  /** Each level holds `width` instances of the level below. */
  function tree(leaf, width, levels) {
    const prefabs = { level0: leaf };
    for (let i = 1; i <= levels; i++)
      prefabs[`level${i}`] = {
        instances: Object.fromEntries(Array.from({ length: width }, (_, k) => [`n${k}`, { of: `level${i - 1}` }])),
      };
    return { prefabs, instances: { top: { of: `level${levels}` } } };
  }

  test.each([
    [
      tree(ball, 10, 12),
      "instances.top: This instance brings the scene to 1000000000000 bodies, which is too many: the limit is 16000.",
    ],
    [tree({}, 10, 12), "1111111111111 instances, which is too many"],
    [tree({ ragdolls: { doll: {} } }, 32, 2), "is too many"],
    [tree({ chips: { chip: { source: "" } } }, 64, 2), "4096 chips"],
    [tree({}, 1, 32), "Too many levels of nested instances: the limit is 32."],
    [tree({}, 2, 900), "Too many levels of nested instances: the limit is 32."],
  ])("an expansion past a limit is refused before it begins (%#)", (scene, message) => {
    expect(() => check(scene)).toThrow(message);
  });

  test("instances may be nested up to the limit", () => {
    expect(check(tree(ball, 1, 31)).contents.bodies).toMatchObject([{ name: `top/${"n0/".repeat(31)}ball` }]);
  });
});

describe("in a running simulation", () => {
  test("an added instance is the same as one in the scene", async () => {
    const whole = await simulate(TWO_ARMS);
    const { left, right } = TWO_ARMS.instances;
    const grown = await simulate({ ...TWO_ARMS, instances: {} });
    grown.add({ instances: { left } });
    grown.add({ prefabs: { own: ARM }, instances: { right: { ...right, of: "own" } } });
    expect(grown.signals()).toEqual(whole.signals());
    expect(() => grown.add({ instances: { left } })).toThrow("already in use");
    expect(() => grown.add({ bodies: { left: { sphere: 1 } } })).toThrow("already in use");
  });

  test("a signal that lacks its instance, or has a dot for the slash, gets a hint", async () => {
    const sim = await simulate(TWO_ARMS);
    expect(() => sim.set("pivot.Angle", 1)).toThrow('Nothing is called "pivot". Did you mean "left/pivot"?');
    expect(() => sim.set("left.pivot.Angle", 1)).toThrow('no signals of its own. Name something in it, such as "left/');
  });

  test("an added instance finds the names that the simulation has", async () => {
    const sim = await simulate({ bodies: { post: ARM.bodies.post } });
    sim.add({ prefabs: { arm: { ...ARM, bodies: { rod: ARM.bodies.rod } } }, instances: { arm: { of: "arm" } } });
    sim.remove("post");
    expect(() => sim.signal("arm/pivot.angle")).toThrow("Nothing is called");
  });

  test("removing an instance removes all that it holds, and nothing else", async () => {
    const sim = await simulate({
      ...TWO_ARMS,
      prefabs: {
        arm: {
          ...ARM,
          chips: { chip: { source: "spawn({ sphere: 1 });" } },
          parts: { dial: { type: "encoder", joint: "pivot" } },
        },
        pair: { instances: { inner: { of: "arm" } }, parts: { gps: { type: "gps" } } },
      },
      instances: { left: { of: "pair" }, left2: { of: "pair" } },
    });
    const before = Object.keys(sim.signals());
    sim.remove("left2/inner");
    sim.remove("left");
    expect(Object.keys(sim.signals())).toEqual(before.filter((name) => /^(world|left2\/gps)\./.test(name)));
    expect(() => sim.remove("left")).toThrow('Nothing is called "left".');
    sim.add({ instances: { left: { of: "pair" } } });
    expect(sim.signal("left/inner/pivot.angle")).toBe(0);
  });
});
