/** Wavefront OBJ files, with their objects and the diffuse colours of their MTL files. */
import { parseObj } from "../../scene/geometry";
import { decodeText } from "../../text/encoding";
import { hexColor, MAX_TRIANGLES, type Mesh } from "./mesh";

/** The most MTL files that are read for one OBJ file. */
const MAX_LIBRARIES = 8;

interface Material {
  color?: string;
  hasTexture?: boolean;
}

function readMaterials(bytes: Uint8Array, materials: Map<string, Material>): void {
  let material: Material = {};
  for (const line of decodeText(bytes).split(/[\r\n]+/)) {
    const [kind, ...words] = line.trim().split(/\s+/);
    if (kind === "newmtl") {
      material = {};
      materials.set(words.join(" "), material);
    } else if (kind === "Kd") material.color = hexColor(words.map(Number));
    else if (kind === "map_Kd") material.hasTexture = true;
  }
}

/** Throws `InputError`. `readBeside` reads a file by its path from the OBJ file's folder. */
export function readObj(bytes: Uint8Array, readBeside: (path: string) => Uint8Array | undefined): Mesh {
  const libraries = new Set<string>();
  const runs = [{ start: 0, object: 0, material: "" }];
  const { vertices, triangles } = parseObj(decodeText(bytes), "OBJ", MAX_TRIANGLES, (kind, words, start) => {
    const last = runs[runs.length - 1];
    if (kind === "mtllib") libraries.add(words.join(" "));
    else if (kind === "usemtl") runs.push({ ...last, start, material: words.join(" ") });
    else if (kind === "o") runs.push({ ...last, start, object: last.object + 1 });
  });
  const materials = new Map<string, Material>();
  const found = [...libraries].slice(0, MAX_LIBRARIES).flatMap((path) => readBeside(path) ?? []);
  for (const library of found) readMaterials(library, materials);
  const submeshes = runs.map(({ start, object, material }, i) => ({
    triangles: triangles.slice(start, runs[i + 1]?.start),
    object,
    color: materials.get(material)?.color,
  }));
  const hasTexture = runs.some(({ material }) => materials.get(material)?.hasTexture);
  return { vertices, submeshes, hasTexture, lacksMaterials: found.length < libraries.size };
}
