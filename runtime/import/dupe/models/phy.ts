/** Source's `.phy` files, which hold a model's convex pieces, mass and material. Only the first solid is read. */
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { METRES_PER_UNIT } from "../../../../engine/math/units";
import { isFiniteVector, maxAbs, type Vec3, vec3 } from "../../../../engine/math/vec3";
import { InputError } from "../../../text/errors";

export interface PhysicsModel {
  /** The points of each convex piece, in the model's frame and in units. */
  readonly pieces: Vec3[][];
  /** kg */
  readonly mass: number | undefined;
  readonly material: string | undefined;
}

const HEADER_BYTES = 16;
const SURFACE = 48;
const NODE_BYTES = 28;
/** A piece's header, a triangle and a point each have this size. */
const RECORD_BYTES = 16;

const MAX_NODES = 8192;
const MAX_TRIANGLES = 200_000;
const MAX_COORDINATE = 50_000;
const MAX_TEXT_BYTES = 65_536;

function readPoints(view: DataView, piece: number, triangles: number): Vec3[] {
  const points = piece + view.getInt32(piece, true);
  const indices = new Set<number>();
  for (let triangle = 1; triangle <= triangles; triangle++)
    for (const edge of [4, 8, 12]) indices.add(view.getUint16(piece + RECORD_BYTES * triangle + edge, true));
  return Array.from(indices, (index) => {
    const [x, y, z] = [0, 4, 8].map(
      (at) => view.getFloat32(points + RECORD_BYTES * index + at, true) / METRES_PER_UNIT,
    );
    const point = vec3(x, z, -y);
    if (!isFiniteVector(point) || maxAbs(point) > MAX_COORDINATE) throw new InputError("a point is out of range");
    return point;
  });
}

/** The pieces are the leaves of a binary tree. */
function readPieces(view: DataView): Vec3[][] {
  const pieces: Vec3[][] = [];
  const nodes = [SURFACE + view.getInt32(SURFACE + 32, true)];
  let triangleCount = 0;
  for (const node of nodes) {
    if (nodes.length > MAX_NODES) throw new InputError(`its tree has a cycle, or over ${MAX_NODES} nodes`);
    const secondChild = view.getInt32(node, true);
    if (secondChild !== 0) {
      nodes.push(node + NODE_BYTES, node + secondChild);
      continue;
    }
    const piece = node + view.getInt32(node + 4, true);
    const triangles = view.getUint16(piece + 12, true);
    triangleCount += triangles;
    if (triangleCount > MAX_TRIANGLES) throw new InputError(`it has over ${MAX_TRIANGLES} triangles`);
    pieces.push(readPoints(view, piece, triangles));
  }
  return pieces;
}

/** Each solid starts with its size, and the text follows the last one. */
function readText(bytes: Uint8Array, view: DataView): string {
  let at = HEADER_BYTES;
  for (let solids = Math.min(view.getInt32(8, true), 1024); solids > 0; solids--) at += 4 + view.getUint32(at, true);
  const start = at < bytes.length ? at : Math.max(0, bytes.length - MAX_TEXT_BYTES);
  return latin1toString(bytes.subarray(start, start + MAX_TEXT_BYTES));
}

/** Throws an `InputError` whose message is a clause, such as "a point is out of range". */
export function readPhy(bytes: Uint8Array): PhysicsModel {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const [pieces, text] = [readPieces(view), readText(bytes, view)];
    const mass = Number(/"mass"\s{1,8}"([\d.e+-]{1,30})"/.exec(text)?.[1]);
    const material = /"surfaceprop"\s{1,8}"(\w{1,40})"/.exec(text)?.[1];
    return { pieces, mass: mass > 0 && Number.isFinite(mass) ? mass : undefined, material };
  } catch (error) {
    throw error instanceof RangeError ? new InputError("it is cut short or damaged") : error;
  }
}
