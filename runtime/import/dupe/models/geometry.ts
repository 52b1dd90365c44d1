import type { Convex } from "./convex";

/** The properties that the game takes from a model, and that a dupe does not hold. */
export interface Geometry {
  readonly shapes: readonly Convex[];
  /** The default mass, in kg. */
  readonly mass: number;
  /** The name of the default material among Source's surface properties. */
  readonly material: string;
  /** The report's sentence, if the shapes are not the model's own. */
  readonly shapeGuess?: string;
  /** The shapes to draw, if they are not those that collide. */
  readonly drawn?: readonly Convex[];
  /** True if not even the model's size is known. */
  readonly isStandIn?: boolean;
  readonly isMassGuessed?: boolean;
}
