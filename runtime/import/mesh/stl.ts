/** STL files, both binary and text. The facets' normals are ignored, since their winding says the same. */
import { type Vec3, vec3 } from "../../../engine/math/vec3";
import type { Triangle } from "../../scene/geometry";
import { decodeText } from "../../text/encoding";
import { InputError } from "../../text/errors";
import { checkTriangleCount, type Mesh } from "./mesh";

/** A binary file has a title of 80 bytes, and a count. Each facet has a normal, three vertices and two spare bytes. */
const HEADER_BYTES = 84;
const FACET_BYTES = 50;

function binaryVertices(view: DataView, count: number): Vec3[] {
  checkTriangleCount(count);
  return Array.from({ length: 3 * count }, (_, i) => {
    const at = HEADER_BYTES + FACET_BYTES * Math.floor(i / 3) + 12 * (1 + (i % 3));
    return vec3(view.getFloat32(at, true), view.getFloat32(at + 4, true), view.getFloat32(at + 8, true));
  });
}

function textVertices(text: string): Vec3[] {
  const vertices: Vec3[] = [];
  // A solid's name is free text, so the search starts at the first facet.
  const facets = text.slice(Math.max(0, text.search(/\bouter\s+loop\b/i)));
  for (const [, x, y, z] of facets.matchAll(/\svertex\s+([-+.\d]\S*)\s+(\S+)\s+(\S+)/gi)) {
    vertices.push(vec3(Number(x), Number(y), Number(z)));
    checkTriangleCount(vertices.length / 3);
  }
  if (!/\bendsolid\b/i.test(text.slice(-1000))) throw new InputError('It is cut short: there is no "endsolid".');
  if (vertices.length % 3 !== 0) throw new InputError("A facet does not have three vertices.");
  return vertices;
}

/** A binary file's title may start with "solid" too, so its size decides first. */
function verticesOf(bytes: Uint8Array): Vec3[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = bytes.length >= HEADER_BYTES ? view.getUint32(HEADER_BYTES - 4, true) : Infinity;
  const spareBytes = bytes.length - HEADER_BYTES - FACET_BYTES * count;
  if (spareBytes === 0) return binaryVertices(view, count);
  const text = decodeText(bytes);
  if (/^\s*solid\b/i.test(text) && !text.slice(0, 2 * HEADER_BYTES).includes("\0")) return textVertices(text);
  if (spareBytes < 0) throw new InputError("It is cut short, or is not an STL file.");
  return binaryVertices(view, count);
}

/** Throws `InputError`. */
export function readStl(bytes: Uint8Array): Mesh {
  const vertices = verticesOf(bytes);
  const triangles = Array.from({ length: vertices.length / 3 }, (_, i): Triangle => [3 * i, 3 * i + 1, 3 * i + 2]);
  return { vertices, submeshes: [{ triangles, object: 0 }] };
}
