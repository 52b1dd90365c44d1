import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readImport } from "../../editor/transfer/archive";
import { mayHoldMachine } from "../../editor/transfer/machines/client";
import { filesWithReport } from "../../editor/transfer/machines/report";
import { MachineService } from "../../editor/transfer/machines/service";
import { CUT_DUPE, ROBOT_PACKAGE } from "../support/dropped-robot";
import { simulate } from "../support/simulation";

const { "rig/urdf/crane.urdf": URDF, "rig/meshes/arm.obj": MESH } = ROBOT_PACKAGE;

const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, bytesOf(text)])));
const filesOf = (files) => Object.entries(files).map(([name, content]) => new File([content], name));

/** Node cannot read a `File` synchronously, so the service gets stand-ins. `read` lists those that were read whole. */
function drop(...drops) {
  const read = [];
  const service = new MachineService(({ name, bytes }) => {
    if (name) read.push(name);
    return bytes;
  });
  const standIn = (name, bytes) => ({
    name,
    bytes,
    size: bytes.length,
    slice: (...at) => ({ bytes: bytes.slice(...at) }),
  });
  const [contents] = drops
    .map((files) => service.add(Object.entries(files).map(([name, content]) => standIn(name, bytesOf(content)))))
    .slice(-1);
  return { service, read, ...contents };
}

test.each([
  ["its folder", [ROBOT_PACKAGE]],
  ["a zip file", [{ "rig.zip": zipOf({ ...ROBOT_PACKAGE, "__MACOSX/rig/urdf/._crane.urdf": "" }) }]],
  ["loose files", [{ "crane.urdf": URDF, "ARM.OBJ": MESH }]],
  ["its file, and then a folder of another name", [{ "crane.urdf": URDF }, { "rig-main/meshes/arm.obj": MESH }]],
])("a robot is imported with its mesh from %s", async (_, drops) => {
  const { service, machines, hasProject, meshCount } = drop(...drops);
  expect([machines, hasProject, meshCount]).toEqual([[{ path: expect.any(String), kind: "robot" }], false, 1]);
  const result = await service.convert(machines[0].path, "fixed");
  const files = filesWithReport(result);
  const [base, arm] = (await simulate(files[result.scene], { files })).bodies();
  expect([base.frozen, files[arm.visuals[0].file]]).toEqual([true, expect.stringMatching(/^f /m)]);
  expect(files[result.scene]).toMatch(/\/\/ Dropped in the import:\n\/\/ - .*marquee/);
});

test("only the files that the importer asks for are read", async () => {
  const { service, read } = drop({ ...ROBOT_PACKAGE, "rig/meshes/spare.stl": "" });
  await service.convert("rig/urdf/crane.urdf");
  expect([...new Set(read)]).toEqual(["rig/urdf/crane.urdf", "rig/meshes/arm.obj"]);
});

test("dupes are told from E2 scripts by their content, and stay out of the project", async () => {
  const files = { "data/car.txt": CUT_DUPE, "data/old.txt": "[Info]\n", "data/pilot.txt": "@name Pilot" };
  for (const chosen of [files, { "data.zip": zipOf(files) }]) {
    const { machines, hasProject } = drop(chosen);
    expect([machines, hasProject]).toEqual([
      ["car", "old"].map((name) => ({ path: `data/${name}.txt`, kind: "dupe" })),
      true,
    ]);
    const project = await readImport(filesOf(chosen), ["data/car.txt", "data/old.txt"]);
    expect([Object.keys(project.files), project.skipped]).toEqual([["pilot.txt"], ["data/car.txt", "data/old.txt"]]);
  }
});

test.each([
  [{ "car.txt": CUT_DUPE }, true],
  [{ "car (1)": CUT_DUPE }, true],
  [ROBOT_PACKAGE, true],
  [{ "pilot.txt": "@name AD2F", "a.scene.json": "{}" }, false],
])("the importer's worker is started only for files that may need it: %#", async (files, isNeeded) => {
  expect(await mayHoldMachine(filesOf(files))).toBe(isNeeded);
});

test("a Xacro file is offered only if nothing else can be imported, and its refusal gives advice", async () => {
  const xacro = { "rig/a.urdf.xacro": '<robot xmlns:xacro="x"><xacro:include filename="b.xacro"/></robot>' };
  expect(drop({ ...xacro, ...ROBOT_PACKAGE }).machines.map(({ kind }) => kind)).toEqual(["robot"]);
  await expect(drop(xacro).service.convert("rig/a.urdf.xacro")).rejects.toThrow(/a\.urdf\.xacro.*xacro /s);
});

test("a cut dupe and a cut zip file are refused by name", async () => {
  await expect(drop({ "car.txt": CUT_DUPE }).service.convert("car.txt")).rejects.toThrow(/^car\.txt: .*cut/);
  expect(() => drop({ "rig.zip": zipOf(ROBOT_PACKAGE).slice(0, 300) })).toThrow(/^rig\.zip is damaged/);
});
