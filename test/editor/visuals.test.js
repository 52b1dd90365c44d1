import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { dependenciesOf } from "../../editor/project/dependencies";
import { projectOfSave } from "../../editor/transfer/saved-project";
import { BodyMeshes } from "../../editor/view/body-mesh";
import { framingOf } from "../../editor/view/camera";
import { createService } from "../../editor/worker/service";
import { VisualMeshes } from "../../editor/worker/visual-meshes";
import { build } from "../support/builder";
import { expectNear } from "../support/simulation";

const triangle = (height) => `v 0 0 0\nv 1 0 0\nv 0 ${height} 0\nf 1 2 3\n`;
const SHELL = { mesh: { file: "shell.obj", scale: 10, up: "y" }, at: [0, 5, 0] };
const sceneOf = (bodies) => JSON.stringify({ version: 1, bodies });
const FILES = { "a.scene.json": sceneOf({ link: { box: [2, 2, 2], visuals: [SHELL] } }), "shell.obj": triangle(3) };

/** The worker's service, with the page's meshes. `corner` gives the highest corner of the body's drawn bounds. */
async function open(source) {
  const [service, meshes, log] = [createService(), new BodyMeshes(), []];
  expect(await service.open(source)).not.toHaveProperty("problems");
  let body;
  const corner = (style = "moving") => {
    const update = service.advance(0, false);
    meshes.add(update);
    log.push(...update.log.map(({ text }) => text));
    body = update.world?.now.bodies[0] ?? body;
    return new Box3().setFromObject(meshes.meshFor(body.shapesId, style), true).max.toArray();
  };
  return { service, corner, log };
}

test("the view draws a scaled and turned visual, and the wireframe overlay draws the collision shape", async () => {
  const { corner } = await open({ entry: "a.scene.json", files: FILES });
  expectNear(corner(), [10, 5, 30], 1e-6);
  expectNear(corner("wire"), [1, 1, 1], 1e-6);
});

test("a missing file is one warning, and the file is drawn without a restart when it comes or changes", async () => {
  const source = (shell) => ({ entry: "a.scene.json", files: { "a.scene.json": FILES["a.scene.json"], ...shell } });
  const { service, corner, log } = await open(source());
  expectNear(corner(), [1, 1, 1], 1e-6);
  service.seek(1);
  await service.apply(source());
  corner();
  for (const height of [3, 4]) {
    expect(await service.apply(source({ "shell.obj": triangle(height) }))).toMatchObject({ tick: 1 });
    expectNear(corner(), [10, 5, 10 * height], 1e-6);
  }
  expect(log).toEqual([expect.stringContaining('There is no file "shell.obj"')]);
});

test("a recording draws the meshes in its folder, and the editor's save brings its own", async () => {
  const { service } = await open({ entry: "a.scene.json", files: FILES });
  const files = { "a.recording.json": service.recording(), "shell.obj": triangle(3) };
  expectNear((await open({ entry: "a.recording.json", files })).corner(), [10, 5, 30], 1e-6);
  const saved = projectOfSave(await service.unpackSave(service.save(), "b.save"), "b");
  expectNear((await open(saved)).corner(), [10, 5, 30], 1e-6);
});

test("faces share a normal across a shallow fold, and not across a sharp one", () => {
  const firstNormal = (rise) => {
    const roof = `v 0 0 ${rise}\nv 0 1 ${rise}\nv 1 0 0\nv -1 0 0\nf 1 3 2\nf 1 2 4\n`;
    return [...new VisualMeshes().get("a.obj", { "a.obj": roof }).normals.slice(0, 3)];
  };
  expectNear(firstNormal(0.1), [0, 0, 1], 1e-6);
  expectNear(firstNormal(1), [Math.SQRT1_2, 0, Math.SQRT1_2], 1e-6);
});

test("a share link can leave out the files that only visuals use", () => {
  const visuals = ["shell.obj", "both.obj", "gone.obj"].map((mesh) => ({ mesh }));
  const files = { "a.scene.json": sceneOf({ a: { visuals, hull: "both.obj" } }), "shell.obj": "", "both.obj": "" };
  expect(dependenciesOf("a.scene.json", files)).toMatchObject({
    used: new Set(["both.obj", "shell.obj"]),
    visualOnly: new Set(["shell.obj"]),
    missing: ["gone.obj"],
    isComplete: true,
  });
});

test("mirroring a body mirrors its visuals and their files, and keeps the path of a missing file", async () => {
  const visuals = [{ mesh: "shell.obj", at: [1, 5, 2] }, { mesh: "gone.obj" }];
  const editor = build({ bodies: { link: { sphere: 1, pos: [0, 9, 5], visuals } } }, { "shell.obj": triangle(3) });
  await editor.select("link").mirror(1, true);
  expect(editor.scene().bodies.link2.visuals).toEqual([{ mesh: "shell_mirrorY.obj", at: [1, -5, 2] }, visuals[1]]);
  expect(editor.files.value["shell_mirrorY.obj"]).toContain("v 0 -3 0");
});

test.each([3, 12, 50])("a robot of %i units, with its fixed base, fills over half of the view's height", (height) => {
  const length = height / 5;
  const link = (i) => new Box3(new Vector3(0, 0, i * length), new Vector3(length / 2, length / 2, (i + 1) * length));
  const { target, distance } = framingOf([1, 2, 3, 4].map(link), [link(0)], 1.5);
  const filled = height / (2 * distance * Math.tan(Math.PI / 9));
  expect([target.z, filled > 0.5, filled < 0.9]).toEqual([expect.closeTo(height / 2), true, true]);
});

test.each([
  ["a prop on the ground", 24, 0],
  ["a small body in mid-air", 4, 100],
])("%s keeps room to move", (_, side, height) => {
  const bounds = new Box3(new Vector3(0, 0, height), new Vector3(side, side, height + side));
  expect(framingOf([bounds], [], 1.5).distance).toBeGreaterThan(150);
});
