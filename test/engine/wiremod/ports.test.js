import { expect, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { viewDevices, watchBeams } from "../../../runtime/inspect/scenery";
import { blocksIn } from "../../support/manual";
import { expectNear, faultOf, SLAB, SPACE, simulate, withScript } from "../../support/simulation";

const e2 = (lines, inputs) => ({ on: "base", language: "e2", source: lines.join("\n"), inputs });
const crate = (pos) => ({ box: [20, 20, 20], pos, mass: 10 });
const scene = ({ bodies, ...rest }) => ({ world: SPACE, bodies: { base: SLAB, ...bodies }, ...rest });
const WHEEL = { type: "wireWheel", on: "base", at: [0, 40, 0], direction: [0, 1, 0] };

test("the game's port names work in wires, wirelinks and prefabs", async () => {
  const cart = {
    bodies: { hull: crate([0, 0, 0]), tyre: crate([0, 40, 0]) },
    parts: {
      wheel: { ...WHEEL, on: "hull", body: "tyre" },
      gps: { type: "wireGps", on: "hull" },
      go: { type: "wireValue", values: [1] },
    },
    wires: { "wheel.A: Go": "go.1", "gps.Store/Save Pos": "go.1" },
  };
  const chip = e2(["@inputs W:wirelink", 'W["C: SpeedMod", number] = 50'], { W: "cart/wheel" });
  const instances = { cart: { of: "cart", pos: [300, 0, 0], set: { "wheel.inputs.B: Break": 5 } } };
  const sim = await simulate(scene({ prefabs: { cart }, instances, chips: { chip } }));
  sim.step(4);
  expect(sim.signals()).toMatchObject({
    "cart/wheel.A: Go": 1,
    "cart/wheel.B: Break": 5,
    "cart/wheel.C: SpeedMod": 50,
    "cart/gps.Current Memory": 1,
  });
  expect(sim.signal("cart/tyre.angVelVector.y")).toBeGreaterThan(50);
});

test.each([
  [{ ...WHEEL, inputs: { Go: 1 } }, 'Did you mean "A: Go"?'],
  [{ ...WHEEL, inputs: { "A:Go": 1 } }, 'Did you mean "A: Go"?'],
  [{ ...WHEEL, stop: 1 }, "three different values"],
  [{ ...WHEEL, body: "bass" }, 'There is no body "bass"'],
  [{ ...WHEEL, body: "base" }, "two different bodies"],
  [{ ...WHEEL, body: "world" }, "not the world"],
  [{ ...WHEEL, box: [1, 1, 1], sphere: 2 }, 'Give either "box" or "sphere"'],
  [{ type: "wireHoverball", capsule: { radius: 5, height: 5 } }, "twice its radius"],
  [{ type: "wireTargetFinder", inputs: { "2-HoldTarget": 1 } }, 'Did you mean "1-HoldTarget"?'],
  [{ type: "wireValue", values: [[1]] }, "values"],
])("a scene with the part %j is refused with %j", async (part, message) => {
  await expect(simulate(scene({ parts: { part } }))).rejects.toThrow(message);
});

test("a wirelink writes a hydraulic's inputs, and reads the outputs of the same names", async () => {
  const chip = e2(
    [
      "@inputs Ram:wirelink",
      "@outputs Length Lower Constant Has",
      "runOnTick(1)",
      'Ram["Length", number] = 150',
      'Length = Ram["Length", number], Lower = Ram["length", number], Constant = Ram["Constant", number]',
      'Has = Ram:hasOutput("Length") + Ram:hasInput("Length")',
    ],
    { Ram: "ram" },
  );
  const joints = { ram: { type: "wireHydraulic", a: "base", to: [0, 0, 200] } };
  const sim = await simulate(scene({ joints, chips: { chip } }));
  sim.step(3);
  const length = sim.signal("ram.length");
  sim.step();
  const outputs = ["Length", "Lower", "Constant", "Has"].map((name) => sim.signal(`chip.${name}`));
  expect(outputs).toEqual([length, length, 100 * 100, 2]);
  expect([sim.signal("ram.Target Length"), length < 140]).toEqual([150, true]);
});

test("arrays, rangers and each type of constant travel between parts and E2", async () => {
  const chip = e2([
    "@inputs Trace:ranger N S:string V:vector A:angle V2:vector2 V4:vector4 Near:entity",
    "@outputs Skip:array Dist Hit:entity Sum Text:string",
    "runOnTick(1)",
    "Skip = array(Near)",
    "Dist = Trace:distance(), Hit = Trace:entity(), Text = S",
    "Sum = N + V:z() + A:yaw() + V2:y() + V4:w()",
  ]);
  chip.inputs = { Near: "near" };
  const values = [1, "hello", [0, 0, 20], { angle: [0, 300, 0] }, [0, 4000], [0, 0, 0, 50000]];
  const wires = Object.fromEntries(
    ["N", "S", "V", "A", "V2", "V4"].map((name, i) => [`chip.${name}`, `value.${i + 1}`]),
  );
  const sim = await simulate(
    scene({
      bodies: { near: crate([0, 0, 150]), far: crate([0, 0, 300]) },
      parts: {
        eye: { type: "wireRanger", on: "base" },
        finder: { type: "wireTargetFinder", on: "base", props: true, period: 0 },
        value: { type: "wireValue", values },
      },
      chips: { chip },
      wires: { ...wires, "chip.Trace": "eye.RangerData", "eye.Ignore": "chip.Skip", "finder.Ignore": "chip.Skip" },
    }),
  );
  sim.step(5);
  expect(faultOf(sim)).toBeUndefined();
  expect(sim.signals()).toMatchObject({
    "chip.Hit": "far",
    "finder.1_Ent": "far",
    "chip.Sum": 54321,
    "chip.Text": "hello",
  });
  expectNear(sim.signal("chip.Dist"), 190, 1e-3);
});

test("a mixer drives wire thrusters in the direction that they push", async () => {
  const parts = { jet: { type: "wireThruster", on: "base", direction: [0, 0, -1], force: 10 } };
  const source = `const out = output("out", 0); onTick(() => { out.value = mixer(["jet"]).mix(vec(0, 0, 685.7), vec(0, 0, 0))[0]; });`;
  const sim = await withScript(source, { parts });
  sim.step();
  expect(faultOf(sim)).toBeUndefined();
  expectNear(sim.signal("chip.out"), 1, 1e-3);
});

test("a portable save keeps what the parts remember", async () => {
  const sim = await simulate(
    scene({
      bodies: { tyre: crate([0, 40, 100]), float: crate([300, 0, 100]), far: crate([600, 0, 100]) },
      joints: { ram: { type: "wireHydraulic", a: "far", to: [600, 0, 300], inputs: { Out: 1 } } },
      parts: {
        wheel: { ...WHEEL, body: "tyre", torque: 300, friction: 0, inputs: { "A: Go": 1 } },
        ball: { type: "wireHoverball", body: "float", inputs: { ZVelocity: 0.1 } },
        own: { type: "wireHoverball", at: [-200, 0, 0], box: [4, 5, 6], startOn: false },
        jet: { type: "wireVectorThruster", on: "base", force: 1, inputs: { X: 1, Mul: 1 } },
        gps: { type: "wireGps", on: "base", inputs: { "Store/Save Pos": 1 } },
        finder: { type: "wireTargetFinder", on: "base", props: true, maxBogeys: 3, inputs: { "1-NextTarget": 1 } },
        button: { type: "wireButton", toggle: true, inputs: { Set: 1 } },
        gun: { type: "wireTurret", at: [0, 0, 900], inputs: { Fire: 1 } },
        eye: { type: "wireRanger", on: "base", direction: [1, 0, 0] },
        value: { type: "wireValue", values: [{ angle: [1, 2, 3] }, [1, 2]] },
      },
      timeline: [{ tick: 3, set: { "wheel.A: Go": 0.5, "jet.Vector": [0, 0, 1] } }],
    }),
  );
  sim.step(6);
  const resumed = await Simulation.resume(sim.save());
  expect(resumed.resumed).toBe("portable");
  const [wanted, got] = [sim, resumed].map((each) => {
    each.step(7);
    return each.signals();
  });
  resumed.dispose();
  const near = Object.entries(wanted)
    .filter(([name]) => !/\.(force|RangerData)$/.test(name))
    .map(([name, value]) => [name, typeof value === "number" ? expect.closeTo(value, 1) : value]);
  expect(got).toMatchObject(Object.fromEntries(near));
});

test("each wirelink write triggers a part once, even with an equal value", async () => {
  const lines = ["@inputs G:wirelink", 'event tick() { G["Store/Save Pos", number] = 1, G["Next", number] = 0 }'];
  const parts = { gps: { type: "wireGps", on: "base", period: 0 } };
  const sim = await simulate(scene({ parts, chips: { chip: e2(lines, { G: "gps" }) } }));
  sim.step(6);
  expect(sim.signal("gps.Current Memory")).toBe(6);
});

test("a wirelink reads constants as memory, and reaches a hoverball by its old port names", async () => {
  const lines = [
    "@inputs [V H]:wirelink",
    "@outputs Sum",
    'Sum = V[1] + V[2] + H["A: Zpos", number]',
    'H["C: SetZTarget", number] = 320',
  ];
  const parts = { ball: { type: "wireHoverball", at: [0, 0, 300] }, value: { type: "wireValue", values: [1, "a", 9] } };
  const sim = await simulate(scene({ parts, chips: { chip: e2(lines, { V: "value", H: "ball" }) } }));
  sim.step();
  expectNear([sim.signal("chip.Sum"), sim.signal("ball.ZTarget")], [309, 320], 1e-3);
});

test("the editor gets a ranger's beam in every tick, and a thruster's thrust, without changing the run", async () => {
  const parts = {
    eye: { type: "wireRanger", on: "base" },
    jet: { type: "wireThruster", on: "base", force: 100, inputs: { A: 1 } },
  };
  const [watched, plain] = [await simulate(scene({ parts })), await simulate(scene({ parts }))];
  const beams = watchBeams(watched);
  for (const sim of [watched, plain]) sim.step(7);
  expect([beams.length, watched.hash()]).toEqual([7, plain.hash()]);
  expectNear(viewDevices(watched)[1].thrust, [0, 0, -6857 / (100 * 600)], 1e-6);
});

test("the manual's cart stops before the wall", async () => {
  const sim = await simulate(blocksIn("docs/wiremod.md", "jsonc")[0]);
  sim.step(sim.length);
  const { expectations, warnings } = sim.report();
  expect([...expectations.map(({ status, message }) => message ?? status), ...warnings]).toEqual(["passed", "passed"]);
});
