import { type BodyState, centredOn, clampMass } from "../../engine/body";
import { DEFAULT_FILTER } from "../../engine/collision/filter";
import { formOf, type PiecePlan } from "../../engine/geometry/form";
import type { Material } from "../../engine/materials";
import { fromAngles, rotate } from "../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { fromTriple, scale } from "../../engine/math/vec3";
import { type Traits, traitsSchema } from "../../engine/traits";
import { type BodyEntry, SHAPE_KEYS } from "./body-schema";
import type { Path } from "./document";
import { InputError } from "./error";
import { type Materials, materialNamed } from "./materials";
import type { ShapeMaker } from "./shapes";

/** Runs `work`, and blames a place within the body's entry for any `InputError`. */
export type Blame = <T>(path: Path, work: () => T) => T;

const TRAIT_KEYS = Object.keys(traitsSchema.shape) as (keyof Traits)[];

/** The engine's settings and first motion for a body. Throws `InputError`, or whatever `at` makes of one. */
export function planBody(
  name: string,
  entry: BodyEntry,
  materials: Materials,
  maker: ShapeMaker,
  at: Blame = (_, work) => work(),
): BodyState {
  const materialAt = (path: Path, wanted: string): Material =>
    at([...path, "material"], () => materialNamed(materials, wanted));
  const material = materialAt([], entry.material ?? "default");
  const planPiece = (own: NonNullable<BodyEntry["shapes"]>[number] | BodyEntry, path: Path): PiecePlan => {
    const shape = at(path, () => maker.make(own));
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
  const form = formOf(entry.shapes?.map((own, i) => planPiece(own, ["shapes", i])) ?? [planPiece(entry, [])]);
  const traits = Object.fromEntries(TRAIT_KEYS.map((key) => [key, entry[key]])) as Traits;
  const frozen = entry.frozen || (form.immovable && !entry.kinematic);
  const rot = fromAngles(entry.angles);
  return {
    settings: { ...traits, frozen, name, form, material, mass: clampMass(entry.mass ?? form.mass) },
    motion: {
      ...centredOn(form, { pos: entry.pos, rot }),
      vel: entry.vel,
      spin: rotate(rot, scale(entry.angVelVector, RADIANS_PER_DEGREE)),
    },
  };
}
