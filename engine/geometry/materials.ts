/** The friction and restitution of a material, or of a contact between two materials. */
export interface SurfaceProperties {
  /** The coefficient of kinetic friction. */
  readonly friction: number;
  /** The coefficient of static friction. */
  readonly staticFriction: number;
  readonly elasticity: number;
}

export interface Material extends SurfaceProperties {
  readonly name: string;
  /** kg/m³ */
  readonly density: number;
  /** The damping rate, in 1/s, applied to any body that touches the material. */
  readonly damping: number;
  /** Overrides of the combined values for contacts with particular materials, keyed by the other material's name. */
  readonly against: ReadonlyMap<string, Partial<SurfaceProperties>>;
  /** If true, contacts have no friction and no restitution, whatever the other material is. */
  readonly slick?: boolean;
}

export type Combine = "multiply" | "average";

type Row = [friction: number, elasticity: number, density: number, damping?: number];

/** The Source engine's surface properties. */
const SOURCE: Record<string, Row> = {
  default: [0.8, 0.25, 2000],
  metal: [0.8, 0.25, 2700],
  phx: [Math.sqrt(0.64199), 0.25, 2700],
  metal_bouncy: [0, 1000, 10000],
  wood: [0.8, 0.1, 700],
  concrete: [0.8, 0.2, 2400],
  dirt: [0.8, 0.01, 1600],
  grass: [0.8, 0.01, 1600],
  sand: [0.8, 0.01, 1600],
  mud: [0.6, 0.01, 1600, 6],
  slime: [0.9, 0.1, 2000, 200],
  glass: [0.5, 0.2, 2700],
  ice: [0.1, 0.1, 917],
  gmod_ice: [0.01, 0.01, 2000],
  gmod_bouncy: [0.5, 1000, 10000],
  rubber: [0.8, 0.2, 1600],
  rubbertire: [1, 0.2, 1600],
  phx_rubbertire: [3, 0.2, 1600],
  plastic: [0.8, 0.01, 500],
  paper: [0.8, 0.01, 500],
  flesh: [0.8, 0.25, 900],
};

/**
 * The other materials of CryEngine's tables. Each has the friction and elasticity of `metal`, `concrete` or `default`.
 */
const OTHERS: Record<string, Row> = {
  iron: [0.8, 0.25, 7500],
  lead: [0.8, 0.25, 11400],
  gold: [0.8, 0.25, 19300],
  steel: [0.8, 0.25, 7850],
  aluminium: [0.8, 0.25, 2700],
  brick: [0.8, 0.2, 1900],
  stone: [0.8, 0.2, 2600],
  diamond: [0.8, 0.25, 3500],
  water: [0.8, 0.25, 1000],
};

/** CryEngine's table of dry friction. Where it gives a range, this is the midpoint. */
const PAIRS: [string, string, number][] = [
  ["aluminium", "aluminium", 1.9],
  ["aluminium", "steel", 0.61],
  ["brick", "brick", 0.65],
  ["diamond", "diamond", 0.1],
  ["glass", "glass", 0.94],
  ["glass", "metal", 0.6],
  ["gold", "gold", 3.25],
  ["ice", "ice", 0.1],
  ["rubber", "concrete", 2.5],
  ["steel", "steel", 0.74],
  ["wood", "stone", 0.4],
  ["wood", "wood", 0.375],
  ["stone", "stone", 0.55],
];

/** Two Source materials combine as in Garry's Mod, unless `allPairs` applies the `PAIRS` table to them too. */
export function builtInMaterials(allPairs: boolean): Map<string, Material> {
  const pairs = PAIRS.filter(([a, b]) => allPairs || a in OTHERS || b in OTHERS);
  return new Map(
    Object.entries({ ...SOURCE, ...OTHERS }).map(([name, [friction, elasticity, density, damping = 0]]) => {
      const against = new Map(pairs.filter(([a]) => a === name).map(([, b, friction]) => [b, { friction }]));
      return [name, { name, friction, staticFriction: friction, elasticity, density, damping, against }];
    }),
  );
}

export function combineMaterials(a: Material, b: Material, combine: Combine): SurfaceProperties {
  if (a.slick || b.slick) return { friction: 0, staticFriction: 0, elasticity: 0 };
  const mix = (p: number, q: number): number => (combine === "average" ? (p + q) / 2 : p * q);
  const pair = a.against.get(b.name) ?? b.against.get(a.name);
  return {
    friction: pair?.friction ?? mix(a.friction, b.friction),
    staticFriction: pair?.staticFriction ?? pair?.friction ?? mix(a.staticFriction, b.staticFriction),
    elasticity: Math.min(1, pair?.elasticity ?? mix(a.elasticity, b.elasticity)),
  };
}

export const MATERIAL_NAMES: readonly string[] = Object.keys({ ...SOURCE, ...OTHERS });
