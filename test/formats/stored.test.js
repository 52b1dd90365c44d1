import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DraftFolder } from "../../cli/edit/draft-folder";
import { readImport } from "../../editor/transfer/archive";
import { fromFragment } from "../../editor/transfer/share-link";
import { Simulation } from "../../runtime/index";
import { savedTypes } from "../../runtime/simulation/saved-world/devices";
import { ChipRuntime } from "../../runtime/standalone/index";
import { fakePhysics } from "../support/game-physics";
import { portableOf } from "../support/save-files";
import { resumeSimulation } from "../support/saves";
import { shopGame } from "../support/shop-api";
import { DEG, expectNear, logOf, simulate, vectorOf } from "../support/simulation";

// The files in stored/ are never rewritten, because they represent files that users have saved.
// The editor's storage needs a browser, and is opened in ../browser/drafts.soak.test.js and preferences.soak.test.js.
const stored = (name) => readFileSync(`test/formats/stored/version-1.${name}`);

/** Opens a scene in the stored folder `version-1.FOLDER`. */
function openStored(folder, scene) {
  const files = (path) => String(stored(`${folder}/${path}`));
  return simulate(files(scene), { files });
}

/** Replays a stored recording to its end, and checks that every tick was replayed with no fault. */
async function replayStored(name) {
  const text = readFileSync(`test/formats/stored/${name}`, "utf8");
  const sim = await Simulation.replay(text);
  onTestFinished(() => sim.dispose());
  sim.step(sim.length - sim.ticks);
  const { ticks, chips, warnings } = sim.report();
  expect(ticks).toBe(JSON.parse(text).ticks);
  expect(Object.values(chips).map(({ status }) => status)).toEqual(["running"]);
  // A later release need not reach the recorded hash, so the warning about a different hash is allowed.
  expect(warnings.filter((warning) => !/\bhash\b/.test(warning))).toEqual([]);
  return sim;
}

test("a scene of version 1 opens with nearly every key, and meets its expectations", async () => {
  const sim = await openStored("scene", "everything.scene.json");
  sim.step(sim.length);
  const { expectations, chips } = sim.report();
  expect(expectations.map(({ status, message }) => message ?? status)).toEqual(Array(12).fill("passed"));
  expect(Object.values(chips).map(({ status }) => status)).toEqual(["running", "running"]);
});

test("an imported dupe drives when its driver presses W, with the gear that its chip had saved", async () => {
  const sim = await openStored("dupe.scene", "car.scene.json");
  sim.add({ parts: { driver: { type: "player", at: [0, 200, 0], inputs: { Keys: "w" } } } });
  sim.set("seat_2.Driver", "driver");
  sim.step(40);
  // Four solid spheres of 30 kg push themselves, their own rotation, the plate and the chip.
  const spin = 4 * 0.4 * 30;
  const speed = ((0.017426 * 3000 * 12 * spin) / (spin + 120 + 224)) * (40 / sim.tickRate);
  expectNear(vectorOf(sim, "rect_36x72x3_1.vel"), [speed, 0, 0], 0.05 * speed);
});

test("an imported robot follows its controller's inputs, and its mimic joint follows its leader", async () => {
  const sim = await openStored("robot.scene", "arm.scene.json");
  sim.set("controller.turn", 90);
  sim.set("controller.reach", 5);
  sim.step(100);
  // The slide is 10 units above the base and 20 along the arm, and the mimic joint's multiplier is −0.5.
  expectNear([...vectorOf(sim, "slide.pos"), sim.signal("follow.angle")], [0, 20 + 5, 10, -45], 0.05);
  expect(sim.report().warnings).toEqual([]);
});

test("a scene that `tune --write` has tuned meets its step response and its margins", async () => {
  const sim = await openStored("tuned.scene", "hover.scene.json");
  sim.step(sim.length);
  const { expectations, chips } = sim.report();
  expect(expectations.map(({ status, message }) => message ?? status)).toEqual(["passed", "passed"]);
  expect(chips.pilot.params.Kp).toMatchObject({ value: 35.57, min: 1, max: 200, unit: "1/s²" });
});

test("the regulators that `lqr --chip --write` wrote in both languages hold 10 kg after a push", async () => {
  const sim = await openStored("regulators.scene", "lifts.scene.json");
  sim.step(sim.length);
  for (const rail of ["firstRail", "secondRail"]) {
    expectNear(sim.signal(`${rail}.length`), 0, 0.01);
    expectNear(sim.signal(`${rail}.Force`), 10 * 600, 1);
  }
});

test("a script takes the design that `lqr --json` printed, and lifts 10 kg to a new height", async () => {
  const source = `const design = ${stored("lqr.json")}, rail = joint("rail"), feedback = stateFeedback(design);
    const filter = kalmanFilter("rail", design, { measured: [design.states[0]], q: [0, 1], r: [0.01] });
    let inputs = design.u0;
    onTick(() => {
      inputs = feedback.update(filter.update([rail.length()], inputs), [20, 0]);
      rail.drive(0, 0, inputs[0]);
    });`;
  const sim = await simulate({
    world: { tickrate: 50 },
    bodies: { load: { box: [10, 10, 10], pos: [0, 0, 100], mass: 10 } },
    joints: { rail: { type: "linearServo", a: "load", stiffness: 0 } },
    chips: { chip: { source } },
  });
  sim.step(100);
  expectNear(sim.signal("load.pos.z"), 120, 0.01);
});

test("a recording of version 1 opens whole, and its body flies under every kind of input", async () => {
  const sim = await replayStored("version-1.recording.json");
  // On 10 kg: two pushes of 10·2 and four of 20·2 along x, and two of 5 along y.
  expectNear(vectorOf(sim, "base.vel"), [20, 1, 0], 1e-4);
  expect(sim.bodies().map(({ name }) => name)).toEqual(["base", "late"]);
});

test("a recording of version 1 replays an E2 chip with its include, its chat and a reload", async () => {
  const sim = await replayStored("version-1.e2.recording.json");
  // "add 3", and then "add 4" to code that counts ten times as much.
  expect([sim.signal("till.Total"), sim.signal("till.Last")]).toEqual([43, "add 4 cafés"]);
});

// In both recordings, the host function `next()` counts its calls, including calls from trial runs. The script prints
// the count at its top level and in each tick. The chip was loaded, stepped once, reloaded and stepped again.
test.each([
  // The reload's top level got 3, and its trial run got 4.
  ["version-1", ["1", "2", "3", "5"]],
  // The dry run of the top level got 3, the trial run got 4, and the real top level got 5.
  ["version-2", ["1", "2", "5", "6"]],
])("a %s recording gives a reload the host function results that were recorded", async (version, log) => {
  expect(logOf(await replayStored(`${version}.reload.recording.json`))).toEqual(log);
});

test("a recording of version 3 replays a game's answers, its event and a pause, without the game", async () => {
  const sim = await replayStored("version-3.recording.json");
  // The chip paid 5 in two ticks and 7 in two more. It was paused in the other two.
  expect([sim.signal("chip.Paid"), logOf(sim)]).toEqual([24, ["north"]]);
});

test("a recording of version 3 replays a game's handles, lists of records and a quota, without the game", async () => {
  const sim = await replayStored("version-3.handles.recording.json");
  // Each of three knocks read a door's angle, and then turned the door by 30°. The stock's prices were 3 and 5.
  const outputs = { "porter.Angle": 2 * 30, "porter.Height": 40, "porter.Prices": 3 + 5, "porter.Missing": 1 };
  expect(sim.signals()).toMatchObject(outputs);
  expect(sim.inspect("porter").quota.soft).toBe(123_456);
});

test("a recording of a drive in the editor replays the driver, the keys and the aim", async () => {
  const sim = await replayStored("version-1.driving.recording.json");
  // The driver held W for four ticks, W and H for three, and no key for two, and then left.
  expect(sim.signals()).toMatchObject({ "log.Seated": 9, "log.Forward": 7, "log.Honks": 3, "pod.Active": 0 });
  expectNear(sim.signal("log.Bearing"), 30, 1e-3);
  expect(sim.bodies().map(({ name }) => name)).toEqual(["car", "chair"]);
});

test("a recording of version 4 starts from its save", async () => {
  const sim = await replayStored("version-4.recording.json");
  // The save is from the end of the version 3 recording. Two ticks at a price of 7 follow, and a push of 500 on 100 kg.
  expect(sim.signal("chip.Paid")).toBe(24 + 2 * 7);
  expectNear(vectorOf(sim, "base.vel"), [0, 5, 0], 1e-4);
});

test("a save of version 1 keeps a driver with a key down, a hoverball, and a chip that has a syntax error", async () => {
  const sim = await resumeSimulation(stored("wiremod.save"));
  sim.step(10);
  expect([sim.signal("pod.Active"), sim.signal("pod.W")]).toEqual([1, 1]);
  expectNear(vectorOf(sim, "ball.pos"), [-200, 0, 60], 1);
  expect(sim.report().chips.chip.fault).toMatchObject({ kind: "syntax", line: 8 });
});

test("a save of version 1 keeps a screen's objects, a gate's cells and a gTable", async () => {
  const sim = await resumeSimulation(stored("screen.save"));
  sim.step();
  // The chip wrote the cell, the gTable and the text once, before the save.
  expect([sim.signal("chip.Cell"), sim.signal("chip.Shared")]).toEqual([5, 7]);
  expect(sim.screens()[0].items.map(({ text }) => text)).toEqual(["café"]);
});

test("a simulation's save of version 1 opens with every type of device, and meets its scene's expectations", async () => {
  const sim = await resumeSimulation(stored("simulation.save"));
  expect([sim.resumed, sim.ticks]).toEqual(["portable", 15]);
  sim.step(sim.length - sim.ticks);
  const { expectations, chips, signals } = sim.report();
  expect(expectations.map(({ status, message }) => message ?? status)).toEqual(Array(12).fill("passed"));
  expect(Object.values(chips).map(({ status }) => status)).toEqual(["running", "running", "running"]);
  // The chip "maker" was added at tick 12 of 100, and persists a body of 2 kg that it spawned.
  expect(signals).toMatchObject({ "maker.N": 88, "maker.Mass": 2, "bob.Held": "held", "grip.Held": 1 });
});

test("a save of version 1 keeps the state of Wiremod's parts, of gates and of a script's joint", async () => {
  const sim = await resumeSimulation(stored("devices.save"));
  sim.set("rigger.Length", 30);
  sim.step(sim.length - sim.ticks);
  // The scene lasts 2 s. Each body has 10 kg, and no gravity or air acts on it.
  const spin = 0.017426 * 100 * 2 * DEG;
  const numbers = {
    "meter.Out": ((50 * 2) / 10) * 2,
    "nozzle.vel.z": ((50 * 4) / 10) * 2,
    "gyro.Yaw": ((spin * 2) / 2) * 1.01,
    "motor.speed": spin,
    // The wheel's input has had a value that leaves its drive on.
    "wheel.speed": spin,
    "puck.vel.x": 5,
    "loaded.vel.z": (30 / 10) * (2 - 0.1),
    // The hydraulic was 100 units long, and retracted at 10 units/s for 0.2 s.
    "ram.Target Length": 100 - 10 * 0.2,
    "eye.Dist": 50,
    "gps.Recall Y": 400,
    "camera.CamPos.z": 300,
    "total.Out": 3 * 2,
  };
  for (const [name, value] of Object.entries(numbers)) expectNear(sim.signal(name), value, 0.01);
  expect(sim.signals()).toMatchObject({
    "finder.1_Ent": "target",
    "button.Out": 4,
    "value.2": "é",
    "latch.Data": 1,
    "latch.Out": 6,
    "rigger.Route": '[1,"a",{"vector":[1,2,3]}]',
  });
  // The script has found its winch of 50 units again, and has wound it in.
  expect(100 - sim.signal("hook.pos.z")).toBeLessThan(31);
  expect(sim.report().warnings).toEqual([]);
});

test("every type of device is in a stored save", () => {
  const saves = readdirSync("test/formats/stored").filter((name) => name.endsWith(".save"));
  const devices = saves.flatMap((name) => portableOf(readFileSync(`test/formats/stored/${name}`)).world?.devices ?? []);
  expect([...savedTypes().keys()].filter((type) => !devices.some((device) => device.type === type))).toEqual([]);
});

test("a save with visuals opens, and names their files", async () => {
  const [link, hidden] = (await resumeSimulation(stored("visuals.save"))).bodies();
  expect([link.visuals, hidden.visuals]).toMatchObject([
    [
      { type: "model", file: "meshes/shell.obj", scale: 2, up: "y", pos: [1, 2, 3], color: "#ff8800" },
      { type: "cylinder", radius: 1, height: 0.01, opacity: 0.5 },
    ],
    [],
  ]);
});

test("a save of a machine opens, and goes on to its targets", async () => {
  const sim = await resumeSimulation(stored("machine.save"));
  sim.step(200);
  // The pinion started at 700°, and its target is 800°. The rack is geared to it at 20° a unit.
  expectNear(
    ["winder.angle", "counter.Angle", "feed.length", "imu.Accel.z"].map((name) => sim.signal(name)),
    [800, 800, (800 - 700) / 20, 600],
    0.05,
  );
  // The pinion's centre of mass is stated to be 1 unit from its axle, so its origin circles that axle.
  expectNear(Math.hypot(sim.signal("pinion.pos.x") - 1, sim.signal("pinion.pos.y")), 1, 0.01);
});

// The stored files with prefabs all hold the project in version-1.prefabs.scene/.
const PREFAB_PATHS = ["rig.scene.json", "kit/arm.scene.json", "kit/aim.ts", "kit/tip.obj"];
const PREFAB_FILES = Object.fromEntries(PREFAB_PATHS.map((path) => [path, String(stored(`prefabs.scene/${path}`))]));

test.each([
  ["scene", () => simulate(PREFAB_FILES["rig.scene.json"], { files: PREFAB_FILES })],
  ["recording", () => Simulation.replay(String(stored("prefabs.recording.json")))],
  ["save", () => resumeSimulation(stored("prefabs.save"))],
])("a %s with prefabs opens, and meets its expectations", async (kind, open) => {
  const sim = await open();
  onTestFinished(() => sim.dispose());
  sim.step(sim.length - sim.ticks);
  const { expectations, chips } = sim.report();
  expect(expectations.map(({ status, message }) => message ?? status)).toEqual(Array(5).fill("passed"));
  // Before the save, and in the recording, the instance "late" was added and the instance "spare" was removed.
  expect(Object.keys(chips)).toEqual(["left/aim", "pair/inner/aim", kind === "scene" ? "spare/aim" : "late/aim"]);
  expect([sim.signal("left/aim.Target"), logOf(sim, "pair/inner/aim")[0]]).toEqual(["left/rod", "pair/inner/rod"]);
});

test("a zip file and a share link with prefabs open whole", async () => {
  const project = { entry: "rig.scene.json", files: PREFAB_FILES };
  expect(await readImport([new File([stored("prefabs.export.zip")], "a.zip")])).toEqual({ ...project, skipped: [] });
  expect(fromFragment(String(stored("prefabs.link.txt")).trim())).toEqual(project);
});

test("a ChipRuntime's save of version 1 opens with its persisted values, handles, bodies, wires and event", async () => {
  const physics = fakePhysics({ other: {}, drone: { mass: 12 } });
  const chips = await ChipRuntime.resume(stored("chips.save"), { api: shopGame().api, physics });
  chips.step();
  const report = chips.report();
  expect([chips.ticks, chips.tickRate, report.warnings]).toEqual([6, 50, []]);
  // In each tick, "chip" adds an imported 10 times an input of 2. A param adds 0.5 once.
  expect(report.signals).toMatchObject({ "chip.N": 120.5, "chip.Local": 1, "till.Echo": 120.5, "till.Count": 306 });
  expect(report.signals).toMatchObject({ "idle.N": 5, "broken.N": 2 });
  expect(report.chips.chip.log).toEqual(["south 9 north 3 6 -Infinity true 8 12"]);
  expect(report.chips.broken.fault).toMatchObject({ message: expect.stringContaining("three"), line: 3 });
  expect(chips.inspect("chip").quota.hard).toBe(1_234_567);
});

test("a ChipRuntime's save of version 1 keeps E2's shared tables, waiting messages and persisted handle", async () => {
  const { api, doors } = shopGame();
  // A script that had lost its handle would look up "south" again, and get the id "other".
  doors.set("south", { name: "other" }).set("other", { name: "other" });
  const chips = await ChipRuntime.resume(stored("sharing.save"), { api });
  chips.step();
  // In the last tick before the save, two chips of two owners sent the messages and filled the gTables.
  expect(chips.signals()).toMatchObject({
    "desk.Sum": 1 + 2 + 4,
    "desk.Signals": 1,
    "desk.Remote": "café",
    "desk.Members": 3,
    "desk.Score": 9,
    "desk.Door": "south",
  });
  expect(chips.report().warnings).toEqual([]);
});

test("an exported zip file of version 1 can be imported", async () => {
  expect(await readImport([new File([stored("export.zip")], "a.zip")])).toEqual({
    files: {
      "a.scene.json": '{ "version": 1, "chips": { "c": { "script": "c.e2" } } }\r\n',
      "c.e2": '#include "lib/é"\n',
      "lib/é.txt": "print(1) # 🚁\n",
    },
    entry: "a.scene.json",
    skipped: [],
  });
});

test("an exported zip file with a manifest imports whole, and opens the entry that it names", async () => {
  const zip = readFileSync("test/formats/stored/version-2.export.zip");
  const { files, entry } = await readImport([new File([zip], "a.zip")]);
  expect([Object.keys(files), entry]).toEqual([["a.scene.json", "b.scene.json", "plain.txt"], "b.scene.json"]);
});

test("a draft of version 2 in the state folder is found, and can be deleted", () => {
  const [drafts, project] = [new DraftFolder(), "0".repeat(64)];
  cpSync("test/formats/stored/version-2.drafts", join(process.env.XDG_STATE_HOME, "tickchip/drafts", project), {
    recursive: true,
  });
  const [record] = drafts.list(project).records;
  expect(record).toMatchObject({ path: "lib/é.ts", draft: { text: "// 🚁\r\n", base: "// saved" } });
  drafts.put({ ...record, draft: null });
  expect(drafts.list(project).records).toEqual([]);
});

test("a share link of version 1 opens", () => {
  expect(fromFragment(String(stored("link.txt")).trim())).toEqual({
    entry: "a.scene.json",
    files: { "a.scene.json": '{ "version": 1 }\r\n', "é.ts": "// 🚁" },
    recording: "{}",
  });
});
