/** Chooses an entity's geometry from its model, its class and the tools that have changed it. */
import { vec3, Z } from "../../../../engine/math/vec3";
import { SEAT_CUSHION } from "../../../scene/device-types";
import type { SavedTable } from "../format/saved-table";
import { box, cylinder, sphere } from "./convex";
import type { Geometry } from "./geometry";
import { UNKNOWN_BALL, UNKNOWN_DEVICE, UNKNOWN_PROP, UNKNOWN_WHEEL } from "./named-models";

export const SEAT_GEOMETRY: Geometry = {
  shapes: [box(SEAT_CUSHION.x, SEAT_CUSHION.y, SEAT_CUSHION.z)],
  mass: 20,
  material: "default",
  shapeGuess: "Every seat has the same shape, whatever its model.",
  isMassGuessed: true,
};

/** Dupes that hold this thruster's `ThrustOffset` give its height. */
const SANDBOX_THRUSTER: Geometry = {
  ...UNKNOWN_DEVICE,
  isStandIn: false,
  shapes: [cylinder(4, 5.91, Z, vec3(0, 0, 2.955))],
  shapeGuess: "The model's width is an estimate. Its .phy file gives the true shape.",
};

/** The Primitive add-on's entities hold their own size. */
export function primitiveGeometry(saved: SavedTable): Geometry | undefined {
  const [type, size] = [saved.table("DT").byteString("PrimTYPE") ?? "", saved.table("DT").triple("PrimSIZE")];
  if (!size) return undefined;
  const { x, y, z } = size;
  const isRound = /^(cylinder|tube|torus|cone|dome|sphere)$/.test(type) && Math.abs(x - y) < 0.01;
  const isBall = type === "sphere" && isRound && Math.abs(x - z) < 0.01;
  const isExact = type === "cube" || isBall || (type === "cylinder" && isRound);
  return {
    shapes: [isBall ? sphere(x / 2) : isRound ? cylinder(x / 2, z) : box(x, y, z)],
    mass: 24,
    material: "default",
    shapeGuess: isExact ? undefined : "A solid box or cylinder of the primitive's size stands in for its shape.",
    isMassGuessed: true,
  };
}

export function standInGeometry(className: string, model: string): Geometry {
  if (model === "models/dav0r/thruster.mdl") return SANDBOX_THRUSTER;
  if (/^gmod_(wire_)?wheel$/.test(className)) return UNKNOWN_WHEEL;
  if (/^gmod_((wire_)?hoverball|balloon)$/.test(className)) return UNKNOWN_BALL;
  return /^(gmod|sent|starfall)_/.test(className) ? UNKNOWN_DEVICE : UNKNOWN_PROP;
}

/** Make Spherical replaces the collision model with a sphere about the origin. */
export function withMakeSpherical(geometry: Geometry, modifier: SavedTable): Geometry {
  const [radius = 0, mass] = [modifier.number("radius"), modifier.number("mass")];
  if (modifier.flag("enabled") === false || radius <= 0) return geometry;
  const isMassGuessed = mass === undefined && geometry.isMassGuessed;
  const drawn = geometry.isStandIn ? undefined : geometry.shapes;
  return { shapes: [sphere(radius)], drawn, mass: mass ?? geometry.mass, material: geometry.material, isMassGuessed };
}
