/** Source's surface properties that are not among the built-in materials. */
import { MATERIAL_NAMES } from "../../../scene/index";
import type { SceneObject } from "../../output/scene-text";

/** Each has the values of the built-in material that it is like, apart from those that it lists. */
const SURFACES = new Map<string, SceneObject>(
  Object.entries({
    jeeptire: { like: "rubber", friction: 1.337 },
    jalopytire: { like: "rubber", friction: 1.337, elasticity: 0.1 },
    slidingrubbertire: { like: "rubber", friction: 0.2 },
    brakingrubbertire: { like: "rubber", friction: 0.6 },
    phx_rubbertire2: { like: "rubber", friction: 5 },
    phx_tire_normal: { like: "rubber", friction: 3, elasticity: 0, density: 15_000 },
    gm_ps_woodentire: { like: "wood", friction: 2, elasticity: 0.2, density: 550 },
    gm_ps_metaltire: { friction: 2, elasticity: 0.1, density: 2500 },
    friction_00: { friction: 0, density: 917 },
    friction_10: { friction: 0.1, density: 917 },
    friction_25: { friction: 0.25, density: 917 },
    solidmetal: { like: "metal", elasticity: 0.1 },
    metal_box: { like: "metal", elasticity: 0.1 },
    metal_barrel: { like: "metal", elasticity: 0.1 },
    computer: { like: "metal", elasticity: 0.1 },
    metalpanel: { like: "metal", elasticity: 0.2 },
    metalvehicle: { like: "metal", elasticity: 0.2 },
    canister: { like: "metal", elasticity: 0.2 },
    slipperymetal: { like: "metal", friction: 0.1, elasticity: 0.15 },
    metalgrate: { density: 1600 },
    chainlink: { density: 1600 },
    tile: { elasticity: 0.3, density: 2700 },
    slipperyslime: { like: "dirt", friction: 0.1 },
    snow: { like: "dirt", friction: 0.6, density: 800 },
    gravel: { like: "concrete", friction: 0.6 },
  }),
);

/** The surfaces that differ from a built-in material only in their sounds. */
const SYNONYMS: readonly [RegExp, string][] = [
  [/^wood_(box|crate|plank|solid|furniture|panel)$/, "wood"],
  [/^(plastic_box|plastic_barrel|cardboard|carpet)$/, "plastic"],
  [/^(concrete_block|rock|boulder|porcelain|brick|stone)$/, "concrete"],
  [/^(default|gmod)_silent$/, "default"],
  [/^(weapon|crowbar|ladder|jalopy)$/, "metal"],
];

/** The scene's name for a surface, and the entry that the scene needs for it. Undefined for an unknown surface. */
export function materialOf(surface: string): { name: string; entry?: SceneObject } | undefined {
  const lowerCase = surface.toLowerCase();
  const name = SYNONYMS.find(([pattern]) => pattern.test(lowerCase))?.[1] ?? lowerCase;
  const entry = SURFACES.get(name);
  return entry || MATERIAL_NAMES.includes(name) ? { name, entry } : undefined;
}
