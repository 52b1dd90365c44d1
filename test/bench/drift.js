// Measures the energy drift of frictionless motion, in Tickchip and in MuJoCo at the same time step.
import loadMujoco from "@mujoco/mujoco";
import { Simulation } from "../../dist/index.js";
import { conservationErrors, linkage, pendulum, randomMechanism, times, VACUUM } from "../support/mechanics.js";
import { TICK_MS, table } from "./timing.js";

const STEP = TICK_MS / 1000;
const SEEDS = Array.from({ length: 20 }, (_, i) => i + 1);

const percent = (fraction) =>
  Number.isFinite(fraction) ? `${(100 * fraction).toFixed(fraction < 0.1 ? 3 : 0)}%` : "diverges";

const spinner = (box, angVelVector) => ({
  version: 1,
  world: { ...VACUUM, gravity: 0 },
  bodies: { a: { box, mass: 10, angVelVector } },
});

/** A free box, or a chain of boxes on hinges. MuJoCo has no units of its own, so it takes the scene's. */
function modelOf({ world, bodies, joints = {} }, integrator) {
  const nested = Object.entries(bodies).reduceRight((inner, [name, { box, mass, pos = [0, 0, 0] }]) => {
    const hinge = Object.values(joints).find(({ a }) => a === name);
    const joint = hinge ? `<joint pos="${hinge.at.join(" ")}" axis="${hinge.axis.join(" ")}"/>` : "<freejoint/>";
    const geom = `<geom type="box" pos="${pos.join(" ")}" size="${times(box, 0.5).join(" ")}" mass="${mass}" contype="0" conaffinity="0"/>`;
    return `<body>${joint}${geom}${inner}</body>`;
  }, "");
  const option = `<option timestep="${STEP}" gravity="0 0 ${-(world.gravity ?? 600)}" integrator="${integrator}"><flag energy="enable" autoreset="disable"/></option>`;
  return `<mujoco>${option}<worldbody>${nested}</worldbody></mujoco>`;
}

/** The same measure as `conservationErrors`. Only RK4 gives the velocity and the position at the same instant. */
function inMujoco(mujoco, scene, seconds, integrator) {
  const model = mujoco.MjModel.from_xml_string(modelOf(scene, integrator));
  const data = new mujoco.MjData(model);
  const { angVelVector } = Object.values(scene.bodies)[0];
  if (angVelVector) data.qvel.set(times(angVelVector, Math.PI / 180), 3);
  let [before, first, worst, peak] = [0, undefined, 0, 0];
  for (let time = 0; time < seconds && Number.isFinite(worst); time += STEP) {
    mujoco.mj_step(model, data);
    mujoco.mj_forward(model, data);
    const [potential, kinetic] = data.energy;
    const energy = kinetic + (integrator === "RK4" ? potential : (potential + before) / 2);
    first ??= energy;
    [before, worst, peak] = [potential, Math.max(worst, Math.abs(energy - first)), Math.max(peak, kinetic)];
    if (worst > 1e3 * Math.abs(first) + 1e9) worst = Number.POSITIVE_INFINITY;
  }
  data.delete();
  model.delete();
  return worst / peak;
}

async function inTickchip(scene, seconds) {
  const sim = await Simulation.create(scene);
  const { gain, loss, angular } = conservationErrors(sim, scene, seconds);
  sim.dispose();
  return { energy: Math.max(gain, loss), angular: scene.world.gravity === 0 ? angular : undefined };
}

const trees = (options) =>
  SEEDS.map((seed) => randomMechanism(seed, options)).map((scene) => ({
    ...scene,
    world: { ...scene.world, spinLimit: 100_000 },
  }));

export async function drift() {
  const mujoco = await loadMujoco();
  const compared = [
    ["a plate at 1,000 deg/s", spinner([40, 40, 2], [10, 0, 1000]), 60],
    ["a rod at 3,400 deg/s", spinner([10, 10, 100], [100, 0, 3400]), 60],
    ["a brick that flips, at 2,500 deg/s", spinner([48, 24, 12], [300, 2500, 200]), 60],
    ["a pendulum", pendulum(1), 10],
    ["a double pendulum", pendulum(2), 10],
    ["a pendulum of five rods", pendulum(5), 10],
  ];
  const rows = [];
  const add = async (name, scenes, seconds, others = ["", ""]) => {
    const all = [];
    for (const scene of scenes) all.push(await inTickchip(scene, seconds));
    const worst = (key) => percent(Math.max(...all.map((each) => each[key])));
    rows.push([name, seconds, worst("energy"), all[0].angular === undefined ? "" : worst("angular"), ...others]);
  };
  for (const [name, scene, seconds] of compared)
    await add(
      name,
      [scene],
      seconds,
      ["Euler", "RK4"].map((integrator) => percent(inMujoco(mujoco, scene, seconds, integrator))),
    );
  await add(
    "a four-bar linkage",
    [
      linkage([
        [0, 0],
        [20, 30],
        [90, 60],
        [100, 0],
      ]),
    ],
    10,
  );
  await add("the worst of 20 hanging trees", trees({ isAnchored: true }), 10);
  await add("the worst of 20 hanging loops", trees({ isAnchored: true, loops: 1 }), 10);
  await add("the worst of 20 free trees", trees({ isAnchored: false }), 10);
  await add("the worst of 20 free loops", trees({ isAnchored: false, loops: 1 }), 10);
  table("The largest drift", ["", "seconds", "energy", "angular momentum", "MuJoCo, Euler", "MuJoCo, RK4"], rows);
}
