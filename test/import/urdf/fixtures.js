// Builds small URDF files and meshes. Lengths are in metres.
import { onTestFinished } from "vitest";
import { importScene } from "../../../runtime/index";
import { load, sceneOf } from "./measurements.js";

export const robot = (...parts) => `<?xml version="1.0"?>\n<robot name="test">\n${parts.join("\n")}\n</robot>\n`;

export const inertial = (mass, { xyz = "0 0 0", rpy = "0 0 0", moments = [0.01, 0.01, 0.01] } = {}) =>
  `<inertial><origin xyz="${xyz}" rpy="${rpy}"/><mass value="${mass}"/><inertia ixx="${moments[0]}" iyy="${moments[1]}" izz="${moments[2]}" ixy="0" ixz="0" iyz="0"/></inertial>`;

export const collision = (geometry, xyz = "0 0 0") =>
  `<collision><origin xyz="${xyz}"/><geometry>${geometry}</geometry></collision>`;

export const visual = (geometry, rest = "") => `<visual><geometry>${geometry}</geometry>${rest}</visual>`;

export const link = (name, ...content) => `<link name="${name}">${content.join("")}</link>`;

export const joint = (name, type, parent, child, ...content) =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>${content.join("")}</joint>`;

export const ABOUT_Y = '<axis xyz="0 1 0"/>';
export const BOX = '<box size="0.1 0.1 0.1"/>';

/** A rod of 2 kg that lies along X, with its centre of mass 0.5 m from its hinge. */
export const pendulum = (...content) =>
  robot(
    link("rod", inertial(2, { xyz: "0.5 0 0" })),
    joint("hinge", "continuous", "world", "rod", ABOUT_Y, ...content),
  );

/** The result of `importScene`, with the scene's JSON as `json` and both reports as one text. */
export async function imported(urdf, options) {
  const result = await importScene(urdf, { path: "robot.urdf", ...options });
  return { ...result, json: sceneOf(result), report: [...result.dropped, ...result.guessed].join("\n") };
}

/** A simulation that is disposed when the test ends. */
export async function running(result, options) {
  const sim = await load(result, options);
  onTestFinished(() => sim.dispose());
  return sim;
}

/** A tetrahedron whose edges along the axes have these lengths. Its faces wind outwards. */
export const tetrahedron = (x, y, z) => ({
  points: [
    [0, 0, 0],
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ],
  faces: [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 3],
  ],
});

export function binaryStl({ points, faces }, title = "solid, as some exporters start") {
  const bytes = Buffer.alloc(84 + 50 * faces.length);
  bytes.write(title);
  bytes.writeUInt32LE(faces.length, 80);
  for (const [i, face] of faces.entries())
    for (const [j, value] of face.flatMap((index) => points[index]).entries())
      bytes.writeFloatLE(value, 96 + 50 * i + 4 * j);
  return bytes;
}

export function textStl({ points, faces }) {
  const facet = (face) =>
    `facet normal 0 0 0\n outer loop\n${face.map((index) => `  vertex ${points[index].join(" ")}\n`).join("")} endloop\nendfacet\n`;
  return `solid part\n${faces.map(facet).join("")}endsolid part\n`;
}

export const obj = ({ points, faces }) =>
  [
    ...points.map((point) => `v ${point.join(" ")}\n`),
    ...faces.map((face) => `f ${face.map((i) => i - points.length).join(" ")}\n`),
  ].join("");

const INSTANCE =
  '<instance_geometry url="#part"><bind_material><technique_common><instance_material symbol="paint" target="#red"/></technique_common></bind_material></instance_geometry>';

/** `nodes` gets the element that instances the red mesh. Each vertex has a second index, as for a normal. */
export const collada = ({ points, faces }, { meter = 1, up = "Z_UP", nodes = (part) => `<node>${part}</node>` } = {}) =>
  `<?xml version="1.0"?>
<COLLADA version="1.4.1">
<asset><unit meter="${meter}"/><up_axis>${up}</up_axis></asset>
<library_effects><effect id="fx"><profile_COMMON><technique><phong><diffuse><color>1 0 0 1</color></diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="red"><instance_effect url="#fx"/></material></library_materials>
<library_geometries><geometry id="part"><mesh>
<source id="points"><float_array>${points.flat().join(" ")}</float_array></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<polylist material="paint"><input semantic="NORMAL" source="#normals" offset="0"/><input semantic="VERTEX" source="#corners" offset="1"/>
<vcount>${faces.map(({ length }) => length).join(" ")}</vcount><p>${faces
    .flat()
    .map((index) => `99 ${index}`)
    .join(" ")}</p></polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">${nodes(INSTANCE)}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;

/** A robot of one link that is drawn as, and collides as, one mesh. */
export function meshRobot(filename, { scale = "1 1 1", center = "0 0 0" } = {}) {
  const mesh = `<mesh filename="${filename}" scale="${scale}"/>`;
  return robot(link("part", inertial(1, { xyz: center }), visual(mesh), collision(mesh)));
}
