import { type BodyState, clampMass, massCentrePoseOf } from "../../../engine/body/body";
import { TRAIT_KEYS, type Traits } from "../../../engine/body/traits";
import { type ColliderSettings, createCompoundShape } from "../../../engine/geometry/compound-shape";
import { type CollisionFilter, DEFAULT_FILTER, WORLD_ONLY } from "../../../engine/geometry/filter";
import type { Material } from "../../../engine/geometry/materials";
import { impossibleInertia, tensorOf, unsolvableInertia } from "../../../engine/geometry/stated-inertia";
import { fromAngles, rotate } from "../../../engine/math/quat";
import { scaleTensor, type Tensor } from "../../../engine/math/tensor";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import { METRES_PER_UNIT } from "../../../engine/math/units";
import { fromTriple, scale } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import type { JsonPath } from "../../text/json-document";
import type { JsonLocation } from "../../text/json-location";
import { type BodyEntry, SHAPE_KEYS } from "../schema/body";
import { type Materials, materialNamed } from "./materials";
import type { ShapeFactory } from "./shapes";
import { resolveVisual } from "./visuals";

/** One item of a body's `shapes`, or the body itself if it has a single shape. */
type ColliderEntry = NonNullable<BodyEntry["shapes"]>[number] | BodyEntry;

/** Scripts tell the collision group "world" by its filter's identity. */
const filterOf = (layers = DEFAULT_FILTER.layers, mask = DEFAULT_FILTER.mask): CollisionFilter =>
  layers.length === 0 && String(mask) === String(WORLD_ONLY.mask) ? WORLD_ONLY : { layers, mask };

/** Converts an inertia in kg·m² to the engine's inertia per kilogram. */
function statedInertia(entries: readonly number[], mass: number): Tensor {
  const stated = tensorOf(entries);
  const perKilogram = scaleTensor(stated, 1 / (mass * METRES_PER_UNIT * METRES_PER_UNIT));
  const problem = impossibleInertia(stated) ?? unsolvableInertia(perKilogram);
  if (problem) throw new InputError(problem);
  return perKilogram;
}

/**
 * Returns the engine's settings and initial motion for a body. Throws `SceneError` if the entry has a `location`, and
 * `InputError` if it has none, as when a script spawns the body.
 */
export function resolveBody(
  name: string,
  entry: BodyEntry,
  materials: Materials,
  shapes: ShapeFactory,
  location?: JsonLocation,
): BodyState {
  const at = <T>(path: JsonPath, work: () => T): T =>
    location ? location.child(...path).attempt(work, path.length ? "value" : "key") : work();
  const materialAt = (path: JsonPath, materialName: string): Material =>
    at([...path, "material"], () => materialNamed(materials, materialName));
  const material = materialAt([], entry.material ?? "default");
  const resolveCollider = (own: ColliderEntry, path: JsonPath): ColliderSettings => {
    const shape = at(path, () => shapes.create(own));
    const { sensor = entry.sensor, layers = entry.layers, mask = entry.mask } = own;
    if (sensor && shape.type === "mesh") throw new InputError("A mesh or a height field cannot be a sensor.");
    return {
      shape,
      sensor,
      color: own.color ?? entry.color,
      material: own.material === undefined ? material : materialAt(path, own.material),
      density: own.density ?? (own.material === undefined ? entry.density : undefined),
      filter: (layers ?? mask) && filterOf(layers, mask),
      ...("at" in own && {
        pose: { pos: fromTriple(own.at), rot: fromAngles(own.angles) },
        mass: own.mass && clampMass(own.mass),
      }),
    };
  };
  const natural = at([], () => {
    if (entry.shapes && SHAPE_KEYS.some((key) => entry[key] !== undefined))
      throw new InputError('A body has either one shape or "shapes".');
    if (entry.mass !== undefined && entry.density !== undefined)
      throw new InputError('Give either "mass" or "density".');
    return createCompoundShape(
      entry.shapes?.map((own, i) => resolveCollider(own, ["shapes", i])) ?? [resolveCollider(entry, [])],
      entry.massCenter && fromTriple(entry.massCenter),
    );
  });
  const mass = clampMass(entry.mass ?? natural.mass);
  const { inertia } = entry;
  const physical = inertia ? { ...natural, inertia: at(["inertia"], () => statedInertia(inertia, mass)) } : natural;
  const visuals = entry.visuals?.map((visual, i) => at(["visuals", i], () => resolveVisual(visual)));
  const shape = visuals ? { ...physical, visuals } : physical;
  const traits = Object.fromEntries(TRAIT_KEYS.map((key) => [key, entry[key]])) as Traits;
  const frozen = entry.frozen || (shape.immovable && !entry.kinematic);
  const rot = fromAngles(entry.angles);
  return {
    settings: { ...traits, frozen, name, shape, material, mass },
    motion: {
      ...massCentrePoseOf(shape, { pos: entry.pos, rot }),
      vel: entry.vel,
      angVel: rotate(rot, scale(entry.angVelVector, RADIANS_PER_DEGREE)),
    },
  };
}
