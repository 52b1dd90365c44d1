/** The JSON that `Call.MeasureBody` gives, and that of E2's searches. The host reads this too. */

type Triple = [number, number, number];

/** For (body). None of it ever changes. Places are in the body's frame. */
export interface BodyGeometryInfo {
  /** As the game calls it. */
  readonly className: string;
  readonly isOwned: boolean;
  readonly min: Triple;
  readonly max: Triple;
  readonly volume: number;
  readonly area: number;
  readonly color?: string;
  readonly maxHealth: number;
}

/** For (body, "state"). */
export interface BodyPhysicsInfo {
  readonly gravity: boolean;
  readonly drag: boolean;
  readonly solid: boolean;
  readonly worldOnly: boolean;
  readonly held: boolean;
  /** Each joint that holds: its type, the body at its other end or 0, and whether this body is its `a`. */
  readonly joints: [type: string, other: number, isFirst: boolean][];
}

/** For (0). For (0, "contents", x, y, z), the answer is the bare word "solid", "water" or "empty". */
export interface WorldInfo {
  readonly airDensity: number;
  readonly speedLimit: number;
  /** deg/s */
  readonly spinLimit: number;
  /** How many more bodies the chip may spawn. */
  readonly spawnsLeft: number;
}

export interface FoundBodies {
  /** Oldest first. */
  readonly ids: number[];
  /** By id, for those that are no "prop_physics". */
  readonly classes: Record<number, string>;
}
