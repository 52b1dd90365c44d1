import { type BodyState, clampMass, massCentrePoseOf } from "../../../engine/body/body";
import { type Traits, traitsSchema } from "../../../engine/body/traits";
import { type ColliderSettings, createCompoundShape } from "../../../engine/geometry/compound-shape";
import { DEFAULT_FILTER } from "../../../engine/geometry/filter";
import type { Material } from "../../../engine/geometry/materials";
import { fromAngles, rotate } from "../../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import { fromTriple, scale } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import type { JsonPath } from "../../text/json-document";
import { type BodyEntry, SHAPE_KEYS } from "../schema/body";
import { type Materials, materialNamed } from "./materials";
import type { ShapeFactory } from "./shapes";

/** Runs `work`, and blames a place within the body's entry for any `InputError`. */
export type Blame = <T>(path: JsonPath, work: () => T) => T;

const TRAIT_KEYS = Object.keys(traitsSchema.shape) as (keyof Traits)[];

/** The engine's settings and first motion for a body. Throws `InputError`, or whatever `at` makes of one. */
export function resolveBody(
  name: string,
  entry: BodyEntry,
  materials: Materials,
  maker: ShapeFactory,
  at: Blame = (_, work) => work(),
): BodyState {
  const materialAt = (path: JsonPath, wanted: string): Material =>
    at([...path, "material"], () => materialNamed(materials, wanted));
  const material = materialAt([], entry.material ?? "default");
  const planPiece = (own: NonNullable<BodyEntry["shapes"]>[number] | BodyEntry, path: JsonPath): ColliderSettings => {
    const shape = at(path, () => maker.create(own));
    const { sensor = entry.sensor, layers = entry.layers, mask = entry.mask } = own;
    if (sensor && shape.type === "mesh") throw new InputError("A mesh or a height field cannot be a sensor.");
    return {
      shape,
      sensor,
      color: own.color ?? entry.color,
      material: own.material === undefined ? material : materialAt(path, own.material),
      density: own.density ?? (own.material === undefined ? entry.density : undefined),
      filter: (layers ?? mask) && { layers: layers ?? DEFAULT_FILTER.layers, mask: mask ?? DEFAULT_FILTER.mask },
      ...("at" in own && {
        pose: { pos: fromTriple(own.at), rot: fromAngles(own.angles) },
        mass: own.mass && clampMass(own.mass),
      }),
    };
  };
  if (entry.shapes && SHAPE_KEYS.some((key) => entry[key] !== undefined))
    throw new InputError('A body has either one shape or "shapes".');
  if (entry.mass !== undefined && entry.density !== undefined) throw new InputError('Give either "mass" or "density".');
  const form = createCompoundShape(
    entry.shapes?.map((own, i) => planPiece(own, ["shapes", i])) ?? [planPiece(entry, [])],
  );
  const traits = Object.fromEntries(TRAIT_KEYS.map((key) => [key, entry[key]])) as Traits;
  const frozen = entry.frozen || (form.immovable && !entry.kinematic);
  const rot = fromAngles(entry.angles);
  return {
    settings: { ...traits, frozen, name, shape: form, material, mass: clampMass(entry.mass ?? form.mass) },
    motion: {
      ...massCentrePoseOf(form, { pos: entry.pos, rot }),
      vel: entry.vel,
      angVel: rotate(rot, scale(entry.angVelVector, RADIANS_PER_DEGREE)),
    },
  };
}
