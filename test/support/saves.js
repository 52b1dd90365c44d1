import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { Simulation } from "../../runtime/index";
import { internalsOf } from "../../runtime/simulation/internals";
import { simulate } from "./simulation";

/** A resumed simulation that is disposed when the test ends. */
export async function resumeSimulation(save, options) {
  const sim = await Simulation.resume(save, options);
  onTestFinished(() => sim.dispose());
  return sim;
}

/** Jolt keeps motion in single precision, and a rebuild rounds it again. */
const isClose = (a, b) => typeof b === "number" && Math.abs(a - b) <= 2e-3 + 1e-5 * Math.abs(b);

/** The paths at which two values differ by more than rounding. `keysOf` chooses the keys of two objects to compare. */
export function differences(actual, wanted, keysOf = (a, b) => Object.keys({ ...a, ...b }), path = "") {
  if (actual === wanted || isClose(actual, wanted)) return [];
  if (Object(actual) !== actual || Object(wanted) !== wanted) return [`${path}: ${actual}, not ${wanted}`];
  const [a, b] = [actual, wanted].map((each) => (each instanceof Map ? Object.fromEntries(each) : each));
  return keysOf(a, b).flatMap((key) => differences(a[key], b[key], keysOf, `${path}/${key}`));
}

/** The engine's own records, so that a field that a save drops is found even if no signal shows it. */
function contentsOf(sim) {
  const { world, runtime } = internalsOf(sim).live;
  const bodies = Array.from(world.bodies(), ({ id, name, ownSettings, status }) => {
    // A hull's corners may be reordered. The collider's other fields describe the shape's size.
    const colliders = ownSettings.shape.colliders.map((each) => ({ ...each, shape: each.shape.type }));
    return [name, { ...ownSettings, shape: { ...ownSettings.shape, colliders }, id, status }];
  });
  const devices = Array.from(world.devices, ({ setup, a, b, frameA, frameB, state, ports, broken }) => {
    const settings = Object.fromEntries(Object.keys(setup.type.settings).map((key) => [key, setup.settings[key]]));
    return [setup.name, { ...setup, settings, ends: [a?.id, b?.id], frameA, frameB, state, ports, broken }];
  });
  const signals = Object.entries(sim.signals()).filter(
    ([name]) => name !== "world.substeps" && !runtime.chips.has(name.split(".")[0]),
  );
  return { bodies: new Map(bodies), devices: new Map(devices), signals: new Map(signals) };
}

/** `ignored` matches the paths that may differ. */
export function expectSameWorld(actual, wanted, ignored) {
  const found = differences(contentsOf(actual), contentsOf(wanted));
  expect(found.filter((line) => !ignored?.test(line)).slice(0, 20)).toEqual([]);
}

/** A world with every type of device, in which the inputs have changed each device's state. */
export async function worldOfEveryDevice() {
  const files = (path) => readFileSync(`test/formats/stored/version-1.scene/${path}`, "utf8");
  const sim = await simulate(files("everything.scene.json"), { files });
  const holder = (y, weapon, key) => ({ type: "player", at: [-900, y, 0], weapon, inputs: { [key]: 1 } });
  const load = (y) => ({ box: [12, 12, 12], pos: [-850, y, 64], mass: 5, gravity: false });
  sim.add({
    bodies: {
      held: load(0),
      pulled: load(300),
      lodestone: { box: [10, 10, 10], pos: [-2000, 0, 5] },
      stuck: { sphere: 5, pos: [-2000, 0, 15], material: "metal", mass: 1 },
      pinion: {
        box: [10, 10, 2],
        pos: [-3000, 0, 50],
        mass: 5,
        inertia: [2, 3, 4, 0.1, 0.2, 0.3],
        massCenter: [1, 0, 0],
      },
      rack: { box: [40, 4, 4], pos: [-3000, 40, 50], mass: 5 },
      rotor: { box: [10, 10, 2], pos: [-4000, 0, 50], mass: 5 },
      knuckle: { box: [10, 10, 2], pos: [-4000, -100, 50], mass: 5 },
      piston: { box: [10, 10, 2], pos: [-4000, 100, 50], mass: 5 },
    },
    joints: {
      limitedSocket: { type: "advancedBallSocket", a: "knuckle" },
      wiredMotor: { type: "wireMotor", a: "rotor", inputs: { Mul: 2 } },
      wiredRam: { type: "wireHydraulic", a: "piston", to: [-4000, 100, 150], inputs: { In: 1 } },
      winder: { type: "servo", a: "pinion", angle: 700, min: -90, max: 900, inputs: { Angle: 800 } },
      feed: { type: "linearServo", a: "rack", axis: [1, 0, 0], stiffness: 10, frictionForce: 5 },
      teeth: { type: "gear", driver: "winder", driven: "feed", ratio: 20 },
    },
    parts: {
      bob: holder(0, "physgun", "Attack"),
      eve: holder(300, "gravityGun", "Attack2"),
      pilot: { type: "player", at: [-900, 900, 0], inputs: { Keys: "w t" } },
      cockpit: { type: "seat", at: [-900, 1200, 2], loose: true, inputs: { Driver: "pilot" } },
      controls: { type: "podController", on: "cockpit", inputs: { Lock: 1 } },
      view: { type: "cameraController", seat: "cockpit", inputs: { Activated: 1, Parent: "cockpit", Distance: 90 } },
      dial: { type: "screen", on: "knuckle", inputs: { Viewer: "pilot" } },
      wiredJet: { type: "wireThruster", on: "piston", force: 1, inputs: { A: 1 } },
      wiredNozzle: { type: "wireVectorThruster", on: "piston", force: 1, inputs: { Z: 1, Mul: 1 } },
      wiredBall: { type: "wireHoverball", at: [-4000, 200, 50], inputs: { ZVelocity: 1 } },
      wiredWheel: { type: "wireWheel", at: [-4000, 300, 50], inputs: { "A: Go": 1 } },
      wiredForcer: { type: "wireForcer", on: "piston" },
      wiredGun: { type: "wireTurret", on: "piston", inputs: { Fire: 1 } },
      wiredEye: { type: "wireRanger", on: "piston" },
      wiredGyro: { type: "wireGyroscope", on: "rotor" },
      wiredMeter: { type: "wireSpeedometer", on: "rotor" },
      wiredGps: { type: "wireGps", on: "piston", inputs: { "Store/Save Pos": 1 } },
      wiredFinder: { type: "wireTargetFinder", on: "piston", props: true, inputs: { "1-HoldTarget": 1 } },
      wiredButton: { type: "wireButton", toggle: true, inputs: { Set: 1 } },
      wiredValue: { type: "wireValue", values: [1, "a", [1, 2]] },
      memory: { type: "gate", action: "ram8", inputs: { Clk: 1, AddrWrite: 2, Data: 5 } },
      grip: { type: "magnet", on: "lodestone" },
      counter: { type: "encoder", joint: "winder", delay: 0.05, resolution: 0.5 },
      imu: { type: "accelerometer", on: "rack" },
      mine: { type: "explosive", at: [-5000, 0, 0], inputs: { Detonate: 1 } },
    },
    chips: { painter: { source: 'screen("dial").draw(1, { type: "box", x: 9, y: 9, width: 4, height: 2 });' } },
  });
  const inputs = ["ram.On", "hoist.Go", "flex.On", "gun.Fire", "bomb.Detonate", "key.Pressed", "tyre.Break"];
  for (const input of inputs) sim.set(input, 1);
  sim.step(12);
  return sim;
}
