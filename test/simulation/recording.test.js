import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { busyScene, RELOADED } from "../support/busy-scene";
import { logOf, simulate, withScript } from "../support/simulation";

async function replayed(text) {
  const sim = await Simulation.replay(text, { name: "a.recording.json" });
  onTestFinished(() => sim.dispose());
  sim.step(sim.length);
  return sim;
}

test("a recording replays every kind of input to the same hash, and holds no image", async () => {
  const files = {
    "late.ts": 'import { k } from "./k"; onTick(() => body().applyForce(vec(k)));',
    "k.ts": "export const k = 5;",
    "unused.ts": "// Private.",
  };
  const sim = await simulate(busyScene(), { record: true, files, set: { "one.mass": 70 } });
  sim.set("two.vel", [0, 100, 0]);
  sim.step(50);
  sim.reload("first", RELOADED);
  sim.reload("second", "broken(");
  sim.add({ bodies: { ball: { sphere: 5, pos: [0, 0, 90] } }, chips: { late: { on: "ball", script: "late.ts" } } });
  sim.step(50);
  files["k.ts"] = "export const k = 50;";
  sim.reload("late");
  sim.remove("junk3");
  sim.step(50);
  sim.set("ball.pos.z", 300);
  const text = sim.recording();
  const replay = await replayed(text);
  expect([replay.hash(), replay.report().warnings]).toEqual([sim.hash(), []]);
  expect(replay.recording()).toBe(text);
  expect(text.length).toBeLessThan(8000);
  expect(text).not.toMatch(/Private|broken/);
});

test("a restore rewinds the recording too", async () => {
  const sim = await simulate(busyScene(), { record: true });
  sim.step(10);
  const saved = sim.snapshot();
  sim.set("one.pos.z", 500);
  sim.step(10);
  sim.restore(saved);
  sim.step(30);
  expect(JSON.parse(sim.recording()).inputs).toEqual([]);
  expect((await replayed(sim.recording())).hash()).toBe(sim.hash());
});

test("host functions' results are recorded, so a replay needs no host", async () => {
  let calls = 0;
  const call = () => {
    if (++calls % 3 === 0) throw new Error(`no ${calls}`);
    return [calls, 0, 0];
  };
  const source = "onTick(() => { try { body().applyForce(wind()); } catch (error) { print(error.message); } });";
  const sim = await withScript(source, {
    options: { record: true, functions: { wind: { returns: "vector", fuel: 10, call } } },
  });
  sim.step(5);
  sim.reload("chip", "wind(); throw 1;");
  sim.reload("chip", source);
  sim.step(5);
  const replay = await replayed(sim.recording());
  expect([replay.hash(), logOf(replay)]).toEqual([sim.hash(), logOf(sim)]);
});

test("a replay that diverges warns, and a damaged or newer recording is refused with the error's location", async () => {
  const sim = await withScript("", { options: { record: true } });
  sim.set("base.vel.x", 5);
  sim.step(3);
  const text = sim.recording();
  expect((await replayed(text.replace('"value":5', '"value":6'))).report().warnings).toEqual([
    expect.stringContaining(sim.hash()),
  ]);
  await expect(replayed(text.replace('"version":1', '"version":99'))).rejects.toThrow(
    /^a\.recording\.json:1:\d+: .*newer Tickchip/,
  );
  await expect(replayed(text.replace("base.vel.x", "gone.vel.x"))).rejects.toThrow(/inputs\[0\]: .*"gone"/);
});

test("without the record option there is no recording", async () => {
  const sim = await simulate({});
  expect(() => sim.recording()).toThrow(/record: true/);
});
