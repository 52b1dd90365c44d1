export interface Material {
  readonly name: string;
  /** A contact's friction is the product of its two materials'. */
  readonly friction: number;
  /** A contact's restitution is the product of its two materials', capped at 1. */
  readonly elasticity: number;
  /** kg/m³ */
  readonly density: number;
}

/** The Source engine's surface properties: friction, elasticity, density. */
const TABLE: Record<string, [number, number, number]> = {
  default: [0.8, 0.25, 2000],
  metal: [0.8, 0.25, 2700],
  phx: [Math.sqrt(0.64199), 0.25, 2700],
  metal_bouncy: [0, 1000, 10000],
  wood: [0.8, 0.1, 700],
  concrete: [0.8, 0.2, 2400],
  dirt: [0.8, 0.01, 1600],
  grass: [0.8, 0.01, 1600],
  sand: [0.8, 0.01, 1600],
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

export const MATERIALS: ReadonlyMap<string, Material> = new Map(
  Object.entries(TABLE).map(([name, [friction, elasticity, density]]) => [
    name,
    { name, friction, elasticity, density },
  ]),
);
