// One three-link arm, built in Tickchip and in MuJoCo from the same figures. MuJoCo computes its own inertias.
import { METRE, mujocoModel, positionActuator } from "./mujoco.js";

/** The arm lies along +X. The first joint turns about Z, and the other two about Y. */
const LINKS = [
  { length: 20, width: 4, mass: 8, axis: [0, 0, 1], stiffness: 60_000, damping: 6000 },
  { length: 16, width: 3, mass: 4, axis: [0, 1, 0], stiffness: 20_000, damping: 1500 },
  { length: 12, width: 2, mass: 1, axis: [0, 1, 0], stiffness: 2000, damping: 150 },
];

/** MuJoCo takes this many steps in each tick, which makes its own integration error negligible. */
const REFERENCE_STEPS = 32;

const wave = (amplitude, hertz, time) => (amplitude * (1 - Math.cos(2 * Math.PI * hertz * time))) / 2;

/** Each drive gives the three targets in degrees. `gain` scales the stiffness, and its square root scales the damping. */
export const ARM_DRIVES = {
  "smooth sweeps": { targets: (t) => [wave(120, 0.4, t), wave(-70, 0.5, t), wave(90, 0.6, t)] },
  "fast sweeps": { targets: (t) => [wave(120, 0.8, t), wave(-70, 1, t), wave(90, 1.2, t)] },
  "steps of 30°": { targets: (t) => [30, -30, 30].map((size, i) => (Math.floor(t + i / 3) % 2) * size) },
  "soft servos": { gain: 0.1, targets: (t) => [wave(120, 0.4, t), wave(-70, 0.5, t), wave(90, 0.6, t)] },
  "stiff servos": { gain: 1000, targets: (t) => [wave(120, 0.4, t), wave(-70, 0.5, t), wave(90, 0.6, t)] },
  "torque limits": {
    maxTorques: [60_000, 45_000, 5000],
    targets: (t) => [wave(120, 0.4, t), wave(-70, 0.5, t), wave(90, 0.6, t)],
  },
};

const servoOf = ({ gain = 1, maxTorques = [] }, i) => ({
  stiffness: LINKS[i].stiffness * gain,
  damping: LINKS[i].damping * Math.sqrt(gain),
  maxTorque: maxTorques[i],
});

export function armScene(drive, world) {
  const entries = (make) => Object.fromEntries(LINKS.map(make));
  return {
    version: 1,
    world: { airDensity: 0, ground: false, ...world },
    bodies: entries(({ length, width, mass }, i) => [`link${i}`, { box: [length, width, width], mass }]),
    joints: entries(({ length, axis }, i) => {
      const angles = [0, 0, axis[1] ? -90 : 0];
      const frameB = { at: [i ? LINKS[i - 1].length / 2 : 0, 0, 0], angles };
      const ends = { a: `link${i}`, b: i ? `link${i - 1}` : "world" };
      return [
        `joint${i}`,
        { type: "servo", ...ends, frameA: { at: [-length / 2, 0, 0], angles }, frameB, ...servoOf(drive, i) },
      ];
    }),
  };
}

export function armMjcf(drive, timestep) {
  const bodies = LINKS.reduceRight((child, { length, width, mass, axis }, i) => {
    const [x, y] = [(length * METRE) / 2, (width * METRE) / 2];
    return `<body pos="${(LINKS[i - 1]?.length ?? 0) * METRE} 0 0"><joint name="joint${i}" axis="${axis.join(" ")}"/>
      <geom type="box" pos="${x} 0 0" size="${x} ${y} ${y}" mass="${mass}" contype="0" conaffinity="0"/>${child}</body>`;
  }, "");
  const actuators = LINKS.map((_, i) => positionActuator(`joint${i}`, servoOf(drive, i)));
  return `<mujoco><option timestep="${timestep}" gravity="0 0 ${-600 * METRE}" integrator="implicit"/>
    <worldbody>${bodies}</worldbody><actuator>${actuators.join("")}</actuator></mujoco>`;
}

/**
 * Gives both arms the same targets in each tick for 5 s, and returns the largest difference of any joint, in degrees.
 * `sim` runs `armScene(drive)`.
 */
export async function largestArmDifference(sim, drive, steps = REFERENCE_STEPS) {
  const reference = await mujocoModel(armMjcf(drive, 1 / sim.tickRate / steps), steps);
  let largest = 0;
  while (sim.ticks < 5 * sim.tickRate) {
    const targets = drive.targets(sim.ticks / sim.tickRate);
    for (const [i, target] of targets.entries()) sim.set(`joint${i}.Angle`, target);
    sim.step();
    reference.step(targets);
    for (const [i, radians] of reference.data.qpos.entries())
      largest = Math.max(largest, Math.abs(sim.signal(`joint${i}.angle`) - (radians * 180) / Math.PI));
  }
  reference.dispose();
  return largest;
}
