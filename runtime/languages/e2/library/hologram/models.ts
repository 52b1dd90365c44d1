/** The names and bounding box sizes of Wiremod's hologram models. */
import type { E2Array } from "../core/values";

const HOLOGRAM_SHAPES = [
  "cone cplane cube cylinder hexagon icosphere icosphere2 icosphere3 octagon plane prism pyramid right_prism",
  "sphere sphere2 sphere3 tetra torus torus2 torus3",
  "hq_cone hq_cubinder hq_cylinder hq_dome hq_icosphere hq_sphere hq_torus_oldsize",
  "rcube rcylinder hq_hdome hq_rcube hq_rcylinder hq_stube hq_torus hq_tube".replace(/\w+/g, "$& $&_thick $&_thin"),
]
  .join(" ")
  .split(" ");

/** Legacy names. Any other legacy name is a current name without the underscore after `hq`. */
const OLD_SHAPE_NAMES = new Map(
  Object.entries({
    dome: "hq_dome",
    dome2: "hq_hdome",
    hqcylinder2: "hq_cylinder",
    hqicosphere2: "hq_icosphere",
    hqsphere2: "hq_sphere",
    hqtorus: "hq_torus_oldsize",
    hqtorus2: "hq_torus_oldsize",
    hqtorus3: "hq_torus_thick",
    hqhdome2: "hq_hdome_thin",
    hqhdome3: "hq_hdome_thick",
    hqtube2: "hq_tube_thin",
    hqtube3: "hq_tube_thick",
    hqstube2: "hq_stube_thin",
    hqstube3: "hq_stube_thick",
    hqrcube2: "hq_rcube_thick",
    hqrcube3: "hq_rcube_thin",
    hqrcylinder2: "hq_rcylinder_thin",
    hqrcylinder3: "hq_rcylinder_thick",
  }),
);

export interface HologramModel {
  readonly path: string;
  readonly shape: string;
  readonly size: readonly number[];
}

const hologramModelCache = new Map<string, HologramModel>();

/** Measured from the hulls in Wiremod's models. */
function shapeSize(shape: string): number[] {
  const torus = { hq_torus: 1.5, hq_torus_thick: 3, hq_torus_thin: 0.6 }[shape];
  if (torus) return [12, 12, torus];
  if (shape === "hq_torus_oldsize") return [15, 15, 3];
  if (shape.includes("dome")) return [12, 12, 6];
  return Array(3).fill(shape.startsWith("torus") ? 15 : /^(r|cplane)/.test(shape) ? 12.5 : 12);
}

/** Undefined for a name that is neither a shape nor a model's path. */
export function hologramModel(name: string): HologramModel | undefined {
  if (hologramModelCache.has(name)) return hologramModelCache.get(name);
  const bare = /^models\/holograms\/(\w+)\.mdl$/.exec(name)?.[1] ?? name;
  const shape = OLD_SHAPE_NAMES.get(bare) ?? bare.replace(/^hq(?!_)/, "hq_");
  const isShape = HOLOGRAM_SHAPES.includes(shape);
  if (!isShape && !name.toLowerCase().endsWith(".mdl")) return undefined;
  const model = isShape
    ? { path: `models/holograms/${shape}.mdl`, shape, size: shapeSize(shape) }
    : { path: name, shape: "cube", size: shapeSize("cube") };
  hologramModelCache.set(name, model);
  return model;
}

/**
 * An array of the names of the hologram shapes.
 * @e2 holoModelList(): array
 */
export function hologramShapeNames(): E2Array {
  return [undefined, ...HOLOGRAM_SHAPES];
}

/**
 * Always 1: any model is accepted. A model that is not a hologram shape is drawn as a cube.
 * @e2 holoModelAny(): number
 */
export function hologramTakesAnyModel(): number {
  return 1;
}
