import { expect, test } from "vitest";
import { checkScene, diffScenes, expandScene, parseScene } from "../../runtime/scene/index";
import { createFileReader } from "../../runtime/text/index";
import { expectNear, simulate } from "../support/simulation";

const expand = (scene) => expandScene(...parseScene(JSON.stringify({ version: 1, ...scene }, null, 1), "a.scene.json"));
const check = (scene) => checkScene(expand(scene), createFileReader());

test("a ragdoll expands to a tree of bodies and joints, which keep the ragdoll's location", () => {
  const { bodies, joints } = expand({ ragdolls: { doll: { mass: 60 } } }).contents;
  expect(joints).toHaveLength(bodies.length - 1);
  expect(bodies.reduce((sum, { entry }) => sum + entry.mass, 0)).toBeCloseTo(60, 9);
  for (const { location } of [...bodies, ...joints])
    expect(location.problem("Cause.")).toMatchObject({
      file: "a.scene.json",
      line: 4,
      message: "ragdolls.doll: Cause.",
    });
});

test.each([
  [{ joints: { pin: { type: "axis", a: "doll_haed" } }, ragdolls: { doll: {} } }, /joints\.pin\.a: .*"doll_head"/],
  [{ ragdolls: { doll: { material: "flsh" } } }, /ragdolls\.doll\.material: .*"flesh"/],
  [{ parts: { jet: { type: "thruster", inputs: { Z: 1 } } } }, /parts\.jet\.inputs\.Z: There is no such input/],
  [{ chips: { pilot: { script: "a.ts" } } }, /chips\.pilot\.script: There is no file/],
  [{ timeline: [{ at: 1, push: "crate" }] }, /timeline\[0\]: "push" goes with/],
])("the check stage finds an error without a simulation (%#)", (scene, message) => {
  expect(() => check(scene)).toThrow(message);
});

test("the check stage runs no script, and does not change its input", () => {
  const expanded = expand({ bodies: { crate: { sphere: 1 } }, chips: { pilot: { source: "for (;;);" } } });
  const before = JSON.stringify(expanded);
  expect(checkScene(expanded, createFileReader()).contents.chips).toMatchObject([{ source: "for (;;);" }]);
  expect(JSON.stringify(expanded)).toBe(before);
});

const CART = {
  bodies: { cart: { sphere: 5, mass: 1 }, rock: { sphere: 1 } },
  parts: { jet: { type: "thruster", on: "cart" } },
  chips: { pilot: { source: "", params: { kp: 1 } } },
  wires: { "jet.A": "pilot.Out" },
};
const withBodies = (bodies) => ({ ...CART, bodies: { ...CART.bodies, ...bodies } });
const diff = (before, after) => diffScenes(expand(before), expand(after), () => ({ pos: [1, 2, 3] }));
const NO_CHANGE = { remove: [], set: [], judgingChanged: false, affectsSignalUses: false };

test("a change to a live key sets its signal", () => {
  expect(diff(CART, { ...withBodies({ cart: { sphere: 5, mass: 2 } }), world: { wind: [1, 0, 0] } })).toEqual({
    ...NO_CHANGE,
    set: [
      { signal: "world.wind", value: [1, 0, 0] },
      { signal: "cart.mass", value: 2 },
    ],
  });
  expect(diff(CART, { ...CART, chips: { pilot: { source: "", params: { kp: 2 } } } })).toEqual({
    ...NO_CHANGE,
    set: [{ signal: "pilot.kp", value: 2 }],
    affectsSignalUses: true,
  });
});

test("a change to another key rebuilds the body where it is, with its parts and their wires", () => {
  expect(diff(CART, withBodies({ cart: { sphere: 6 } }))).toMatchObject({
    remove: ["jet", "cart"],
    add: { bodies: { cart: { sphere: 6, pos: [1, 2, 3] } }, parts: CART.parts, wires: CART.wires },
    affectsSignalUses: true,
  });
});

test("removing a body affects the scene's signals only if the scene still names the body", () => {
  const remove = (rest) => diff({ ...CART, ...rest }, { ...withBodies({ rock: undefined }), ...rest });
  expect(remove({})).toEqual({ ...NO_CHANGE, remove: ["rock"] });
  for (const rest of [
    { expect: [{ signal: "rock.mass", min: 0 }] },
    { timeline: [{ at: 1, push: "rock", impulse: [1, 0, 0] }] },
    { chips: { pilot: { source: "", inputs: { Target: "rock" } } } },
  ])
    expect(remove(rest).affectsSignalUses).toBe(true);
});

test("a ragdoll is compared by its bodies and joints", () => {
  const doll = { ragdolls: { doll: {} } };
  const { bodies, joints } = expand(doll).contents;
  expect(diff(doll, { ragdolls: { doll: { mass: 80 } } })).toEqual(NO_CHANGE);
  expect(diff(doll, {}).remove).toEqual([...joints, ...bodies].map(({ name }) => name));
  expect(diff({}, doll)).toEqual({ restartFor: 'the joint "doll_waist" had to be built' });
});

test.each([
  [{ world: { gravity: 1 } }, { restartFor: '"world" changed' }],
  [{ materials: { gum: {} } }, { restartFor: '"materials" changed' }],
  [{ timeline: [{ at: 1, set: {} }] }, { restartFor: '"timeline" changed' }],
  [{ seconds: 3 }, { ...NO_CHANGE, judgingChanged: true, affectsSignalUses: true }],
  [{ $schema: "a.json", vary: { seconds: [1] }, world: { gravity: 600 } }, NO_CHANGE],
])("the top-level change %j gives %j", (change, result) => {
  expect(diff(CART, { ...CART, ...change })).toEqual(result);
});

const GEARBOX = {
  bodies: { motor: { sphere: 5 }, drum: { sphere: 5, pos: [20, 0, 0] } },
  parts: {
    wheel: { type: "wheel", on: "motor" },
    lamp: { type: "gps", on: "wheel" },
    dial: { type: "encoder", joint: "wheel" },
    counter: { type: "encoder", joint: "axle" },
  },
  joints: {
    axle: { type: "servo", a: "drum", frameA: {}, frameB: { at: [20, 0, 0] } },
    rail: { type: "slider", a: "motor" },
    cord: { type: "rope", a: "drum", b: "motor", length: 30 },
    teeth: { type: "gear", driver: "axle", driven: "wheel", ratio: 2 },
  },
};
const gearboxWith = (kind, name, keys) => ({
  ...GEARBOX,
  [kind]: { ...GEARBOX[kind], [name]: { ...GEARBOX[kind][name], ...keys } },
});

test("a joint's starting position and a servo's inputs are set in the running world", () => {
  const axle = gearboxWith("joints", "axle", { angle: 30, speed: 5, inputs: { Angle: 40 } });
  expect(diff(GEARBOX, axle)).toMatchObject({
    remove: [],
    set: [
      { signal: "axle.angle", value: 30 },
      { signal: "axle.speed", value: 5 },
      { signal: "axle.Angle", value: 40 },
    ],
  });
  expect(diff(GEARBOX, gearboxWith("joints", "rail", { length: 3 })).set).toEqual([
    { signal: "rail.length", value: 3 },
  ]);
});

test.each([
  ["joints", "cord", { length: 40 }, "cord"],
  ["joints", "axle", { frameB: { at: [21, 0, 0] } }, "axle"],
  ["bodies", "drum", { pos: [21, 0, 0] }, "axle"],
])("a change to the %s entry %s, %j, needs a restart", (kind, name, keys, joint) => {
  expect(diff(GEARBOX, gearboxWith(kind, name, keys))).toEqual({ restartFor: `the joint "${joint}" had to be built` });
});

test.each([
  ["a gear", gearboxWith("joints", "teeth", { ratio: 3 }), ["teeth"]],
  ["a wheel", gearboxWith("parts", "wheel", { radius: 9 }), ["teeth", "dial", "lamp", "wheel"]],
  [
    "a joint with its gear and encoder",
    {
      ...GEARBOX,
      parts: { ...GEARBOX.parts, counter: undefined },
      joints: { ...GEARBOX.joints, axle: undefined, teeth: undefined },
    },
    ["teeth", "counter", "axle"],
  ],
])("rebuilding or removing %s leaves the signals of the new scene", async (_, scene, removed) => {
  const { remove, add = {} } = diff(GEARBOX, scene);
  expect(remove).toEqual(removed);
  const [edited, fresh] = [await simulate(GEARBOX), await simulate(JSON.parse(JSON.stringify(scene)))];
  for (const name of remove) edited.remove(name);
  edited.add(add);
  expect(Object.keys(edited.signals()).sort()).toEqual(Object.keys(fresh.signals()).sort());
});

const CARTS = {
  prefabs: { cart: CART },
  instances: { one: { of: "cart" }, two: { of: "cart", pos: [0, 50, 0], angles: [0, 90, 0] } },
};

test("a change to a prefab reaches every instance, by full names and in world coordinates", () => {
  const prefabs = { cart: withBodies({ cart: { sphere: 5, mass: 2 }, crate: { sphere: 1, pos: [10, 0, 0] } }) };
  const { set, add } = diff(CARTS, { ...CARTS, prefabs });
  expect(set.map(({ signal }) => signal)).toEqual(["one/cart.mass", "two/cart.mass"]);
  expectNear([add.bodies["one/crate"].pos, add.bodies["two/crate"].pos], [10, 0, 0, 0, 60, 0], 1e-9);
});

test("a change to an instance's `set` reaches that instance only", () => {
  const instances = { ...CARTS.instances, one: { of: "cart", set: { "pilot.kp": 4 } } };
  expect(diff(CARTS, { ...CARTS, instances }).set).toEqual([{ signal: "one/pilot.kp", value: 4 }]);
});

test("a chip that takes its orientation from its instance cannot be added alone", () => {
  const prefabs = { cart: { ...CART, chips: { pilot: { source: "// new" } } } };
  expect(diff(CARTS, { ...CARTS, prefabs })).toEqual({ restartFor: '"two/pilot" had to be built with its instance' });
});
