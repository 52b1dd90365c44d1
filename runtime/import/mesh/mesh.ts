import { clamp } from "../../../engine/math/units";
import type { Vec3 } from "../../../engine/math/vec3";
import type { IndexedTriangles, Triangle } from "../../scene/geometry";
import { InputError } from "../../text/errors";

/** The most triangles that are read from one file. */
export const MAX_TRIANGLES = 1_000_000;

export function checkTriangleCount(count: number): void {
  if (count > MAX_TRIANGLES) throw new InputError(`It has more than ${MAX_TRIANGLES} triangles.`);
}

/** The triangles of one object in one material. */
export interface Submesh {
  readonly triangles: readonly Triangle[];
  /** The number of the OBJ object that the triangles belong to. Other formats have one object. */
  readonly object: number;
  readonly color?: string;
}

/** A mesh file's content. The submeshes index the one list of vertices. */
export interface Mesh {
  readonly vertices: readonly Vec3[];
  readonly submeshes: readonly Submesh[];
  readonly hasTexture?: boolean;
  /** Whether an OBJ file names an MTL file that is missing. */
  readonly lacksMaterials?: boolean;
  /** The axis that a COLLADA file calls up. The vertices have not been turned. */
  readonly up?: "x" | "y" | "z";
}

/** `#rrggbb`, from red, green and blue in the range 0 to 1. Undefined if a number is missing. */
export function hexColor([red, green, blue]: ArrayLike<number> & Iterable<number>): string | undefined {
  if (!Number.isFinite(red + green + blue)) return undefined;
  const digits = (value: number): string =>
    Math.round(255 * clamp(value, 0, 1))
      .toString(16)
      .padStart(2, "0");
  return `#${digits(red)}${digits(green)}${digits(blue)}`;
}

/** The text of an OBJ file. The coordinates must already be rounded. */
export function objText({ vertices, triangles }: IndexedTriangles): string {
  const points = vertices.map(({ x, y, z }) => `v ${x} ${y} ${z}\n`);
  return points.join("") + triangles.map(([a, b, c]) => `f ${a + 1} ${b + 1} ${c + 1}\n`).join("");
}
