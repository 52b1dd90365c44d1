import { expect, test } from "vitest";
import { mirrorEntry, prefabMirror } from "../../editor/build/geometry/mirror";
import { createService } from "../../editor/worker/service";
import { Simulation } from "../../runtime/index";
import { expectNear, SPACE } from "../support/simulation";

const RATE = 50;

async function open({ parts, ...rest } = {}) {
  const scene = {
    version: 1,
    world: { ...SPACE, tickrate: RATE },
    bodies: { car: { box: [60, 40, 20], pos: [0, 0, 100], owner: "ann" } },
    parts: { chair: { type: "seat", on: "car", yaw: -90 }, pod: { type: "podController", on: "car" }, ...parts },
    ...rest,
  };
  const service = createService();
  const files = { "a.scene.json": JSON.stringify(scene) };
  expect(await service.open({ entry: "a.scene.json", files })).not.toHaveProperty("problems");
  const read = (inspected) => service.readouts({ inspected, plotted: [], seconds: 1, withHash: true });
  return {
    service,
    hash: () => read().hash,
    value: (signal) => read(signal.split(".")[0]).readings.find(({ signals }) => signals[0] === signal).values[0],
    /** Plays one tick, and returns the driver's view. */
    tick: () => service.advance(1.0001 / RATE, false).world.now.driverView,
    inputs: () => JSON.parse(service.recording()).inputs,
  };
}

const keys = (...game) => ({ game, typed: game });

test("an empty seat gets a player, whose drive replays from the recording", async () => {
  const { service, value, tick, hash } = await open({ parts: { horn: { type: "keyboard", key: "h" } } });
  expect(service.enterSeat("chair")).toEqual({ player: "editor_driver" });
  service.driveTurn([200, 30]);
  // A tap that is shorter than a tick still lasts for one.
  service.driveKeys(keys("w", "h"));
  service.driveKeys(keys());
  expect(tick()).toMatchObject({ camera: "chase", aim: [89, 30, 0] });
  expect([value("pod.W"), value("horn.Out")]).toEqual([1, 1]);
  tick();
  expect([value("pod.W"), value("horn.Out")]).toEqual([0, 0]);
  service.leaveSeat(false);
  expect(tick()).toBeUndefined();
  expect(value("pod.Active")).toBe(0);
  const replay = await Simulation.replay(service.recording());
  replay.step(replay.length);
  expect(replay.hash()).toBe(hash());
  replay.dispose();
});

test("the journal gets the mouse at most 25 times a second, and nothing while it rests", async () => {
  const { service, tick, inputs } = await open();
  service.enterSeat("chair");
  const before = inputs().length;
  for (let i = 1; i <= 2 * RATE; i++) {
    for (let j = 0; i <= RATE && j < 5; j++) service.driveTurn([0, i + j / 5]);
    tick();
  }
  expectNear(inputs().length - before, 25, 1);
  expect(tick().aim).toEqual([0, RATE + 0.8, 0]);
});

test("a rewind keeps the drive, and a disturbance in the past releases its keys", async () => {
  const { service, value, tick } = await open();
  service.enterSeat("chair");
  service.driveKeys(keys("w"));
  for (let i = 0; i < 5; i++) tick();
  service.leaveSeat(false);
  service.seek(2);
  expect(value("pod.W")).toBe(1);
  service.set("car.vel.x", 1, "input");
  tick();
  expect([value("pod.Active"), value("pod.W")]).toEqual([1, 0]);
});

test.each([
  ["a standing player leaves the seat again", {}, 0],
  ["the scene's own driver stays", { inputs: { Driver: "ann" } }, 1],
])("when the user leaves, %s", async (_, chair, active) => {
  const ann = { type: "player", at: [300, 0, 0], owner: "ann" };
  const { service, value, tick } = await open({ parts: { ann, chair: { type: "seat", on: "car", ...chair } } });
  expect(service.enterSeat("chair")).toEqual({ player: "ann" });
  service.leaveSeat(false);
  tick();
  expect(value("pod.Active")).toBe(active);
});

test("a locked seat refuses the user, and adds no player", async () => {
  const { service, tick, inputs } = await open({
    parts: { pod: { type: "podController", on: "car", inputs: { Lock: 1 } } },
  });
  tick();
  expect([service.enterSeat("chair"), inputs()]).toEqual([{ reason: "The seat chair is locked." }, []]);
});

const E2_CAMERA = `event playerEnteredVehicle(_:entity, Seat:entity) {
  holoCreate(1, vec(5, 5, 5)), holoParent(1, entity())
  cameraCreate(1, vec(10, 0, 150), ang(), 50), cameraParent(1, holoEntity(1)), cameraToggle(1, 1, Seat)
}`;
const TS_CAMERA = 'onTick(() => player("editor_driver")?.setCamera({ on: body(), pos: vec(10, 0, 50), fov: 50 }))';
const CONTROLLER = {
  type: "cameraController",
  on: "car",
  inputs: { Activated: 1, Parent: "car", Position: [10, 0, 150], FOV: 50 },
};

test.each([
  ["a camera controller", { parts: { cam: CONTROLLER } }],
  ["E2", { chips: { chip: { on: "car", language: "e2", source: E2_CAMERA } } }],
  ["TypeScript", { chips: { chip: { on: "car", source: TS_CAMERA } } }],
])("the camera that %s sets follows the vehicle", async (_, scene) => {
  const { service, tick } = await open(scene);
  service.enterSeat("chair");
  tick();
  service.set("car.pos.y", 70, "input");
  const view = tick();
  expect(view).toMatchObject({ camera: "script", fov: 50, followsAim: false });
  expectNear([...view.pos, ...view.quat], [10, 70, 150, 1, 0, 0, 0], 1e-3);
});

test("another owner's chip cannot set the driver's camera", async () => {
  const { service, tick } = await open({ chips: { chip: { on: "car", owner: "eve", source: TS_CAMERA } } });
  service.enterSeat("chair");
  expect(tick().camera).toBe("chase");
});

test("a mirrored seat faces the mirrored way", () => {
  const yawIn = (axis) => mirrorEntry("parts", { type: "seat", on: "car", yaw: -60 }, prefabMirror(axis)).yaw;
  expect([yawIn(0), yawIn(1)]).toEqual([60, -120]);
});
