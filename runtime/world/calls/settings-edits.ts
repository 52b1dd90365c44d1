/** Calls that change a body's settings, such as its mass or its material. */
import { type BodySettings, clampMass } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import type { Collider, CompoundShape } from "../../../engine/geometry/compound-shape";
import { DEFAULT_FILTER, WORLD_ONLY } from "../../../engine/geometry/filter";
import { diagonal } from "../../../engine/math/tensor";
import { clamp, METRES_PER_UNIT } from "../../../engine/math/units";
import { isFiniteVector, scale, type Vec3, vec3 } from "../../../engine/math/vec3";
import { ownBody } from "../../bodies/params";
import { defineCall, type HostCall } from "../../chip/call";
import { type CallParam, flag, numberIn, refine, text, vector } from "../../chip/params";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { EDIT_FUEL } from "../draft/prices";
import { requireOwnAssembly } from "./ownership";

/** The range of the moments of one kilogram that the solver can handle, in unit², and their largest ratio. */
const MIN_MOMENT = 0.01;
const MAX_MOMENT = 1e8;
const MAX_MOMENT_RATIO = 1e4;

const material = refine(text, (name, { world }: WorldDraft) => {
  const found = world.settings.materials.get(name);
  if (!found) throw new HostCallError(`There is no material ${JSON.stringify(name.slice(0, 64))}`);
  return found;
});

const withColliders = (shape: CompoundShape, change: Partial<Collider>): CompoundShape => ({
  ...shape,
  colliders: shape.colliders.map((collider) => ({ ...collider, ...change })),
});

/** The moments are in kg·m². */
function withMoments({ shape, mass }: BodySettings, moments: Vec3): CompoundShape {
  if (!isFiniteVector(moments)) throw new HostCallError("An inertia is three finite numbers");
  const { x, y, z } = scale(moments, 1 / (mass * METRES_PER_UNIT * METRES_PER_UNIT));
  const largest = clamp(Math.max(x, y, z), MIN_MOMENT, MAX_MOMENT);
  const clamped = (moment: number): number => clamp(moment, Math.max(MIN_MOMENT, largest / MAX_MOMENT_RATIO), largest);
  return { ...shape, inertia: diagonal(vec3(clamped(x), clamped(y), clamped(z))) };
}

/**
 * Most settings belong to one body, so their edits can wait behind a pending split of its assembly. `isPlacement` marks
 * a setting that decides what the body collides with.
 */
const settingsEdit = <T>(
  param: CallParam<T, WorldDraft>,
  change: (value: T, settings: BodySettings) => Partial<BodySettings>,
  { tolerated = WeldChange.Split, isPlacement = false } = {},
): HostCall<WorldDraft> =>
  defineCall<WorldDraft, [number, T]>({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [ownBody, param],
    handle(draft, id, value) {
      draft.chargeRebuild([id], tolerated);
      requireOwnAssembly(draft, id);
      if (isPlacement) draft.notePlacement(id);
      draft.edit(id, change(value, draft.settingsOf(id) as BodySettings), {});
    },
  });

export const SETTINGS_EDIT_CALLS = {
  setFrozen: settingsEdit(flag, (frozen) => ({ frozen }), { tolerated: WeldChange.None, isPlacement: true }),

  setGravity: settingsEdit(flag, (gravity) => ({ gravity })),

  setDrag: settingsEdit(flag, (drag) => ({ drag })),

  setCollide: settingsEdit(flag, (collide) => ({ collide }), { isPlacement: true }),

  setMass: settingsEdit(numberIn(Number.MIN_VALUE, Infinity, "A mass is a number above 0"), (mass) => ({
    mass: clampMass(mass),
  })),

  setInertia: settingsEdit(vector, (moments, settings) => ({ shape: withMoments(settings, moments) })),

  setBuoyancy: settingsEdit(numberIn(0, 1, "A buoyancy is a number from 0 to 1"), (waterDensityScale) => ({
    buoyancy: "volume",
    waterDensityScale,
  })),

  setMaterial: settingsEdit(material, (material, { shape }) => ({
    material,
    shape: withColliders(shape, { material }),
  })),

  setWorldOnly: settingsEdit(
    flag,
    (worldOnly, { shape }) => {
      if (shape.colliders.some(({ filter }) => filter !== DEFAULT_FILTER && filter !== WORLD_ONLY))
        throw new HostCallError("The scene has chosen this body's collision layers");
      return { shape: withColliders(shape, { filter: worldOnly ? WORLD_ONLY : DEFAULT_FILTER }) };
    },
    { isPlacement: true },
  ),
};
