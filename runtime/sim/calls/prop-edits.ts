/** The edits that only E2 makes. `Call.EditBody` names them by a word, in place of an `Edit`. */
import type { BodySettings } from "../../../engine/body";
import { DEFAULT_FILTER, type Filter } from "../../../engine/collision/filter";
import type { Form, Piece } from "../../../engine/geometry/form";
import { diagonal } from "../../../engine/math/tensor";
import { isFiniteVector, scale, vec3 } from "../../../engine/math/vec3";
import { clamp, METRES_PER_UNIT } from "../../../engine/units";
import { Refusal } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import type { Run } from "../run";
import { textAt, vectorAt } from "./crossing";

/** It meets the ground, and no body. */
export const WORLD_ONLY: Filter = { layers: [], mask: ["world"] };

/** The moments of a kilogram that the solver can work with, in unit², and how far apart they may be. */
const LEAST_MOMENT = 0.01;
const MOST_MOMENT = 1e8;
const MOMENT_SPREAD = 1e4;

const withPieces = (form: Form, change: Partial<Piece>): Form => ({
  ...form,
  pieces: form.pieces.map((piece) => ({ ...piece, ...change })),
});

function withInertia({ form, mass }: BodySettings, args: Arguments): Form {
  const given = vectorAt(args, 3);
  if (!isFiniteVector(given)) throw new Refusal("An inertia is three finite numbers");
  const { x, y, z } = scale(given, 1 / (mass * METRES_PER_UNIT * METRES_PER_UNIT));
  const most = clamp(Math.max(x, y, z), LEAST_MOMENT, MOST_MOMENT);
  const tamed = (moment: number): number => clamp(moment, Math.max(LEAST_MOMENT, most / MOMENT_SPREAD), most);
  return { ...form, inertia: diagonal(vec3(tamed(x), tamed(y), tamed(z))) };
}

export function propEdit(run: Run, settings: BodySettings, kind: string, args: Arguments): Partial<BodySettings> {
  const { form } = settings;
  if (kind === "inertia") return { form: withInertia(settings, args) };
  if (kind === "buoyancy") {
    const ratio = args.number(3);
    if (!(ratio >= 0 && ratio <= 1)) throw new Refusal("A buoyancy is a number from 0 to 1");
    return { buoyancy: "volume", waterDensityScale: ratio };
  }
  if (kind === "material") {
    const name = textAt(args, 3);
    const material = run.world.settings.materials.get(name);
    if (!material) throw new Refusal(`There is no material ${JSON.stringify(name.slice(0, 64))}`);
    return { material, form: withPieces(form, { material }) };
  }
  if (kind !== "worldOnly") throw new Refusal("There is no such edit");
  if (form.pieces.some(({ filter }) => filter !== DEFAULT_FILTER && filter !== WORLD_ONLY))
    throw new Refusal("The scene has chosen this body's collision layers");
  return { form: withPieces(form, { filter: args.number(3) ? WORLD_ONLY : DEFAULT_FILTER }) };
}
