// Measures an imported robot: whether it holds its pose, and how it differs from MuJoCo's reading of the same file.
import { parse } from "jsonc-parser";
import { Simulation } from "../../../runtime/index";
import { METRE, mujocoModel } from "../../support/mujoco.js";

const DEGREE = Math.PI / 180;

export const sceneOf = ({ scene, files }) => parse(files[scene]);

export const load = ({ scene, files }, options) => Simulation.create(files[scene], { files, ...options });

export const hasFinitePositions = (sim) => sim.bodies().every(({ pos }) => pos.every(Number.isFinite));

/** The scene's servos, each with the names of its signals and the sizes of its units in SI. */
export function servosOf(scene) {
  const joints = Object.entries(scene.joints ?? {});
  const gears = joints.map(([, entry]) => entry).filter(({ type }) => type === "gear");
  return joints
    .filter(([, { type }]) => /servo/i.test(type))
    .map(([name, entry]) => ({
      name,
      entry,
      isFollower: gears.some(({ driven }) => driven === name),
      ...(entry.type === "servo"
        ? {
            position: `${name}.angle`,
            target: `${name}.Angle`,
            effort: `${name}.torque`,
            unit: DEGREE,
            effortUnit: METRE ** 2,
          }
        : {
            position: `${name}.length`,
            target: `${name}.Length`,
            effort: `${name}.force`,
            unit: METRE,
            effortUnit: METRE,
          }),
    }));
}

const distance = (p, q) => Math.hypot(...p.map((value, i) => value - q[i]));

/** The angle between two orientations, in radians. */
const angleBetween = (p, q) =>
  4 *
  Math.asin(
    Math.min(
      distance(p, q),
      distance(
        p,
        q.map((value) => -value),
      ),
    ) / 2,
  );

/** Runs the robot as it was imported. Returns the largest motion of a joint, and the motion of the first body. */
export async function holdPose(imported, seconds) {
  const sim = await load(imported);
  try {
    const servos = servosOf(sceneOf(imported));
    const positions = () => servos.map(({ position }) => sim.signal(position));
    const [starts, [before]] = [positions(), sim.bodies()];
    sim.step(Math.ceil(seconds * sim.tickRate));
    const drifts = positions().map((position, i) => Math.abs(position - starts[i]));
    const drift = Math.max(0, ...drifts);
    const [after] = sim.bodies();
    const { warnings, chips } = sim.report();
    return {
      drift,
      worst: servos[drifts.indexOf(drift)]?.name,
      travel: distance(before.pos, after.pos),
      tilt: angleBetween(before.quat, after.quat) / DEGREE,
      problems: [...warnings, ...Object.values(chips).flatMap(({ fault }) => fault?.message ?? [])],
    };
  } finally {
    sim.dispose();
  }
}

/** MuJoCo needs no shapes for statics. It keeps each link as a body, and mends inertias that it would refuse. */
const forMujoco = (urdf) =>
  urdf
    .replace(
      /<\/robot>/,
      /<link\s+name="world"/.test(urdf) || !urdf.includes('link="world"') ? "$&" : '<link name="world"/>$&',
    )
    .replace(/\0|<!--.*?-->/gs, "")
    .replace(/<(visual|collision|gazebo|transmission|mujoco)\b([^>]*\/>|.*?<\/\1>)/gs, "")
    .replace(
      /<robot\b[^>]*>/,
      '$&<mujoco><compiler fusestatic="false" balanceinertia="true" boundinertia="1e-9"/></mujoco>',
    );

/** Each mimic joint's leader and multiplier, read from the text without the importer's help. */
const mimicsIn = (urdf) =>
  Array.from(
    urdf.matchAll(/<joint\s[^>]*name="([^"]*)"(?:(?!<\/joint>|<joint\s).)*<mimic\s([^>]*)>/gs),
    ([, name, text]) => {
      const attribute = (key) => new RegExp(`${key}="([^"]*)"`).exec(text)?.[1];
      return {
        name,
        leader: attribute("joint"),
        multiplier: Number(attribute("multiplier") ?? 1),
        offset: Number(attribute("offset") ?? 0),
      };
    },
  );

/**
 * Puts a robot with a fixed base in random poses, and holds each for a second. Returns the largest relative differences
 * from MuJoCo: of the total mass, of a link's position (per the robot's reach) or orientation (per radian), and of a
 * holding torque. A torque counts as at least a hundredth of the largest in any pose, and a force as at least a tenth
 * of the robot's weight. The joints' dry friction is removed, since it would share the load.
 */
export async function compareWithMujoco(urdf, imported, random, poseCount) {
  const text = forMujoco(urdf);
  const { mujoco, model, data, dispose } = await mujocoModel(text);
  const scene = sceneOf(imported);
  const servos = servosOf(scene);
  for (const { entry } of servos) for (const key of ["frictionTorque", "frictionForce"]) delete entry[key];
  const sim = await Simulation.create(scene, { files: imported.files });
  try {
    const idOf = (kind, name) => mujoco.mj_name2id(model, mujoco.mjtObj[kind].value, name);
    const mimics = mimicsIn(text);
    const leaders = servos.filter(({ isFollower }) => !isFollower);
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    const mass = sum(sim.bodies().map(({ name }) => sim.signal(`${name}.mass`)));
    const poseMujoco = () => {
      for (const { name, position, unit } of leaders)
        data.qpos[idOf("mjOBJ_JOINT", name)] = sim.signal(position) * unit;
      for (const { name, leader, multiplier, offset } of mimics)
        data.qpos[idOf("mjOBJ_JOINT", name)] = multiplier * data.qpos[idOf("mjOBJ_JOINT", leader)] + offset;
      mujoco.mj_forward(model, data);
    };
    let pose = 0;
    const torques = [];
    for (let i = 0; i < poseCount; i++) {
      for (const { entry, position, target, unit } of leaders) {
        const reach = unit === DEGREE ? 180 : 10;
        const [min, max] = [entry.min ?? -reach, entry.max ?? reach];
        const value = min + (max - min) * (0.05 + 0.9 * random());
        sim.set(position, value);
        sim.set(target, value);
      }
      poseMujoco();
      const size = Math.max(
        ...Array.from({ length: model.nbody }, (_, id) => Math.hypot(...data.xpos.slice(3 * id, 3 * id + 3))),
        0.1,
      );
      for (const { name, pos, quat } of sim.bodies()) {
        const id = idOf("mjOBJ_BODY", name);
        if (id < 0) continue;
        const offset = distance(
          pos.map((value) => value * METRE),
          data.xpos.slice(3 * id, 3 * id + 3),
        );
        pose = Math.max(pose, offset / size, angleBetween(quat, [...data.xquat.slice(4 * id, 4 * id + 4)]));
      }
      sim.step(Math.ceil(sim.tickRate));
      poseMujoco();
      const biasOf = (name) => data.qfrc_bias[idOf("mjOBJ_JOINT", name)];
      for (const { name, effort, effortUnit, unit } of leaders) {
        const followers = mimics.filter(({ leader }) => leader === name);
        const expected = biasOf(name) + sum(followers.map((each) => each.multiplier * biasOf(each.name)));
        torques.push([sim.signal(effort) * effortUnit, expected, unit === METRE]);
      }
    }
    const largest = Math.max(1e-6, ...torques.map(([, expected]) => Math.abs(expected)));
    const errorOf = ([actual, expected, isForce]) =>
      Math.abs(actual - expected) / Math.max(isForce ? (9.81 * mass) / 10 : largest / 100, Math.abs(expected));
    return {
      mass: Math.abs(mass / sum([...model.body_mass]) - 1),
      pose,
      torque: Math.max(0, ...torques.map(errorOf)),
    };
  } finally {
    sim.dispose();
    dispose();
  }
}
