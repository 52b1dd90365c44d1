import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binaryStl, meshRobot, obj, pendulum, tetrahedron } from "../import/urdf/fixtures.js";
import { project, tickchip } from "../support/cli";

const MESH = binaryStl(tetrahedron(0.1, 0.1, 0.1));

test("an import prints its report and the next commands, and its scene checks and runs", async () => {
  const folder = project({ "My Arm.urdf": pendulum('<limit effort="50" velocity="1"/>') });
  const { code, stdout } = await tickchip(folder, "import", "My Arm.urdf", "--out", "new/arm");
  const scene = join("new/arm", "My_Arm.scene.json");
  expect([code, stdout]).toEqual([0, expect.stringContaining(`tickchip run ${scene}`)]);
  expect(stdout).toMatch(/Dropped:\n {2}joint "hinge"/);
  expect(await tickchip(folder, "check", scene)).toMatchObject({ code: 0 });
  const { signals } = JSON.parse(
    (await tickchip(folder, "run", scene, "--seconds", "2", "--set", "controller.hinge=45", "--json")).stdout,
  );
  expect(signals["hinge.angle"]).toBeCloseTo(45, 0);
});

test("an import writes nothing if one of its files exists, and overwrites only with --force", async () => {
  const folder = project({ "arm.urdf": pendulum(), "out/arm.ts": "mine", "out/notes.txt": "mine" });
  const refused = await tickchip(folder, "import", "arm.urdf", "--out", "out");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/arm.ts: already exists.*--force/)]);
  expect([readdirSync(join(folder, "out")), readFileSync(join(folder, "out/arm.ts"), "utf8")]).toEqual([
    ["arm.ts", "notes.txt"],
    "mine",
  ]);
  const forced = await tickchip(folder, "import", "arm.urdf", "--out", "out", "--force", "--json");
  expect(JSON.parse(forced.stdout)).toEqual({
    scene: join("out", "arm.scene.json"),
    dropped: [],
    guessed: expect.any(Array),
  });
  expect(readdirSync(join(folder, "out"))).toEqual(["arm.scene.json", "arm.ts", "notes.txt"]);
});

test("a refused file is named with its line, and no folder is made", async () => {
  const folder = project({ "robots/cut.urdf": pendulum().slice(0, 200) });
  const { code, stderr } = await tickchip(folder, "import", "robots/cut.urdf", "--out", "out");
  expect([code, stderr, readdirSync(folder)]).toEqual([
    2,
    expect.stringMatching(/^robots\/cut.urdf:3:\d+: .*cut short/),
    ["robots"],
  ]);
});

test("meshes are read from the robot's package and from named packages, and from nowhere else", async () => {
  const folder = project({ "arm/package.xml": "<package/>", "arm/Meshes/Own.STL": MESH, "hand/other.stl": MESH });
  mkdirSync(join(folder, "arm/a/b"), { recursive: true });
  symlinkSync(join(folder, "hand/other.stl"), join(folder, "arm/linked.stl"));
  const droppedFor = async (filename, ...flags) => {
    writeFileSync(join(folder, "arm/a/b/arm.urdf"), meshRobot(filename));
    const { stdout } = await tickchip(
      folder,
      "import",
      "arm/a/b/arm.urdf",
      "--out",
      "out",
      "--force",
      "--json",
      ...flags,
    );
    return JSON.parse(stdout).dropped.join();
  };
  expect(await droppedFor("package://arm/meshes/own.stl")).toBe("");
  expect(await droppedFor("../../../hand/other.stl")).toMatch(/no such file/);
  expect(await droppedFor(join(folder, "hand/other.stl"))).toMatch(/no such file/);
  expect(await droppedFor("../../linked.stl")).toMatch(/symbolic link/);
  expect(await droppedFor("package://hand/other.stl")).toMatch(/--package hand=FOLDER/);
  expect(await droppedFor("package://hand/other.stl", "--package", "hand=hand")).toBe("");
  expect(await droppedFor("../../../hand/other.stl", "--root", ".")).toBe("");
});

test("a symbolic link in the output folder is never written through", async () => {
  const folder = project({ "arm.urdf": meshRobot("a.stl"), "a.stl": MESH, "out/keep": "", "elsewhere/keep": "" });
  symlinkSync(join(folder, "elsewhere"), join(folder, "out/meshes"));
  const { code, stderr } = await tickchip(folder, "import", "arm.urdf", "--out", "out", "--force");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/meshes: it is a symbolic link/)]);
  expect([readdirSync(join(folder, "elsewhere")), readdirSync(join(folder, "out"))]).toEqual([
    ["keep"],
    ["keep", "meshes"],
  ]);
});

test("--force does not overwrite the robot's own meshes", async () => {
  const mesh = obj(tetrahedron(1, 1, 1));
  const folder = project({ "arm.urdf": meshRobot("meshes/part.obj"), "meshes/part.obj": mesh });
  const { code, stderr } = await tickchip(folder, "import", "arm.urdf", "--out", ".", "--force");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/part.obj: the import reads this file/)]);
  expect(readFileSync(join(folder, "meshes/part.obj"), "utf8")).toBe(mesh);
});

test.each([
  ["arm.urdf", pendulum()],
  ["car.txt", "AD2F\x05\n"],
])("running %s says to import it first", async (name, content) => {
  const { code, stderr } = await tickchip(project({ [name]: content }), "run", name);
  expect([code, stderr]).toEqual([2, expect.stringContaining("tickchip import")]);
});
