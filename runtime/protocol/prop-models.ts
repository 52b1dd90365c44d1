/** Sizes of Garry's Mod's models, which E2's props and the dupe importer share. Each shape is centred on its origin. */

/** The side and the thickness of a PHX or hunter plate, in units. */
const PLATE_SIDE = 47.45;
const PLATE_THICKNESS = 3;

/**
 * Each line has a model's file name, material, mass in kg and dimensions. The dimensions are a box's three sides, a
 * cylinder's radius and height, or a sphere's radius.
 */
const NAMED_MODELS = `
oildrum001 metal 30 14.5 45
oildrum001_explosive metal 30 14.5 45
bluebarrel001 plastic 60 15 56
canister01a metal 40 5 58
propane_tank001a metal 15 5 36
propanecanister001a metal 10 7 20
metalgascan metal 20 8 20 30
popcan01a metal 1 2 6
glassjug01 glass 2 4 13
glassbottle01a glass 1 2 15
watermelon01 flesh 6 7.5
sawblade001a metal 15 16 1
harpoon002a metal 15 116 3 3
cinderblock01a concrete 20 8 8 16
trafficcone001a plastic 5 7 31
wood_crate001a wood 30 40 40 40
wood_crate001a_damaged wood 30 40 40 40
wood_crate002a wood 60 40 69 40
wood_pallet001a wood 40 65 65 8
furniturewashingmachine001a metal 100 29 29 38
furniturefridge001a metal 150 30 30 76
filecabinet02 metal 60 24 16 36
breenglobe plastic 10 8
cargo_container01 metal 5000 128 388 128
helicopter_bomb01 metal 85 15
combine_mine01 metal 30 12 12
combine_rifle_ammo01 metal 2 3 12
grenadeammo metal 1 2 8
hgibs flesh 3 4
hoverball metal 10 6
cannonball metal 100 12
cannonball_solid metal 100 12
soccerball rubber 5 7.5
ww2bomb metal 200 60 16 16
amraam metal 150 140 8 8
mk-82 metal 240 90 12 12
plate plastic 1 3 3 3
`;

/** A hunter model's name counts plates: 025 is 0.25, 105 and 150 are 1.5, and 16 is 16. */
function plateLength(digits: string): number {
  const plates = digits === "105" ? 1.5 : /^0|^...$/.test(digits) ? Number(`${digits[0]}.${digits.slice(1)}`) : +digits;
  return plates * PLATE_SIDE;
}

/** Reads a model's dimensions from its name, in the order that `NAMED_MODELS` uses. */
function dimensionsFromName(path: string, stem: string, numbers: string[]): number[] | undefined {
  if (path.includes("sprops/")) {
    const [a, b, c] = numbers.map((digits) => Number(digits.replace("_", ".")));
    if (c && /^(rect|cube)_$/.test(stem)) return [b, a, c];
    if (b && /^(cylinder|tube)_$/.test(stem)) return [a / 2, b];
    return a && stem === "sphere_" ? [a / 2] : undefined;
  }
  if (!/hunter\/|props_phx\/construct\//.test(path)) return undefined;
  const [a, b, c] = numbers.map(plateLength);
  if (!a) return undefined;
  if (stem === "cube" && c) return [a, b, c];
  if (stem === "tube" && c) return [a / 2, c];
  if (stem === "circle") return [a / 2, PLATE_THICKNESS];
  if (stem === "sphere") return [a / 2];
  if (stem === "plate") return b ? [a, b, PLATE_THICKNESS] : [PLATE_THICKNESS, a, PLATE_THICKNESS];
  return /^\w+_(plate|panel)$/.test(stem) ? [a, b ?? a, PLATE_THICKNESS] : undefined;
}

/** In kg/unit³, for the models whose dimensions come from their names. */
const MODEL_DENSITY = 0.003;

/** Every SProps box has this mass in kg, whatever its size. */
const SPROPS_BOX_MASS = 24;

export interface PropModel {
  /** A box's three sides, a cylinder's radius and height, or a sphere's radius. */
  readonly dimensions: number[];
  readonly material: string;
  /** kg */
  readonly mass: number;
  /** False if the dimensions come from the model's name. */
  readonly isEstimate: boolean;
}

const volumeOf = ([a, b, c]: number[]): number =>
  c ? a * b * c : b ? Math.PI * a * a * b : (4 / 3) * Math.PI * a * a * a;

/** Undefined for a model that is not in the table, and whose name gives no size. */
export function propModelOf(model: string): PropModel | undefined {
  const path = model.toLowerCase();
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1, -".mdl".length);
  const at = /^[\w-]+$/.test(name) ? NAMED_MODELS.indexOf(`\n${name} `) : -1;
  if (at >= 0) {
    const [, material, mass, ...sizes] = NAMED_MODELS.slice(at + 1, NAMED_MODELS.indexOf("\n", at + 1)).split(" ");
    return { dimensions: sizes.map(Number), material, mass: Number(mass), isEstimate: true };
  }
  const [, stem, numbers] = /^([a-z_]+)(\d[\d_x]*)$/.exec(name) ?? [];
  const dimensions = stem && dimensionsFromName(path, stem, numbers.split("x"));
  if (!dimensions) return undefined;
  const isSpropsBox = path.includes("sprops/") && dimensions.length === 3;
  return {
    dimensions,
    material: /(wood|glass|metal)_/.exec(stem)?.[1] ?? "phx",
    mass: isSpropsBox ? SPROPS_BOX_MASS : Math.max(1, Math.round(volumeOf(dimensions) * MODEL_DENSITY)),
    isEstimate: false,
  };
}
