import { expect, test } from "vitest";
import { cross, dot } from "../../../engine/math/vec3";
import { parseObj } from "../../../runtime/scene/geometry";
import { IS_SOAK } from "../../support/soak";
import { binaryStl, collada, imported, meshRobot, obj, running, tetrahedron, textStl } from "./fixtures.js";

/** 1 × 2 × 3 units. */
const PART = tetrahedron(0.0254, 0.0508, 0.0762);
const CORNERS = ["0 0 0", "0 0 3", "0 2 0", "1 0 0"];

const cornersOf = (text) => text.match(/(?<=^v ).*/gm).sort();

/** Positive if the faces wind outwards. */
function volumeOf(text) {
  const { vertices, triangles } = parseObj(text, "mesh");
  return triangles.reduce((sum, [a, b, c]) => sum + dot(cross(vertices[a], vertices[b]), vertices[c]) / 6, 0);
}

async function converted(name, content, options) {
  const result = await imported(meshRobot(name, options), { files: { [name]: content, ...options?.files } });
  const { hull, visuals } = result.json.bodies.part;
  return { ...result, hull: result.files[hull], drawn: result.files[visuals?.[0].mesh], visuals };
}

test.each([
  ["binary STL", "part.STL", binaryStl(PART)],
  ["binary STL with spare bytes", "part.stl", Buffer.concat([binaryStl(PART), Buffer.alloc(7)])],
  ["text STL", "part.stl", textStl(PART)],
  ["text STL in UTF-16 and capitals", "part.stl", Buffer.from(`\ufeff${textStl(PART).toUpperCase()}`, "utf16le")],
  ["OBJ", "part.obj", obj(PART)],
  ["DAE in centimetres", "part.dae", collada(tetrahedron(2.54, 5.08, 7.62), { meter: 0.01 })],
])("a %s file becomes a hull and a visual in units", async (_, name, content) => {
  const result = await converted(name, content);
  expect([cornersOf(result.hull), cornersOf(result.drawn), result.dropped]).toEqual([CORNERS, CORNERS, []]);
  expect(volumeOf(result.drawn)).toBeCloseTo(1, 9);
  expect((await running(result)).bodies()[0].shapes[0].vertices).toHaveLength(4);
});

test("a mirroring scale is applied to the vertices, and the faces still wind outwards", async () => {
  const { drawn } = await converted("part.obj", obj(PART), { scale: "-2 1 1" });
  expect([cornersOf(drawn)[0], volumeOf(drawn)]).toEqual(["-2 0 0", expect.closeTo(2, 9)]);
});

test("a DAE file's node transforms apply from the innermost out, and its colour is kept", async () => {
  const nodes = (part) =>
    `<node><matrix>1 0 0 0.254 0 1 0 0 0 0 1 0 0 0 0 1</matrix><node><rotate>0 0 1 90</rotate><scale>2 1 1</scale>${part}</node></node>`;
  const { drawn, visuals } = await converted("part.dae", collada(PART, { nodes }));
  expect(cornersOf(drawn)).toEqual(["10 0 0", "10 0 3", "10 2 0", "8 0 0"]);
  expect(visuals[0].color).toBe("#ff0000");
});

test("a DAE file whose up axis is Y is turned upright, unless the centre of mass shows that it should not be", async () => {
  const file = collada(PART, { up: "Y_UP" });
  const [turned, kept] = [await converted("a.dae", file), await converted("a.dae", file, { center: "0.01 0.02 0.03" })];
  expect([cornersOf(turned.drawn), cornersOf(kept.drawn)]).toEqual([["0 -3 0", "0 0 0", "0 0 2", "1 0 0"], CORNERS]);
  expect([turned.report, kept.report]).toEqual([expect.stringMatching(/upright/), expect.stringMatching(/RViz/)]);
});

test("an OBJ file gives a hull for each object, and a visual for each colour", async () => {
  const text = `mtllib two.mtl\no first\nusemtl a\n${obj(PART)}o second\nusemtl b\n${obj(tetrahedron(1, 1, 1))}`;
  const files = { "two.mtl": "newmtl a\nKd 0 1 0\nnewmtl b\nKd 0 0 1\nmap_Kd b.png\n" };
  const { json, visuals, dropped } = await converted("two.obj", text, { files });
  expect([json.bodies.part.shapes.length, visuals.map(({ color }) => color)]).toEqual([2, ["#00ff00", "#0000ff"]]);
  expect(dropped).toEqual(['mesh "two.obj": Textures are not imported.']);
});

test("a flat mesh is thickened, so that it collides", async () => {
  const result = await converted("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  expect(result.report).toMatch(/flat.obj": .*thicker/);
  expect((await running(result)).signal("part.pos.z")).toBeCloseTo(0.2, 3);
});

const doubling = (part) =>
  Array.from(
    { length: 40 },
    (_, i) => `<node id="n${i}">${i < 39 ? `<instance_node url="#n${i + 1}"/>`.repeat(2) : part}</node>`,
  ).join("");

test.each([
  ["missing", "part.stl", undefined, /no such file/],
  ["cut binary", "part.stl", binaryStl(PART).subarray(0, 200), /cut short/],
  ["cut text", "part.stl", textStl(PART).slice(0, 200), /cut short/],
  ["Git LFS", "part.stl", "version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
  ["NaN", "part.stl", binaryStl(tetrahedron(1, Number.NaN, 1)), /finite/],
  ["damaged OBJ", "part.obj", "v 0 0 0\nf 1 2 3\n", /no vertex "2"/],
  ["cut DAE", "part.dae", collada(PART).slice(0, 700), /cut short/],
  ["cyclic DAE", "part.dae", collada(PART, { nodes: () => '<node id="n"><instance_node url="#n"/></node>' }), /cycle/],
  ...(IS_SOAK ? [["exponential DAE", "part.dae", collada(PART, { nodes: doubling }), /more than/]] : []),
  ["glTF", "part.glb", "glTF", /Only STL, OBJ and DAE/],
])(
  "a mesh that cannot be used (%s) is reported, and the box with the link's inertia stands in",
  async (_, name, content, cause) => {
    const { json, dropped, report } = await imported(meshRobot(name), { files: content ? { [name]: content } : {} });
    expect(dropped).toEqual([expect.stringMatching(cause)]);
    expect(dropped[0]).toContain(name);
    // A cube of 1 kg with moments of 0.01 kg·m² has sides of √0.06 m.
    expect(json.bodies.part.box).toEqual(Array(3).fill(expect.closeTo(Math.sqrt(0.06) / 0.0254, 3)));
    expect(report).toMatch(/link "part": The collision mesh is missing/);
  },
);

test.each([
  ["../meshes/part.stl", "src/arm/meshes/part.stl", false],
  ["..\\Meshes\\PART.stl", "src/arm/meshes/part.stl", false],
  ["package://arm/meshes/part.stl", "src/arm/meshes/part.stl", false],
  ["package://renamed/meshes/part.stl", "src/arm/meshes/part.stl", false],
  ["package://hand/meshes/part.stl", "src/hand/meshes/part.stl", false],
  ["$(find hand)/meshes/part.stl", "src/hand/meshes/part.stl", false],
  ["file:///home/someone/arm/meshes/part.stl", "src/arm/meshes/part.stl", true],
  ["meshes/part.stl", "part.stl", true],
])("the path %s finds %s", async (filename, path, isGuess) => {
  const { dropped, report } = await imported(meshRobot(filename), {
    path: "src/arm/urdf/arm.urdf",
    files: { [path]: binaryStl(PART) },
  });
  expect([dropped, /ends the same way/.test(report)]).toEqual([[], isGuess]);
});

test("no path makes the import ask for a file outside the folders that it was given", async () => {
  const asked = [];
  const files = (path) => void asked.push(path);
  for (const prefix of [
    "../../",
    "/etc/",
    "C:\\",
    "\\\\host\\",
    "file:///",
    "package://../../",
    "package://p/../",
    "a/../../../",
    "&#0;/",
  ])
    await imported(meshRobot(`${prefix}x.stl`), { path: "urdf/a.urdf", files, packages: { p: files } });
  expect(asked.length).toBeGreaterThan(8);
  expect(asked.filter((path) => /^\/|\.\.|[\\:\0]/.test(path))).toEqual([]);
});

test.runIf(IS_SOAK)("a mesh of too many triangles is simplified, and keeps its shape", async () => {
  const side = 460;
  const points = Array.from({ length: side * side }, (_, i) => [
    (i % side) / side,
    Math.floor(i / side) / side,
    0.1 * Math.sin(i / side / 20),
  ]);
  const corners = points.map((_, i) => i).filter((i) => i % side < side - 1 && i < side * (side - 1));
  const faces = corners.flatMap((i) => [
    [i, i + 1, i + side],
    [i + 1, i + side + 1, i + side],
  ]);
  const { drawn, dropped } = await converted("sheet.obj", obj({ points, faces }));
  const { vertices, triangles } = parseObj(drawn, "sheet", 400_000);
  expect(triangles.length).toBeGreaterThan(300_000);
  expect(vertices.reduce((most, { z }) => Math.max(most, z), 0) * 0.0254).toBeCloseTo(0.1, 3);
  expect([drawn.length < 16 << 20, dropped]).toEqual([true, [expect.stringMatching(/simplified/)]]);
});
