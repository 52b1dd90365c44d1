import { expect, test } from "vitest";
import { createService } from "../../editor/worker/service";
import { expectNear } from "../support/simulation";

const RATE = 10;

const counter = (gain) =>
  `const gain = param("Gain", ${gain}), out = output("Out", 0), step = input("Step", 1);
  onTick(() => { out.value += gain * step.value; });`;

const sourceOf = ({ gain = 1, key = "w", bodies = {}, files = {} } = {}) => ({
  entry: "a.scene.json",
  files: {
    "a.ts": counter(gain),
    "a.scene.json": JSON.stringify({
      version: 1,
      world: { tickrate: RATE },
      bodies: { base: { box: [9, 9, 9], pos: [0, 0, 500], gravity: false }, ...bodies },
      parts: { button: { type: "keyboard", on: "base", key } },
      chips: { one: { script: "a.ts" } },
    }),
    ...files,
  },
});

async function open(source = sourceOf()) {
  const service = createService();
  expect(await service.open(source)).not.toHaveProperty("problems");
  const clock = () => service.advance(0, false).clock;
  const read = (inspected, plotted = []) => service.readouts({ inspected, plotted, seconds: 120, withHash: true });
  return {
    service,
    clock,
    read,
    value: (signal) => read(signal.split(".")[0]).readings.find(({ signals }) => signals[0] === signal).values[0],
    isGrabbed: () => read("editor_physgun").readings.length > 0,
    playTo(tick) {
      for (let next = clock().tick + 1; next <= tick; next++) service.seek(next);
    },
  };
}

const recordingOf = (service) => ({ entry: "a.recording.json", files: { "a.recording.json": service.recording() } });

test.each([
  ["a slider", ({ service }) => service.set("one.Gain", 2, "param")],
  ["a save", ({ service }) => service.apply(sourceOf({ gain: 2 }))],
  [
    "a save that is played for a moment",
    async ({ service, playTo }) => {
      await service.apply(sourceOf({ gain: 2 }));
      playTo(23);
    },
  ],
])(
  "after %s at a past tick, a comparison starts at that tick and has the whole old run as its ghost",
  async (_, edit) => {
    const run = await open();
    const { service, playTo, read, value } = run;
    playTo(25);
    service.set("one.Step", 3, "input");
    playTo(140);
    service.seek(21);
    await edit(run);
    expect((await service.compare(sourceOf({ gain: 2 }))).tick).toBe(21);
    playTo(140);
    expect(value("one.Out")).toBe(21 + 2 * (4 + 3 * 115));
    expect(read(undefined, ["one.Out"]).series[0].ghost[140]).toBe(25 + 3 * 115);
  },
);

test("a finished comparison is the ghost of the next, and the CSV has the ghost's columns", async () => {
  const { service, playTo } = await open();
  playTo(20);
  for (const gain of [2, 5]) {
    await service.compare(sourceOf({ gain }));
    playTo(20);
  }
  const rows = service.csv().trim().split("\n");
  const last = (name) => Number(rows.at(-1).split(",")[rows[0].split(",").indexOf(`"${name}"`)]);
  expect([last("one.Out"), last("ghost:one.Out")]).toEqual([5 * 20, 2 * 20]);
});

test("the branch id changes only when simulated ticks are discarded", async () => {
  const { service, playTo, read } = await open();
  const { branchId } = read();
  playTo(20);
  service.set("one.Step", 2, "input");
  service.seek(10);
  expect(read().branchId).toBe(branchId);
  service.set("one.Step", 3, "input");
  expect(read().branchId).not.toBe(branchId);
});

test("a disturbance in the middle of a replayed drag and key press releases both", async () => {
  const { service, playTo, value, isGrabbed, read } = await open();
  playTo(5);
  service.press(["w"], [0, 0, 0]);
  service.grab("base", [0, 0, 0]);
  playTo(15);
  service.press([], [0, 0, 0]);
  service.release();
  playTo(20);
  service.seek(10);
  expect([value("button.Pressed"), isGrabbed()]).toEqual([1, true]);
  service.set("one.Step", 2, "input");
  playTo(30);
  expect([value("button.Pressed"), isGrabbed()]).toEqual([0, false]);
  const { hash } = read();
  service.seek(0);
  service.seek(30);
  expect(read().hash).toBe(hash);
});

test("a recording that ends with a key down reaches its hash, and then releases the key", async () => {
  const sender = await open();
  sender.service.press(["w"], [0, 0, 0]);
  sender.playTo(10);
  const { service, playTo, value } = await open(recordingOf(sender.service));
  playTo(9);
  expect(value("button.Pressed")).toBe(1);
  service.seek(10);
  expect(service.advance(0, false).log.map(({ level }) => level)).toEqual(["good"]);
  expect(value("button.Pressed")).toBe(0);
});

test("a keyboard part responds to the key that it has at the current tick", async () => {
  const { service, playTo, value } = await open();
  const pressedWith = (key) => {
    service.press([key], [0, 0, 0]);
    const pressed = value("button.Pressed");
    service.press([], [0, 0, 0]);
    return pressed;
  };
  playTo(10);
  await service.apply(sourceOf({ key: "q" }));
  playTo(20);
  expect([pressedWith("w"), pressedWith("q")]).toEqual([0, 1]);
  service.seek(5);
  expect([pressedWith("q"), pressedWith("w")]).toEqual([0, 1]);
});

test.each(["apply", "compare"])("after %s, a recording's later edits do not replace the receiver's", async (how) => {
  const sender = await open();
  sender.playTo(10);
  await sender.service.apply(sourceOf({ gain: 2 }));
  sender.playTo(15);
  sender.service.set("one.Gain", 3, "param");
  sender.playTo(20);
  const { service, playTo, value } = await open(recordingOf(sender.service));
  playTo(5);
  const { tick } = await service[how](sourceOf({ gain: 7, bodies: { ball: { sphere: 1, pos: [99, 0, 9] } } }));
  playTo(30);
  expectNear([value("one.Out"), value("ball.pos.x")], [tick + 7 * (30 - tick), 99], 0.001);
});

test("a suspended simulation resumes unchanged, unless its replacement has stepped", async () => {
  const { service, playTo, clock, value, read } = await open();
  playTo(20);
  await service.compare(sourceOf({ gain: 2 }));
  service.set("one.Step", 3, "input");
  playTo(10);
  const before = [clock(), read().hash];
  await service.suspend(sourceOf());
  expect([clock().last, value("one.Step")]).toEqual([0, 1]);
  service.resume();
  expect([clock(), read().hash]).toEqual(before);
  expect([clock().hasGhost, value("one.Step")]).toEqual([true, 3]);
  await service.suspend(sourceOf());
  playTo(1);
  clock();
  expect(service.resume()).toBeUndefined();
});

test("a view update includes the loaded code only when that has changed", async () => {
  const { service, playTo } = await open();
  const code = () => service.advance(0, false).loaded?.chips[0].sources["a.ts"];
  playTo(10);
  await service.apply(sourceOf({ gain: 2 }));
  service.seek(11);
  expect([code(), code()]).toEqual([counter(2), undefined]);
  service.seek(5);
  expect(code()).toBe(counter(1));
});

test("a changed model restarts the world", async () => {
  const tetrahedron = (size) => ({
    bodies: { rock: { mesh: "rock.obj", frozen: true } },
    files: { "rock.obj": `v 0 0 0\nv ${size} 0 0\nv 0 ${size} 0\nv 0 0 ${size}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n` },
  });
  const { service, playTo } = await open(sourceOf(tetrahedron(10)));
  playTo(5);
  expect((await service.apply(sourceOf(tetrahedron(10)))).tick).toBe(5);
  expect(await service.apply(sourceOf(tetrahedron(20)))).toMatchObject({
    tick: 0,
    note: "Restarted, because rock.obj changed.",
  });
});
