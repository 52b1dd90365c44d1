// Times 20 of the example's walkers against real time, and against MuJoCo with the same machines and servo targets.
import { parse } from "jsonc-parser";
import { register } from "tsx/esm/api";
import { Simulation } from "../../dist/index.js";
import { METRE, mjcfOf, mujocoModel } from "../support/mujoco.js";
import { exampleFiles } from "./example-files.js";
import { assertNoFault, named } from "./fleet.js";
import { median, TICK_MS, table, timeInterleaved } from "./timing.js";

const COUNT = 20;
const ROUNDS = { warmUp: 5, timed: 15, steps: 20 };
const TICKS = (ROUNDS.warmUp + ROUNDS.timed) * ROUNDS.steps;
/** MuJoCo's steps per tick. With too few, its walkers do not keep their gait, as the distance walked shows. */
const MUJOCO_STEPS = [1, 4, 8, 16];

const files = exampleFiles("walker");

const SCENE = {
  version: 1,
  prefabs: { walker: "walker.scene.json" },
  instances: named(COUNT, "w", (i) => ({ of: "walker", pos: [0, 150 * i, 0] })),
};

/** MJCF for each number of steps per tick. The converter reads the engine's world, which only the source exposes. */
async function convertScene() {
  register();
  const source = await import("../../runtime/index.ts");
  const { internalsOf } = await import("../../runtime/simulation/internals.ts");
  const sim = await source.Simulation.create(SCENE, { files });
  const { world } = internalsOf(sim).live;
  const models = MUJOCO_STEPS.map((steps) => mjcfOf(world, world.tickInterval / steps));
  sim.dispose();
  return models;
}

/**
 * Runs the walkers, and returns the servos' targets in each tick. MuJoCo's position actuator has no target speed, so
 * that speed becomes the offset of the target angle that gives the same torque.
 */
function recordTargets(sim, servos) {
  const { joints } = parse(files("walker.scene.json")).prefabs.leg;
  const targetOf = (name) => {
    const { stiffness, damping } = joints[name.split("/").at(-1)];
    return sim.signal(`${name}.Angle`) + (damping / stiffness) * sim.signal(`${name}.Speed`);
  };
  return Array.from({ length: TICKS }, () => {
    sim.step();
    return servos.map(targetOf);
  });
}

export async function walkers() {
  const converted = await convertScene();
  const sim = await Simulation.create(SCENE, { files });
  const start = sim.snapshot();
  const targets = recordTargets(sim, converted[0].servos);
  sim.restore(start);

  const physicsTimes = [];
  const cases = {
    tickchip() {
      const before = sim.physicsTime;
      sim.step();
      physicsTimes.push(sim.physicsTime - before);
    },
  };
  const models = await Promise.all(converted.map(({ xml }, i) => mujocoModel(xml, MUJOCO_STEPS[i])));
  for (const [i, model] of models.entries()) {
    let tick = 0;
    cases[MUJOCO_STEPS[i]] = () => model.step(targets[tick++]);
  }
  const times = timeInterleaved(cases, ROUNDS);
  assertNoFault(sim);

  // The distance shows that the walkers did walk. The first of MuJoCo's coordinates is the first torso's x.
  const row = (name, time, distance) => [
    name,
    (time / TICK_MS).toFixed(2),
    (time / times.tickchip).toFixed(2),
    distance.toFixed(0),
  ];
  const walked = sim.signal("w0/torso.pos.x");
  table(
    `${COUNT} walkers, ${converted[0].servos.length} servos, ${TICKS} ticks`,
    ["", "÷ real time", "÷ Tickchip", "Units walked"],
    [
      row("Tickchip, with the chips", times.tickchip, walked),
      row("Tickchip's physics alone", median(physicsTimes), walked),
      ...models.map(({ data }, i) =>
        row(`MuJoCo, steps per tick: ${MUJOCO_STEPS[i]}`, times[MUJOCO_STEPS[i]], data.qpos[0] / METRE),
      ),
    ],
  );
  for (const model of models) model.dispose();
  sim.dispose();
}
