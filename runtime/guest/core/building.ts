import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, stringify } from "./bridge";
import { flatten } from "./values";

/** A new body, as in a scene. It needs exactly one shape. */
export interface SpawnOptions {
  /** A box of this full size, in units. */
  box?: Vec;
  /** A sphere of this radius, in units. */
  sphere?: number;
  /** A cylinder along local Z, in units. */
  cylinder?: { radius: number; height: number };
  /** A capsule along local Z, in units, with its height from tip to tip. */
  capsule?: { radius: number; height: number };
  /** Its centre in the world, in units. */
  pos?: Vec;
  /** Its orientation in the world, in degrees. */
  angles?: Ang;
  /** Its world velocity, in units/s. */
  vel?: Vec;
  /** Its spin about its local axes, in deg/s. */
  angVelVector?: Vec;
  /** In kg. Without it, the material's density decides. */
  mass?: number;
  /** A material's name. */
  material?: string;
  /** How it is drawn, as `"#rrggbb"`. */
  color?: string;
  /** Fixed in place. */
  frozen?: boolean;
  /** No force moves it; `setVel` and `moveTo` do. */
  kinematic?: boolean;
  /** Nothing changes its spin. */
  fixedRotation?: boolean;
  /** False for none, or its own in units/s². */
  gravity?: boolean | number;
  /** False for no drag in air or water. */
  drag?: boolean;
  /** False for no collisions. */
  collide?: boolean;
  /** It reports what overlaps it, and stops nothing. */
  sensor?: boolean;
  /** The share of its velocity lost each second. */
  linearDamping?: number;
  /** The share of its spin lost each second. */
  angularDamping?: number;
  /** The damage that destroys it. */
  health?: number;
  /** The speed of an impact that destroys it, in units/s; true for that of glass. */
  breakable?: boolean | number;
  /** Blasts and burning bodies set it on fire. */
  flammable?: boolean;
  /** Its name. If this chip has already spawned a body of that name, it gets that one, so a reload makes no second. */
  name?: string;
}

/** How a marker looks. */
export interface MarkOptions {
  /** Draw a line to this world point, in place of a ball. */
  to?: Vec;
  /** The ball's diameter, in units. Default: 6. */
  size?: number;
  /** `"#rrggbb"`. */
  color?: string;
}

/** @internal */
export const asJson = (options: object): string =>
  stringify(options, (_, value) => (value instanceof Vec || value instanceof Ang ? flatten(value) : value));

/**
 * Makes a body with the chip's owner, in world units. It can be read and pushed at once; rangers and
 * other chips see it when the run has ended. It outlasts a reload, and is removed with the chip.
 */
export function spawn(options: SpawnOptions): Body {
  return bodyById(host.spawnBody(asJson(options))) as Body;
}

/**
 * Welds two bodies as they stand, or one to the world (`null`), in place of any weld that this chip
 * made between them. With a `forceLimit`, it breaks at forceLimit·30.325·√m in kg·unit/s².
 */
export function weld(a: Body, b: Body | null, forceLimit = 0): void {
  host.addWeld(a.id, b === null ? 0 : b.id, forceLimit);
}

/** Cuts every weld between two bodies, or between one and the world (`null`). */
export function unweld(a: Body, b: Body | null): void {
  host.cutJoints(a.id, b === null ? 0 : b.id, "weld");
}

/** Lets two bodies pass through each other, or one through the ground (`null`). With `on` false, they collide again. */
export function noCollide(a: Body, b: Body | null, on = true): void {
  const other = b === null ? 0 : b.id;
  if (on) host.addNoCollide(a.id, other);
  else host.cutNoCollide(a.id, other);
}

/** Draws a ball or a line at a world point, in units. It collides with nothing, and stays until its name is used again or the chip reloads. */
export function mark(name: string, pos: Vec, options?: MarkOptions): void {
  host.setMarker(name, asJson({ ...options, pos }));
}

/** Removes a marker. */
export function unmark(name: string): void {
  host.removeMarker(name);
}
