/** The geometry of a model whose `.phy` file is not at hand. */
import { vec3, Y, Z } from "../../../../engine/math/vec3";
import { propModelOf } from "../../../protocol/prop-models";
import { box, type Convex, cylinder, sphere } from "./convex";
import type { Geometry } from "./geometry";

const SIMPLIFIED =
  "The shape is a solid box or cylinder of the size in the model's name. Its .phy file gives the true shape.";
const ESTIMATED = "The model's size is an estimate. Its .phy file gives the true shape.";

/** An SProps plate's thickness, by whether its name starts with `t_`. */
const thickness = (thin: string): number => (thin ? 1.5 : 3);

/** The families that `propModelOf` lacks, measured from SProps' hulls. Each N in a pattern is a size. */
const SPROPS_FAMILIES: readonly [pattern: RegExp, shape: (thin: string, a: number, b: number) => Convex][] = [
  [/^(t_)?(?:\w_)?wheelN$/, (thin, a) => cylinder(a / 2, a * (thin ? 0.33 : 0.49), Y)],
  [/^(?:(thin)|thick)_motoN$/, (thin, a) => cylinder(a / 2, a * (thin ? 0.19 : 0.32), Y)],
  [/^(t_)?f(?:disc|ring|hex)_N$/, (thin, a) => cylinder(a / 2, thickness(thin), Y)],
  [/^(t_)?sqhole_d\d_N$/, (thin, a) => box(a, thickness(thin), a)],
  [/^(t_)?h(?:disc|ring|hex|sqhole_d\d)_N$/, (thin, a) => box(a, thickness(thin), a / 2)],
  [/^(t_)?q(?:disc|ring|hex|sqhole_d\d)_N$/, (thin, a) => box(a / 2, thickness(thin), a / 2)],
  [/^(t_)?tube_NxN$/, (_, a, b) => cylinder(a / 2, b, Y)],
  [/^(t_)?h_tube_NxN$/, (_, a, b) => box(a, b, a / 2)],
  [/^(t_)?q_tube_NxN$/, (_, a, b) => box(a / 2, b, a / 2)],
  [/^(t_)?rtri_NxN$/, (thin, a, b) => box(b, thickness(thin), a)],
  [/^()tprism_NxN$/, (_, a, b) => box(a, b, a)],
  [/^()(?:cone|dome)_NxN$/, (_, a, b) => cylinder(a / 2, b, Z, vec3(0, 0, b / 2))],
  [/^()spur_Nt_s$/, (_, teeth) => cylinder(teeth / 4 + 0.45, 3)],
];

const SPROPS_PATTERNS = SPROPS_FAMILIES.map(([{ source }]) => new RegExp(source.replaceAll("N", "(\\d{1,4}(?:_5)?)")));

const SPROPS_PLASTIC = { mass: 24, material: "plastic" };
const SPROPS_WHEEL = { mass: 100, material: "jeeptire" };
const SPROPS_GEAR = { mass: 100, material: "gmod_ice" };

/** The file name of a model's path, without its extension. */
export const stemOfModel = (model: string): string => model.slice(model.lastIndexOf("/") + 1).replace(/\.mdl$/, "");

function spropsFamilyGeometry(stem: string): Geometry | undefined {
  for (const [i, pattern] of SPROPS_PATTERNS.entries()) {
    const [matched, thin, ...sizes] = pattern.exec(stem) ?? [];
    if (!matched) continue;
    const [a, b] = sizes.map((digits) => Number(digits.replace("_", ".")));
    const defaults = /wheel|moto/.test(stem) ? SPROPS_WHEEL : stem.startsWith("spur") ? SPROPS_GEAR : SPROPS_PLASTIC;
    return { ...defaults, shapes: [SPROPS_FAMILIES[i][1](thin, a, b)], shapeGuess: SIMPLIFIED };
  }
  return undefined;
}

/** Undefined if the name gives no size. */
export function geometryFromName(model: string): Geometry | undefined {
  const isSprops = model.includes("sprops/");
  const family = isSprops ? spropsFamilyGeometry(stemOfModel(model)) : undefined;
  const known = family ? undefined : propModelOf(model);
  if (!known?.dimensions.every(Number.isFinite)) return family;
  const { dimensions, mass, material, isEstimate } = known;
  const [a, b, c] = dimensions;
  const shapes = [c ? box(a, b, c) : b ? cylinder(a, b) : sphere(a)];
  if (isSprops) return { shapes, ...SPROPS_PLASTIC };
  const shapeGuess = isEstimate ? ESTIMATED : /tube|props_phx/.test(model) ? SIMPLIFIED : undefined;
  return { shapes, mass, material, shapeGuess, isMassGuessed: true };
}

const unknown = (shape: Convex, mass: number, standIn: string): Geometry => ({
  shapes: [shape],
  mass,
  material: "default",
  isStandIn: true,
  shapeGuess: `The model's size is not known, so ${standIn} stands in for it. Its .phy file gives the true shape.`,
  isMassGuessed: true,
});

export const UNKNOWN_PROP = unknown(box(12, 12, 12), 30, "a cube of 12 units");

/** Most of Wiremod's models weigh 1 kg, and stand on their origin. */
export const UNKNOWN_DEVICE = unknown(box(4, 4, 1.2, vec3(0, 0, 0.6)), 1, "a plate of 4 × 4 × 1.2 units");

export const UNKNOWN_BALL = unknown(sphere(6), 10, "a sphere of radius 6");

/** A sphere rolls whichever way the model's axle lies. */
export const UNKNOWN_WHEEL = { ...unknown(sphere(15), 20, "a sphere of radius 15"), material: "rubbertire" };
