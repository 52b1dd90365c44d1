import { ORIGIN, type Pose, toWorld } from "../math/pose";
import { addTensors, inertiaAboutOrigin, type Tensor } from "../math/tensor";
import { cubicMetres } from "../math/units";
import { addScaled, isZero, length, sub, type Vec3, ZERO } from "../math/vec3";
import { type CollisionFilter, DEFAULT_FILTER } from "./filter";
import type { Material } from "./materials";
import { boundingRadiusOf, centroidOf, equivalentBox, inertiaPerKilogram, type Shape, volume } from "./shape";
import type { Visual } from "./visual";

/** The description of one collider. Its pose is relative to the body's origin. */
export interface ColliderSettings {
  readonly shape: Shape;
  readonly material: Material;
  readonly pose?: Pose;
  /** kg/m³. Overrides the material's density. */
  readonly density?: number;
  /** kg. Overrides the mass that follows from the density. */
  readonly mass?: number;
  readonly sensor?: boolean;
  readonly filter?: CollisionFilter;
  /** Only for rendering. The engine does not read it. */
  readonly color?: string;
}

/** One shape of a body, with its material and filter. Positions are in the body's axes, from its centre of mass. */
export interface Collider extends Required<Omit<ColliderSettings, "mass" | "color">>, Pick<ColliderSettings, "color"> {
  readonly centroid: Vec3;
  /** The collider's fraction of the body's mass. */
  readonly massFraction: number;
  /** The distance from `centroid` to the farthest point. */
  readonly boundingRadius: number;
  /** The size of the shape's `equivalentBox`. */
  readonly boxSize: Vec3;
}

/** A body's colliders and their combined mass properties. It is immutable, so bodies and snapshots share it. */
export interface CompoundShape {
  readonly colliders: readonly Collider[];
  /** Relative to the origin that scenes and scripts see. */
  readonly centreOfMass: Vec3;
  /** The total mass of the colliders, in kg. */
  readonly mass: number;
  /** The inertia per kilogram about the centre of mass, in unit². */
  readonly inertia: Tensor;
  /** The distance from the centre of mass to the farthest point. */
  readonly boundingRadius: number;
  /** The smallest dimension of any collider's `boxSize`. */
  readonly thickness: number;
  /** Whether a collider is a mesh that Jolt cannot simulate as a dynamic body. */
  readonly immovable: boolean;
  /** Present if a renderer should draw these in place of the colliders. */
  readonly visuals?: readonly Visual[];
}

const naturalMass = ({ shape, material, mass, density = material.density }: ColliderSettings): number =>
  mass ?? cubicMetres(volume(shape)) * density;

/**
 * A sensor has no mass, unless all of the body's colliders are sensors. A stated `centreOfMass` moves the centre, and
 * leaves the inertia about it as it is.
 */
export function createCompoundShape(settings: readonly ColliderSettings[], centreOfMass?: Vec3): CompoundShape {
  const onlySensors = settings.every(({ sensor }) => sensor);
  const masses = settings.map((collider) => (collider.sensor && !onlySensors ? 0 : naturalMass(collider)));
  const mass = masses.reduce((sum, each) => sum + each);
  const centroids = settings.map(({ shape, pose = ORIGIN }) => toWorld(pose, centroidOf(shape)));
  const naturalCentre = centroids.reduce((sum, each, i) => addScaled(sum, each, masses[i] / mass), ZERO);
  const centre = centreOfMass ?? naturalCentre;
  const colliders = settings.map(
    ({ shape, material, pose = ORIGIN, density = material.density, sensor = false, filter, color }, i): Collider => ({
      color,
      shape,
      material,
      density,
      sensor,
      filter: filter ?? DEFAULT_FILTER,
      pose: isZero(centre) ? pose : { pos: sub(pose.pos, centre), rot: pose.rot },
      centroid: sub(centroids[i], centre),
      massFraction: masses[i] / mass,
      boundingRadius: boundingRadiusOf(shape),
      boxSize: equivalentBox(shape),
    }),
  );
  return {
    colliders,
    centreOfMass: centre,
    mass,
    inertia: colliders
      .map(({ massFraction, shape, pose }, i) =>
        inertiaAboutOrigin(massFraction, inertiaPerKilogram(shape), sub(centroids[i], naturalCentre), pose.rot),
      )
      .reduce(addTensors),
    boundingRadius: Math.max(...colliders.map((collider) => length(collider.centroid) + collider.boundingRadius)),
    thickness: Math.min(...colliders.map(({ boxSize }) => Math.min(boxSize.x, boxSize.y, boxSize.z))),
    immovable: settings.some(({ shape }) => shape.type === "mesh" && shape.dynamicMode === "never"),
  };
}
