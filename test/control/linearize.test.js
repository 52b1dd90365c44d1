import loadMujoco from "@mujoco/mujoco";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { polesOf } from "../../runtime/control/poles";
import { linearize, Simulation } from "../../runtime/index";
import { VACUUM } from "../support/mechanics";
import { armMjcf, armScene } from "../support/mujoco-arm";
import { CART_POLE, CART_POLE_MODEL, G, ROD_FREQUENCY, ROD_MOMENT, rodOnPivot } from "../support/plants";
import { DEG, DT, expectNear, expectRatio, SPACE, simulate, withScript } from "../support/simulation";

const modelOf = async (scene, options, set) => linearize(await simulate(scene, { set }), options);

test.each([500, 5000])("a pendulum at a height of %d has the poles and the B of its closed form", async (z) => {
  const [hanging, upright] = await Promise.all(
    [-1, 1].map((direction) => modelOf(rodOnPivot(direction, undefined, z), { inputs: ["pivot.Torque"] })),
  );
  expect([hanging.states, hanging.warnings]).toEqual([["pivot.angle", "pivot.speed"], []]);
  expectNear(hanging.poles, [0, ROD_FREQUENCY, 0, -ROD_FREQUENCY], 0.005 * ROD_FREQUENCY);
  expectNear(upright.poles, [ROD_FREQUENCY, 0, -ROD_FREQUENCY, 0], 0.005 * ROD_FREQUENCY);
  expectRatio(upright.B[1][0], (DT * DEG) / ROD_MOMENT, 0.005);
  expect(upright.error).toBeLessThan(0.02);
});

test("an angle of 180°, where the signal wraps, gives the same model", async () => {
  const { poles, warnings } = await modelOf(rodOnPivot(-1, { type: "axis", angle: 180 }), {
    inputs: ["rod.appliedTorque.y"],
  });
  expectNear(poles, [ROD_FREQUENCY, 0, -ROD_FREQUENCY, 0], 0.005 * ROD_FREQUENCY);
  expect(warnings).toEqual([]);
});

test.each([
  [undefined, "rail.Force"],
  [["cart.pos.x", "pole.angles.pitch", "cart.vel.x", "pole.angVelVector.y"], "cart.appliedForce.x"],
])("a cart-pole with the states %j has its closed form", async (states, input) => {
  const model = await modelOf(CART_POLE, { inputs: [input], states });
  const { pole, cart, angle } = CART_POLE_MODEL;
  expect(model.states).toEqual(states ?? ["rail.length", "pivot.angle", "rail.speed", "pivot.speed"]);
  expectNear(model.poles, [pole, 0, 0, 0, 0, 0, -pole, 0], 0.005 * pole);
  expectRatio(model.B[2][0], cart * DT, 0.005);
  expectRatio(model.B[3][0], angle * DT, 0.005);
  expect(model.warnings).toEqual([]);
});

test("an arm's poles and B are within 2% of MuJoCo's", async () => {
  const [drive, targets] = [{ gain: 0.1 }, [20, -40, 50]];
  const sim = await simulate(armScene(drive));
  for (const [i, target] of targets.entries()) sim.set(`joint${i}.Angle`, target);
  sim.step(900);
  const model = linearize(sim, { inputs: targets.map((_, i) => `joint${i}.Angle`) });
  const mujoco = await loadMujoco();
  const reference = mujoco.MjModel.from_xml_string(armMjcf(drive, DT));
  const data = new mujoco.MjData(reference);
  data.qpos.set(model.x0.slice(0, 3).map((angle) => angle / DEG));
  data.ctrl.set(targets.map((angle) => angle / DEG));
  const [A, B] = [36, 18].map((size) => new mujoco.DoubleBuffer(size));
  mujoco.mjd_transitionFD(reference, data, 1e-6, true, A, B, null, null);
  // Degrees and radians cancel, since every state and every input is an angle or its rate.
  const rowsOf = (buffer, width) => model.states.map((_, i) => [...buffer.GetView()].slice(i * width, (i + 1) * width));
  for (const [i, pole] of polesOf(new Matrix(rowsOf(A, 6)), DT).entries())
    expectNear(model.poles[i], pole, 0.02 * Math.hypot(...pole));
  for (const [i, row] of rowsOf(B, 3).entries()) expectNear(model.B[i], row, 0.02 * Math.max(...row.map(Math.abs)));
});

test("a hovering quadcopter has the entries of its closed form, and poles at zero", async () => {
  const corners = [
    [20, 20],
    [20, -20],
    [-20, 20],
    [-20, -20],
  ];
  const sim = await simulate({
    world: { ground: false },
    bodies: { frame: { box: [48, 48, 4], pos: [0, 0, 300], mass: 40 } },
    parts: Object.fromEntries(
      corners.map(([x, y], i) => [`t${i}`, { type: "thruster", on: "frame", at: [x, y, 0], force: 100 }]),
    ),
  });
  const inputs = corners.map((_, i) => `t${i}.A`);
  // The thruster's law is checked elsewhere. Here one tick of it gives the force per unit of input.
  const start = sim.snapshot();
  for (const input of inputs) sim.set(input, 1);
  sim.step();
  const thrust = ((sim.signal("frame.vel.z") / DT + G) * 40) / 4;
  sim.restore(start);
  for (const input of inputs) sim.set(input, (40 * G) / 4 / thrust);
  const { states, A, B, poles, warnings } = linearize(sim, { inputs });
  const index = (name) => states.indexOf(`frame.${name}`);
  const wanted = states.map(() => Array(16).fill(0));
  const moment = (40 * (48 ** 2 + 4 ** 2)) / 12;
  const rates = {
    "pos.x": "vel.x",
    "pos.y": "vel.y",
    "pos.z": "vel.z",
    "angles.pitch": "angVelVector.y",
    "angles.yaw": "angVelVector.z",
    "angles.roll": "angVelVector.x",
  };
  wanted[index("vel.x")][index("angles.pitch")] = (G * DT) / DEG;
  wanted[index("vel.y")][index("angles.roll")] = (-G * DT) / DEG;
  for (const [j, [x, y]] of corners.entries()) {
    wanted[index("vel.z")][12 + j] = (thrust * DT) / 40;
    wanted[index("angVelVector.x")][12 + j] = (y * thrust * DT * DEG) / moment;
    wanted[index("angVelVector.y")][12 + j] = (-x * thrust * DT * DEG) / moment;
  }
  // A step moves a body at its new velocity.
  for (const [position, rate] of Object.entries(rates))
    wanted[index(position)] = wanted[index(rate)].map((entry, k) => DT * (entry + Number(k === index(rate))));
  for (const [i, row] of wanted.entries())
    expectNear(
      [A[i].map((entry, k) => entry - Number(k === i)), B[i]],
      row,
      0.01 * Math.max(...row.map(Math.abs)) + 1e-9,
    );
  expectNear(poles, Array(24).fill(0), 0.01);
  expect(warnings).toEqual([]);
});

test("gears, loops and taut ropes each remove degrees of freedom", async () => {
  const geared = rodOnPivot(-1);
  geared.bodies.wheel = { box: [10, 10, 2], pos: [200, 0, 500], mass: 600 };
  Object.assign(geared.joints, {
    axle: { type: "axis", a: "wheel" },
    teeth: { type: "gear", driver: "pivot", driven: "axle", ratio: 0.5 },
  });
  const withGear = await modelOf(geared, { inputs: ["pivot.Torque"] });
  expect(withGear.states).toEqual(["pivot.angle", "pivot.speed"]);
  expectRatio(withGear.poles[0][1], ROD_FREQUENCY * Math.sqrt(ROD_MOMENT / (ROD_MOMENT + 10_000 * 4)), 0.005);

  // A parallelogram: two hanging rods carry a bar, which does not turn.
  const hinge = (a, b, x, z) => ({ type: "axis", a, b, at: [x, 0, z], axis: [0, 1, 0] });
  const rod = (x) => ({ box: [4, 4, 100], pos: [x, 0, 450], mass: 10 });
  const loop = await modelOf(
    {
      world: VACUUM,
      bodies: { left: rod(0), right: rod(80), bar: { box: [80, 4, 4], pos: [40, 0, 400], mass: 5 } },
      joints: {
        a: hinge("left", "world", 0, 500),
        b: hinge("bar", "left", 0, 400),
        c: hinge("right", "bar", 80, 400),
        d: hinge("right", "world", 80, 500),
      },
    },
    { inputs: ["bar.appliedForce.x"] },
  );
  expect(loop.states).toEqual(["a.angle", "a.speed"]);
  expectRatio(loop.poles[0][1], Math.sqrt((G * (2 * 10 * 50 + 5 * 100)) / (2 * ROD_MOMENT + 5 * 100 ** 2)), 0.005);

  const bob = { sphere: 2, pos: [0, 0, 400], mass: 5, fixedRotation: true };
  const onRope = await modelOf(
    { world: VACUUM, bodies: { bob }, joints: { line: { type: "rope", a: "bob", to: [0, 0, 500] } } },
    { inputs: ["bob.appliedForce.x"] },
  );
  expect(onRope.states).toEqual(["bob.pos.x", "bob.pos.y", "bob.vel.x", "bob.vel.y"]);
  for (const [, im] of onRope.poles) expectRatio(Math.abs(im), Math.sqrt(G / 100), 0.005);
});

test("a body that points straight up gets a rotation vector for its attitude", async () => {
  const bodies = { rocket: { box: [60, 8, 8], angles: [-90, 0, 0], mass: 10 } };
  const { states, A } = await modelOf({ world: SPACE, bodies }, { inputs: ["rocket.appliedTorque.y"] });
  expectRatio(A[states.indexOf("rocket.attitude.y")][states.indexOf("rocket.angVelVector.y")], DT, 0.005);
});

test.each([
  [
    rodOnPivot(-1, { type: "servo", stiffness: 0, angle: 30 }),
    { inputs: ["pivot.Torque"] },
    "no equilibrium: pivot.speed changes by",
  ],
  [
    { bodies: { box: { box: [9, 9, 9], pos: [0, 0, 4.5] } } },
    { inputs: ["box.appliedForce.x"] },
    "These bodies touch something: box.",
  ],
  [rodOnPivot(-1, { type: "servo", stiffness: 0, min: 0 }), { inputs: ["pivot.Torque"] }, "is not smooth here"],
  [rodOnPivot(-1), { inputs: ["pivot.Angle"] }, "pivot.Angle has no effect on the states here."],
  [
    CART_POLE,
    { inputs: ["rail.Force"], states: ["rail.length", "rail.speed"] },
    "also depends on motions that the states leave out",
  ],
])("a doubtful model has a warning: %#", async (scene, options, warning) => {
  expect((await modelOf(scene, options)).warnings).toContainEqual(expect.stringContaining(warning));
});

test.each([
  [{ inputs: ["rail.Forse"] }, 'has no signal "Forse". Did you mean "Force"?'],
  [{ inputs: ["rail.speed"] }, '"rail.speed" is not an input. The inputs of rail: Length, Speed, Force.'],
  [{ inputs: ["cart.appliedForce"] }, "has three parts"],
  [{ inputs: [] }, "A model needs at least one input."],
  [{ inputs: ["rail.Force"], states: ["cart.pos.z"] }, "does not change when the bodies move"],
  [
    { inputs: ["rail.Force"], states: ["rail.length", "cart.pos.x"] },
    '"cart.pos.x" cannot be a state, because it follows from',
  ],
])("%j is refused", async (options, message) => {
  await expect(modelOf(CART_POLE, options)).rejects.toThrow(message);
});

test("the chips are left out of the model, and the simulation is not disturbed", async () => {
  const source = "let n = 0; onTick(() => { print(n++); body().applyForce(vec(0, 0, -body().vel().z * 50)); });";
  const [sim, twin] = [
    await withScript(source, { base: { vel: [0, 0, 9] } }),
    await withScript(source, { base: { vel: [0, 0, 9] } }),
  ];
  const { A } = linearize(sim, { inputs: ["base.appliedForce.z"], states: ["base.pos.z", "base.vel.z"] });
  expectNear(A, [1, DT, 0, 1], 1e-4);
  for (const each of [sim, twin]) each.step(5);
  expect(sim.report()).toEqual(twin.report());
});

test("a steady force and torque last until they are set again, and survive a portable save", async () => {
  const first = await simulate({ world: SPACE, bodies: { ball: { sphere: 10, mass: 5, angles: [0, 90, 0] } } });
  first.set("ball.appliedForce.x", 50);
  first.set("ball.appliedTorque", [200, 0, 0]);
  const sim = await Simulation.resume(first.save());
  sim.step(20);
  sim.set("ball.appliedForce", [0, 0, 0]);
  sim.step(20);
  expectNear(
    [sim.signal("ball.vel.x"), sim.signal("ball.angVelVector.x")],
    [10 * 20 * DT, (200 / 200) * 40 * DT * DEG],
    1e-3,
  );
  sim.dispose();
});
