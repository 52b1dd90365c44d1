// Compares the time of a tick with the first release's.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "jsonc-parser";
import { Simulation } from "../../dist/index.js";
import { car, chain } from "../support/contraptions.js";
import { assertNoFault, FLYER, fleetScene, gridPosition, named, script, versionsOf } from "./fleet.js";
import { buildRelease, RELEASE } from "./release-build.js";
import { table, timeInterleaved } from "./timing.js";

/** The target ratios of a tick's time to the release's, for free bodies and for jointed ones. */
const [FREE, JOINTED] = [1.1, 2];
const TICKS = 100;

/** Every round runs the same ticks. A short scene gets more rounds, so that each scene is timed for about as many ticks. */
const roundsFor = (ticks) => ({
  warmUp: Math.ceil(500 / ticks),
  timed: Math.max(5, Math.ceil(1500 / ticks)),
  steps: 1,
});

const drifting = (body) => ({
  world: { gravity: 0 },
  bodies: named(1000, "b", (i) => ({ ...FLYER, ...body, pos: gridPosition(i, 2000) })),
});

/** Copies of a rig's bodies and joints, side by side. The rig's sensors are omitted. */
function copiesOf(count, { world, bodies, joints }) {
  const copies = (things, change) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) =>
        Object.entries(things).map(([name, thing]) => [`${name}_${i}`, { ...thing, ...change(thing, i) }]),
      ).flat(),
    );
  const beside = ([x, y, z], i) => [x, y + 100 * i, z];
  return {
    world,
    bodies: copies(bodies, ({ pos }, i) => ({ pos: beside(pos, i) })),
    joints: copies(joints, ({ a, b, at }, i) => ({
      a: `${a}_${i}`,
      b: b === "world" ? b : `${b}_${i}`,
      at: beside(at, i),
    })),
  };
}

/** The front wheels are set at an angle, so each car drives in a circle. */
function turningCars(count) {
  const { bodies, parts } = car(200).scene;
  const wheels = Object.values(parts).filter(({ type }) => type === "wheel");
  return {
    bodies: named(count, "car", (i) => ({ ...bodies.chassis, pos: [0, 1000 * i, 30] })),
    parts: named(4 * count, "wheel", (i) => {
      const wheel = wheels[i % 4];
      return { ...wheel, on: `car${i >> 2}`, torque: 20_000, direction: [wheel.at[0] > 0 ? -0.4 : 0, 1, 0] };
    }),
  };
}

const SCENES = [
  ["1,000 spinning cubes", FREE, drifting({ box: [24, 24, 24] })],
  ["1,000 uneven, tumbling boxes", FREE, drifting({})],
  ...Object.entries({ controller: 200, ledger: 10, skimmer: 10 }).flatMap(([name, count]) =>
    ["js", "e2"].map((language) => [
      `${name}.${language} on ${count} chips, a script each`,
      FREE,
      fleetScene(count, language, versionsOf(script(name, language), language)),
    ]),
  ),
  ["100 pendulums", JOINTED, copiesOf(100, chain("axis", 1).scene)],
  ["5 chains of 20 hinged links", JOINTED, copiesOf(5, chain("axis", 20).scene)],
  ["20 cars that turn on the ground", JOINTED, turningCars(20)],
  [
    "10 falling ragdolls",
    JOINTED,
    { ragdolls: named(10, "doll", (i) => ({ pos: gridPosition(i, 60), angles: [40, 0, 20] })) },
  ],
];

/** The release's examples that have a joint or a wheel, in the release's versions. */
function jointedExamples(folder) {
  return readdirSync(folder).flatMap((name) => {
    const read = (path) =>
      existsSync(join(folder, name, path)) ? readFileSync(join(folder, name, path), "utf8") : undefined;
    const text = read(`${name}.scene.json`);
    const { joints = {}, parts = {} } = parse(text ?? "{}");
    const isJointed = Object.keys(joints).length > 0 || Object.values(parts).some(({ type }) => type === "wheel");
    return isJointed ? [[`The example "${name}"`, text, { files: read }]] : [];
  });
}

/** Without `ticks`, the scene runs for its own length. */
async function compare(Released, name, target, [scene, options], ticks) {
  const sims = { old: await Released.create(scene, options), now: await Simulation.create(scene, options) };
  const length = ticks ?? sims.now.length;
  const starts = { old: sims.old.snapshot(), now: sims.now.snapshot() };
  const { old, now } = timeInterleaved(
    { old: () => sims.old.step(length), now: () => sims.now.step(length) },
    { ...roundsFor(length), prepare: (which) => sims[which].restore(starts[which]) },
  );
  for (const sim of Object.values(sims)) {
    assertNoFault(sim);
    sim.dispose();
  }
  const perTick = (time) => (time / length).toFixed(3);
  return [name, perTick(old), perTick(now), (now / old).toFixed(2), `≤ ${target}`, now / old > target ? "missed" : ""];
}

export async function release() {
  const folder = buildRelease();
  const { Simulation: Released } = await import(pathToFileURL(join(folder, "dist/index.js")));
  const rows = [];
  for (const [name, target, scene] of SCENES)
    rows.push(await compare(Released, name, target, [{ version: 1, ...scene }], TICKS));
  for (const [name, ...createArgs] of jointedExamples(join(folder, "scripts")))
    rows.push(await compare(Released, name, JOINTED, createArgs));
  table(`A tick's time compared with ${RELEASE}`, ["", `ms at ${RELEASE}`, "ms now", "ratio", "target", ""], rows);
}
