import { ORIGIN, type Pose, toWorld } from "../math/pose";
import { addTensors, inertiaAboutOrigin, type Tensor } from "../math/tensor";
import { cubicMetres } from "../math/units";
import { addScaled, isZero, length, sub, type Vec3, ZERO } from "../math/vec3";
import { type CollisionFilter, DEFAULT_FILTER } from "./filter";
import type { Material } from "./materials";
import { centroidOf, equivalentBox, inertiaPerKilogram, reachOf, type Shape, volume } from "./shape";

/** One shape of a body, as it is given: its pose is from the body's origin. */
export interface ColliderSettings {
  readonly shape: Shape;
  readonly material: Material;
  readonly pose?: Pose;
  /** kg/m³, in place of the material's. */
  readonly density?: number;
  /** kg, in place of what the density gives. */
  readonly mass?: number;
  readonly sensor?: boolean;
  readonly filter?: CollisionFilter;
  /** For whoever draws it. The engine only keeps it. */
  readonly color?: string;
}

/** One shape of a body. Places are in the body's own axes, from its mass centre. */
export interface Collider extends Required<Omit<ColliderSettings, "mass" | "color">>, Pick<ColliderSettings, "color"> {
  /** The shape's centroid. */
  readonly centroid: Vec3;
  /** Its share of the body's mass. */
  readonly massFraction: number;
  /** From `centre` to the farthest point. */
  readonly boundingRadius: number;
  /** See `equivalentBox`. */
  readonly boxSize: Vec3;
}

/** A body's shapes, and all that follows from them. It never changes, so bodies and snapshots share it. */
export interface CompoundShape {
  readonly colliders: readonly Collider[];
  /** The mass centre, from the origin that scenes and scripts see. */
  readonly centreOfMass: Vec3;
  /** What the pieces weigh together, in kg. */
  readonly mass: number;
  /** Of one kilogram, about the mass centre, in unit². */
  readonly inertia: Tensor;
  /** From the mass centre to the farthest point. */
  readonly boundingRadius: number;
  /** The thinnest side of any piece. */
  readonly thickness: number;
  /** Whether it has a mesh that the solver cannot let move freely. */
  readonly immovable: boolean;
}

const naturalMass = ({ shape, material, mass, density = material.density }: ColliderSettings): number =>
  mass ?? cubicMetres(volume(shape)) * density;

/** A sensor weighs nothing, unless the body has no other shape. */
export function createCompoundShape(plans: readonly ColliderSettings[]): CompoundShape {
  const onlySensors = plans.every(({ sensor }) => sensor);
  const masses = plans.map((plan) => (plan.sensor && !onlySensors ? 0 : naturalMass(plan)));
  const mass = masses.reduce((sum, each) => sum + each);
  const centres = plans.map(({ shape, pose = ORIGIN }) => toWorld(pose, centroidOf(shape)));
  const centre = centres.reduce((sum, each, i) => addScaled(sum, each, masses[i] / mass), ZERO);
  const pieces = plans.map(
    ({ shape, material, pose = ORIGIN, density = material.density, sensor = false, filter, color }, i): Collider => ({
      color,
      shape,
      material,
      density,
      sensor,
      filter: filter ?? DEFAULT_FILTER,
      pose: isZero(centre) ? pose : { pos: sub(pose.pos, centre), rot: pose.rot },
      centroid: sub(centres[i], centre),
      massFraction: masses[i] / mass,
      boundingRadius: reachOf(shape),
      boxSize: equivalentBox(shape),
    }),
  );
  return {
    colliders: pieces,
    centreOfMass: centre,
    mass,
    inertia: pieces
      .map(({ massFraction: share, shape, centroid: centre, pose }) =>
        inertiaAboutOrigin(share, inertiaPerKilogram(shape), centre, pose.rot),
      )
      .reduce(addTensors),
    boundingRadius: Math.max(...pieces.map((piece) => length(piece.centroid) + piece.boundingRadius)),
    thickness: Math.min(...pieces.map(({ boxSize: sides }) => Math.min(sides.x, sides.y, sides.z))),
    immovable: plans.some(({ shape }) => shape.type === "mesh" && shape.moves === "never"),
  };
}
