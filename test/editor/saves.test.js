import { expect, test } from "vitest";
import { describeDifferences } from "../../editor/status/status";
import { projectOfSave } from "../../editor/transfer/saved-project";
import { createService } from "../../editor/worker/service";
import { shopGame } from "../support/shop-api";
import { withScript } from "../support/simulation";

const counter = (step) => `const kept = persist({ n: 0 }), Kept = output("Kept", 0), Local = output("Local", 0);
let local = 0;
onTick(() => { Kept.value = kept.n += ${step}; Local.value = ++local; });`;

const sceneWith = (bodies) => JSON.stringify({ version: 1, bodies, chips: { chip: { script: "a.ts" } } });

async function open(source) {
  const service = createService();
  expect(await service.open(source)).not.toHaveProperty("problems");
  const log = [];
  const update = (seconds = 0) => {
    const { clock, log: entries } = service.advance(seconds, false);
    log.push(...entries.map(({ text }) => text));
    return clock;
  };
  const readouts = () => service.readouts({ inspected: "chip", plotted: [], seconds: 10 });
  return {
    service,
    update,
    log,
    readouts,
    value: (port) => readouts().readings.find(({ signals }) => signals[0] === `chip.${port}`).values[0],
    playTo(tick) {
      for (let next = update().tick + 1; next <= tick; next++) service.seek(next);
      return update().tick;
    },
  };
}

/** A save at tick 10, after a live edit of the scene, and the project that it opens as. */
async function savedProject() {
  const files = { "a.scene.json": sceneWith({}), "a.ts": counter(1) };
  const { service, playTo } = await open({ entry: "a.scene.json", files });
  playTo(10);
  const scene = sceneWith({ late: { sphere: 5 } });
  await service.apply({ entry: "a.scene.json", files: { ...files, "a.scene.json": scene } });
  const save = service.save();
  return { save, scene, project: projectOfSave(await service.unpackSave(save, "b.save"), "b") };
}

test("a save opens as a project that starts at the save's tick, seeks back to it, and takes edits", async () => {
  const { scene, project } = await savedProject();
  expect(project).toMatchObject({ entry: "b.recording.json", files: { "b.scene.json": scene, "a.ts": counter(1) } });
  const { service, update, playTo, value, readouts } = await open(project);
  expect(update()).toMatchObject({ tick: 10, first: 10, last: 10 });
  playTo(15);
  expect([value("Kept"), value("Local"), readouts().plotFrom]).toEqual([15, 5, 10]);
  service.seek(0);
  expect([update().tick, value("Kept"), service.csv().split("\n")[1].split(",")[0]]).toEqual([10, 10, "10"]);
  await service.apply({ entry: "b.scene.json", files: { ...project.files, "a.ts": counter(100) } });
  playTo(12);
  expect([value("Kept"), readouts().owners]).toEqual([210, expect.arrayContaining(["late"])]);
});

test("the exact layer is loaded from a trusted save, and never from a recording, which a link may hold", async () => {
  const { save, project } = await savedProject();
  const own = await open({ ...project, trustedSave: save });
  const recording = { ...JSON.parse(project.files[project.entry]), save: Buffer.from(save).toString("base64") };
  const linked = await open({ entry: project.entry, files: { [project.entry]: JSON.stringify(recording) } });
  for (const each of [own, linked]) each.playTo(12);
  expect([own.value("Local"), linked.value("Local")]).toEqual([12, 2]);
});

test("a project leaves out a save's paths that lead out of its folder, and refuses an oversized file", () => {
  const unpacked = { scene: "{}", recording: "{}", files: { "../a.ts": "", ".git/b.ts": "", "c.sh": "", "d.ts": "" } };
  expect(Object.keys(projectOfSave(unpacked, "a").files)).toEqual(["d.ts", "a.scene.json", "a.recording.json"]);
  expect(() => projectOfSave({ ...unpacked, recording: " ".repeat(17 << 20) }, "a")).toThrow(/limit of 16 MB/);
});

test("a recording that calls a game's code plays from its answers, takes no command, and stops at its end", async () => {
  let calls = 0;
  const functions = { next: { returns: "number", fuel: 1, call: () => ++calls } };
  const source = `const Sum = output("Sum", 0), In = input("In", 0);
    onEvent("opened", ({ by }) => print(by));
    onTick(() => { Sum.value += price("pear") * next(); });`;
  const sim = await withScript(source, { options: { record: true, api: shopGame().api, functions } });
  sim.step(2);
  sim.emit("chip", "opened", { by: "blue" });
  sim.step(4);
  const entry = "a.recording.json";
  const { service, update, playTo, value, log } = await open({ entry, files: { [entry]: sim.recording() } });
  playTo(3);
  service.seek(1);
  expect(service.set("chip.In", 1, "input")).toMatch(/calls a game's functions/);
  expect([playTo(9), update(1).tick, value("Sum")]).toEqual([6, 6, 5 * (1 + 2 + 3 + 4 + 5 + 6)]);
  expect(log).toEqual([expect.stringMatching(/cannot change it/), "blue", expect.stringMatching(/the same hash/)]);
  const world = { ...(await service.open({ entry, files: { [entry]: sim.recording() } })).loaded, entry, folder: "" };
  expect(describeDifferences({ entry, world, read: () => "" })).toEqual({
    ok: true,
    text: expect.stringMatching(/read-only/),
  });
});
