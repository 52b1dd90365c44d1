import type Jolt from "jolt-physics";
import { ORIGIN, type Pose } from "../math/pose";
import { aboutAxis, compose } from "../math/quat";
import { scale, X } from "../math/vec3";
import { barrel, type Shape } from "../shape";
import { METRES_PER_UNIT } from "../units";
import { type JoltInstance, readVector } from "./instance";

/** One body's shape, placed in the frame of the rigid group that it belongs to. */
export interface Piece {
  readonly bodyId: number;
  readonly shape: Shape;
  readonly pose: Pose;
}

/** Jolt rounds edges by this much, in units, which makes contacts cheaper. */
const EDGE_RADIUS = 0.25;

/** Jolt's cylinders and capsules stand along Y; ours along Z. */
const STAND_UP = aboutAxis(X, 90);

function primitive(jolt: JoltInstance, shape: Shape): Jolt.Shape {
  const { api } = jolt;
  const m = METRES_PER_UNIT;
  const edge = (...sizes: number[]): number => Math.min(EDGE_RADIUS, Math.min(...sizes) / 10) * m;
  switch (shape.type) {
    case "box":
      return new api.BoxShape(jolt.offset(scale(shape.size, 0.5)), edge(shape.size.x, shape.size.y, shape.size.z));
    case "cylinder":
      return new api.CylinderShape((shape.height / 2) * m, shape.radius * m, edge(shape.height, shape.radius));
    case "capsule":
      if (barrel(shape) > 0) return new api.CapsuleShape((barrel(shape) / 2) * m, shape.radius * m);
      return new api.SphereShape(shape.radius * m);
    case "sphere":
      return new api.SphereShape(shape.radius * m);
  }
}

/**
 * The collision shape of a rigid group, with its mass centre at the origin and each leaf tagged
 * with its body's id. The caller owns one reference.
 */
export function buildShape(jolt: JoltInstance, pieces: readonly Piece[]): Jolt.Shape {
  if (pieces.length === 0) {
    const nothing = new jolt.api.EmptyShape();
    nothing.AddRef();
    return nothing;
  }
  const leaves = pieces.map(({ shape, bodyId }) => {
    const leaf = primitive(jolt, shape);
    leaf.SetUserData(bodyId);
    return leaf;
  });
  const stands = ({ shape }: Piece): boolean => shape.type === "cylinder" || shape.type === "capsule";
  const centred = pieces.length === 1 && pieces[0].pose === ORIGIN;
  if (centred && !stands(pieces[0])) {
    leaves[0].AddRef();
    return leaves[0];
  }
  return jolt.using(new jolt.api.StaticCompoundShapeSettings(), (settings) => {
    pieces.forEach((piece, i) => {
      const rot = stands(piece) ? compose(piece.pose.rot, STAND_UP) : piece.pose.rot;
      settings.AddShapeShape(jolt.offset(piece.pose.pos), jolt.rotation(rot), leaves[i], 0);
    });
    const result = settings.Create();
    const compound = result.Get();
    // Jolt puts the mass centre where an even density would; the bodies have masses of their own.
    const evenCentre = readVector(compound.GetCenterOfMass());
    const shape = centred ? compound : new jolt.api.OffsetCenterOfMassShape(compound, jolt.vector(evenCentre, -1));
    shape.AddRef();
    result.Clear();
    return shape;
  });
}
