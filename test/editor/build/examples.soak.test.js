import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { poseIn, poseOf } from "../../../editor/build/geometry/pose";
import { Simulation } from "../../../runtime/index";
import { KINDS } from "../../../runtime/scene/index";
import { build, SCENE } from "../../support/builder";
import { expectNear } from "../../support/simulation";

const EXAMPLES = readdirSync("scripts").filter((name) => !name.includes("."));

function open(name) {
  const paths = readdirSync(`scripts/${name}`, { recursive: true }).filter((path) => path.includes("."));
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`scripts/${name}/${path}`, "utf8")]));
  const editor = build(files[`${name}.scene.json`], files, true);
  editor.select(...KINDS.flatMap((kind) => Object.keys(editor.scene()[kind] ?? {})));
  return editor;
}

/** The poses of the bodies that the scene defines, at tick 0. Loading must give no warning. */
async function posesOf({ files: { value: files } }) {
  const sim = await Simulation.create(files[SCENE], { files });
  const warnings = [];
  sim.on("warning", ({ text }) => warnings.push(text));
  sim.step(0);
  const poses = new Map(sim.bodies().map((body) => [body.name, poseOf(body)]));
  sim.dispose();
  expect(warnings).toEqual([]);
  return poses;
}

const position = (pose) => pose.elements.slice(12, 15);

test.each(EXAMPLES)(
  "the whole of the example %s can be moved, flipped, duplicated and saved as a prefab",
  async (name) => {
    const transform = poseIn({ pos: [10, 20, 30], angles: [10, 50, -20] }, "pos");
    const before = await posesOf(open(name));
    const cases = [
      [(builder) => builder.move(transform), (body, pose) => [body, position(transform.clone().multiply(pose))]],
      [
        (builder) => builder.mirror(1, false),
        (body, pose) => [body, position(pose).map((each, i) => (i === 1 ? -each : each))],
      ],
      [(builder) => builder.saveAsPrefab("whole", false), (body, pose) => [`whole/${body}`, position(pose)]],
      [(builder) => builder.duplicate(), (body, pose) => [body, position(pose)]],
    ];
    for (const [change, expected] of cases) {
      const editor = open(name);
      await change(editor.builder);
      expect(editor.reports.join()).not.toContain("Nothing was changed");
      const after = await posesOf(editor);
      for (const [body, pos] of Array.from(before, (each) => expected(...each)))
        expectNear(position(after.get(body)), pos, 0.05);
    }
  },
);
