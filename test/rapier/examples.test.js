import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rotate } from "../../engine/math/quat";
import { Expectations } from "../../runtime/measure/expectations";
import { rapierPhysics } from "../../runtime/rapier/index";
import { parseScene } from "../../runtime/scene/parse";
import { ChipRuntime } from "../../runtime/standalone/index";
import { RAPIER, rapierScene } from "../support/game-physics";
import { blocksIn } from "../support/manual";

const AsyncFunction = (async () => {}).constructor;

const TICK_RATE = 66.566669;

const FRAMES = [
  { up: "y", scale: 1 / 0.0254 },
  { up: "z", scale: 1 / 0.0254 },
  { up: "y", scale: 1 },
  { up: "z", scale: 1 },
];

/** Runs an example's script in a Rapier copy of its scene, and checks the scene's expectations as `Simulation` does. */
async function fly(example, frame) {
  const read = (path) => readFileSync(`scripts/${example}/${path}`, "utf8");
  const [parsed, document] = parseScene(read(`${example}.scene.json`), example);
  const scene = document.value;
  const options = { gravity: scene.world?.gravity, tickRate: TICK_RATE };
  const { world, bodies, physics, turn } = rapierScene(frame, scene.bodies, options);
  const chips = await ChipRuntime.create({ tickRate: TICK_RATE, physics, files: read });
  expect(chips.add("pilot", scene.chips.pilot)).toMatchObject({ ok: true });
  const signals = { isOfUnloadedChip: () => false, read: (name) => chips.signal(name) };
  const expectations = new Expectations(parsed, document, TICK_RATE, signals);
  expectations.check(0);
  while (chips.ticks < expectations.length) {
    const due = scene.timeline.filter(({ at }) => Math.ceil(at * TICK_RATE) === chips.ticks);
    for (const { set = {}, push, torque } of due) {
      for (const [signal, value] of Object.entries(set)) chips.set(signal, value);
      if (push) bodies[push].applyTorqueImpulse(rotate(bodies[push].rotation(), turn(torque, frame.scale ** -2)), true);
    }
    chips.step();
    world.step();
    expectations.check(chips.ticks);
  }
  world.free();
  expect(chips.inspect("pilot").fault).toBeFalsy();
  const results = expectations.results(chips.ticks).map(({ status, message }) => message ?? status);
  expect(results).toEqual(scene.expect.map(() => "passed"));
}

describe.each(FRAMES)("with $up up and a scale of $scale", (frame) => {
  test.each(["hover", "attitude", "e2-hover", "e2-attitude"])("the example %s meets its scene's expectations", (name) =>
    fly(name, frame),
  );
});

test.each(blocksIn("docs/game-physics.md", "js"))(
  "an example in the manual prints its last comment (%#)",
  async (example) => {
    const printed = [];
    const names = { RAPIER, ChipRuntime, rapierPhysics, console: { log: (value) => printed.push(String(value)) } };
    await new AsyncFunction(...Object.keys(names), example.replace(/^import .*/gm, ""))(...Object.values(names));
    expect(printed).toEqual([example.trim().split("// ").at(-1)]);
  },
);
