import { expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { expandScene, parseScene, visualFileProblems } from "../../runtime/scene/index";
import { createFileReader } from "../../runtime/text/index";
import { expectSameWorld, resumeSimulation } from "../support/saves";
import { expectNear, simulate } from "../support/simulation";

const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const VISUALS = [
  { mesh: { file: "meshes/./shell.obj", scale: 2, up: "y" }, at: [1, 2, 3], color: "#ff8800" },
  { box: [400, 400, 0.01], angles: [0, 90, 0], opacity: 0.5 },
];

const tumbling = (visuals) => ({
  bodies: {
    top: { box: [8, 4, 2], pos: [0, 0, 6], angVelVector: [90, 50, 0], massCenter: [1, 0, 0], visuals },
    tail: { sphere: 2, pos: [8, 0, 6], visuals: visuals && [] },
  },
  joints: { seam: { type: "weld", a: "top", b: "tail" } },
  chips: { tuner: { on: "top", source: "body().setMass(9);" } },
});

test("visuals change no hash, and a run neither reads their files nor puts them in its recording", async () => {
  const asked = [];
  const files = (path) => asked.push(path) && TRIANGLE;
  const [plain, drawn] = [await simulate(tumbling()), await simulate(tumbling(VISUALS), { files, record: true })];
  for (const sim of [plain, drawn]) sim.step(30);
  expect(drawn.report().hash).toBe(plain.report().hash);
  expect([asked, JSON.parse(drawn.recording()).files]).toEqual([[], {}]);
  const replay = await Simulation.replay(drawn.recording());
  expect(replay.bodies()[0].visuals).toEqual(drawn.bodies()[0].visuals);
  replay.dispose();
});

test("a body's view places its visuals from its origin, wherever its centre of mass is", async () => {
  const [top, tail] = (await simulate(tumbling(VISUALS))).bodies();
  const [model, box] = top.visuals;
  expect(model).toMatchObject({ type: "model", file: "meshes/shell.obj", scale: 2, up: "y", pos: [1, 2, 3] });
  expect([model.color, model.opacity, tail.visuals]).toEqual(["#ff8800", 1, []]);
  expect(box).toMatchObject({ type: "box", size: [400, 400, 0.01], opacity: 0.5 });
  expectNear(box.quat, [Math.SQRT1_2, 0, 0, Math.SQRT1_2], 1e-9);
  expect((await simulate(tumbling())).bodies()[0]).not.toHaveProperty("visuals");
});

test.each([true, false])("a save keeps the visuals, with trusted: %s", async (trusted) => {
  const sim = await simulate(tumbling(VISUALS));
  sim.step(3);
  const resumed = await resumeSimulation(sim.save(), { trusted });
  expect([resumed.resumed, resumed.bodies().map(({ visuals }) => visuals.length)]).toEqual([
    trusted ? "exact" : "portable",
    [2, 0],
  ]);
  expectSameWorld(resumed, sim);
});

test("a visual's path starts from its prefab's folder, and an override's from the scene's", async () => {
  const link = {
    version: 1,
    bodies: { rod: { sphere: 1, visuals: [{ mesh: "a.obj" }, { mesh: { file: "b.obj" } }] } },
  };
  const sim = await simulate(
    {
      prefabs: { link: "kit/link.scene.json" },
      instances: { one: { of: "link" }, two: { of: "link", set: { "rod.visuals.0.mesh": "own.obj" } } },
    },
    { files: { "kit/link.scene.json": JSON.stringify(link) } },
  );
  expect(sim.bodies().map(({ visuals }) => visuals.map(({ file }) => file))).toEqual([
    ["kit/a.obj", "kit/b.obj"],
    ["own.obj", "kit/b.obj"],
  ]);
});

test.each([
  [{}, /Give exactly one shape/],
  [{ box: [1, 1, 1], sphere: 1 }, /Give exactly one shape/],
  [{ mesh: "../a.obj" }, /in the scene's folder/],
  [{ capsule: { radius: 2, height: 1 } }, /twice its radius/],
  [{ sphere: 1, opacity: 2 }, /opacity/],
])("the visual %j is refused", async (visual, message) => {
  await expect(simulate({ bodies: { a: { sphere: 1, visuals: [visual] } } })).rejects.toThrow(message);
});

test("each missing or broken file of a visual is one problem, at the line that first names it", () => {
  const names = ["good", "gone", "gone", "cut", "points", "huge"];
  const text = `{ "version": 1, "bodies": { "a": { "sphere": 1, "visuals": [
    ${names.map((name) => `{ "mesh": "${name}.obj" }`).join(",\n")}] } } }`;
  const read = createFileReader({
    "good.obj": TRIANGLE,
    "cut.obj": TRIANGLE.slice(0, -2),
    "points.obj": "v 0 0 0",
    "huge.obj": `v 1e999 0 0\n${TRIANGLE}`,
  });
  const { contents } = expandScene(...parseScene(text, "a.scene.json"), read);
  expect(visualFileProblems(contents, read).map(({ line, message }) => [line, message])).toEqual([
    [3, expect.stringContaining('There is no file "gone.obj"')],
    [5, expect.stringContaining("cut.obj:4: A face needs three vertices")],
    [6, expect.stringContaining("points.obj has no faces")],
    [7, expect.stringContaining("huge.obj has a coordinate beyond")],
  ]);
});
