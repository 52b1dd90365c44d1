// Imports and runs the URDF files in a folder of public robots, which are not part of the project.
//   npm run robots FOLDER                    the well-known robots below, in detail
//   npm run robots FOLDER -- --all [--every N] [--match PATTERN] [--seconds S]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { importFromDisk } from "../../../cli/commands/import";
import { SceneError } from "../../../runtime/index";
import { compareWithMujoco, holdPose, sceneOf, servosOf } from "./measurements.js";
import { seededRandom } from "./random-robot.js";

/** From bulletphysics/bullet3, RobotLocomotion/drake and Gepetto/example-robot-data. */
const WELL_KNOWN =
  /(^|\/)(cartpole|kuka_iiwa\/model|racecar|franka_panda\/panda|humanoid|Acrobot|ur5_robot|solo12)\.urdf$/;

/** The largest differences from MuJoCo that pass, and the largest drift of a joint in degrees or units. */
const TOLERANCES = { mass: 0.001, pose: 0.001, torque: 0.02 };
const MAX_DRIFT = 2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: "boolean", default: false },
    every: { type: "string", default: "1" },
    match: { type: "string", default: "" },
    seconds: { type: "string", default: "3" },
  },
});
const [folder] = positionals;
if (!folder) throw new Error("Name a folder of URDF files: npm run robots FOLDER");

const paths = readdirSync(folder, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => (values.all ? /\.urdf$/i : WELL_KNOWN).test(path) && new RegExp(values.match).test(path))
  .sort()
  .filter((_, i) => i % Number(values.every) === 0);

/** Returns the outcome's name, and a line that describes it. */
async function tryRobot(file) {
  const imported = await importFromDisk(file, {}).catch((error) => {
    if (error instanceof SceneError) return error;
    throw error;
  });
  if (imported instanceof SceneError) return ["refused", imported.problems[0].message];
  const scene = sceneOf(imported);
  const isFixed = scene.world.ground === false;
  const { drift, worst, travel, tilt, problems } = await holdPose(imported, Number(values.seconds));
  const servos = servosOf(scene);
  const facts = [
    `${isFixed ? "fixed" : "free"}, ${Object.keys(scene.bodies).length} bodies, ${servos.length} servos`,
    `joints drift ${drift.toFixed(2)}${drift > MAX_DRIFT ? ` (${worst})` : ""}`,
    ...(isFixed ? [] : [`base moves ${travel.toFixed(2)} units and ${tilt.toFixed(1)}°`]),
    ...problems,
  ];
  let outcome = drift <= MAX_DRIFT && problems.length === 0 ? "holds" : "moves";
  if (isFixed && !values.all) {
    const errors = await compareWithMujoco(readFileSync(file, "utf8"), imported, seededRandom(1), 10);
    facts.push(
      `from MuJoCo: ${Object.entries(errors)
        .map(([key, error]) => `${key} ${(100 * error).toFixed(3)}%`)
        .join(", ")}`,
    );
    if (Object.entries(errors).some(([key, error]) => !(error <= TOLERANCES[key]))) outcome = "differs";
  }
  return [outcome, facts.join("; ")];
}

const counts = { holds: 0, moves: 0, differs: 0, refused: 0, crashes: 0 };
for (const path of paths) {
  const [outcome, line] = await tryRobot(join(folder, path)).catch((error) => ["crashes", error.stack ?? error]);
  counts[outcome]++;
  if (outcome !== "holds" || !values.all) console.log(`${outcome} ${path}: ${line}`);
}
console.log(
  `${paths.length} files: ${Object.entries(counts)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(", ")}`,
);
process.exitCode = counts.crashes + counts.differs > 0 || (!values.all && counts.holds < paths.length) ? 1 : 0;
