import type { Ang } from "../math/ang";
import type { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host } from "./bridge";
import { optionsToJson } from "./options";

/** The settings of a new body, with the same meanings as in a scene. Exactly one shape is required. */
export interface SpawnOptions {
  /** A box with these side lengths, in units. */
  box?: Vec;
  /** A sphere of this radius, in units. */
  sphere?: number;
  /** A cylinder along local Z, in units. */
  cylinder?: { radius: number; height: number };
  /** A capsule along local Z, in units. The height is measured from tip to tip. */
  capsule?: { radius: number; height: number };
  /** The position in the world frame, in units. */
  pos?: Vec;
  /** The orientation in the world frame, in degrees. */
  angles?: Ang;
  /** The velocity in the world frame, in units/s. */
  vel?: Vec;
  /** The angular velocity about the local axes, in deg/s. */
  angVelVector?: Vec;
  /** The mass, in kg. By default, the mass follows from the material's density. */
  mass?: number;
  /** The name of the body's material. */
  material?: string;
  /** The colour, as `"#rrggbb"`. */
  color?: string;
  /** True freezes the body in place. */
  frozen?: boolean;
  /** True makes the body kinematic: forces do not move it, but `setVel` and `moveTo` do. */
  kinematic?: boolean;
  /** True prevents torques and collisions from changing the angular velocity. */
  fixedRotation?: boolean;
  /** False switches gravity off. A number gives the body its own gravity, in units/s². */
  gravity?: boolean | number;
  /** False switches off drag in air and water. */
  drag?: boolean;
  /** False switches off collisions. */
  collide?: boolean;
  /** True makes the body a sensor, which reports overlaps but blocks nothing. */
  sensor?: boolean;
  /** The fraction of the velocity that is lost per second. */
  linearDamping?: number;
  /** The fraction of the angular velocity that is lost per second. */
  angularDamping?: number;
  /** The total damage that destroys the body. */
  health?: number;
  /** The impact speed that destroys the body, in units/s. True selects the speed that breaks glass. */
  breakable?: boolean | number;
  /** True lets blasts and burning bodies ignite the body. */
  flammable?: boolean;
  /**
   * The body's name. If this chip has already spawned a body with this name, `spawn` returns that body, so a reload
   * creates no duplicate.
   */
  name?: string;
}

/** A marker's appearance. */
export interface MarkOptions {
  /** Draws a line to this world point, instead of a ball. */
  to?: Vec;
  /** The ball's diameter, in units. Default: 6. */
  size?: number;
  /** The colour, as `"#rrggbb"`. */
  color?: string;
}

/**
 * Creates a body that belongs to the chip's owner. Lengths are in world units. The script can read and push the body at
 * once. Rangers and other chips see it after this run ends. The body survives a reload, and is removed with the chip.
 */
export function spawn(options: SpawnOptions): Body {
  return bodyById(host.spawnBody(optionsToJson(options))) as Body;
}

/**
 * Welds two bodies in their current poses, or welds a body to the world (`null`). The weld replaces any weld that this
 * chip made between them. With a `forceLimit`, the weld breaks at a force of forceLimit·30.325·√m, in kg·unit/s².
 */
export function weld(a: Body, b: Body | null, forceLimit = 0): void {
  host.addWeld(a.id, b === null ? 0 : b.id, forceLimit);
}

/** Removes every weld between two bodies, or between a body and the world (`null`). */
export function unweld(a: Body, b: Body | null): void {
  host.cutJoints(a.id, b === null ? 0 : b.id, "weld");
}

/**
 * Switches off collisions between two bodies, or between a body and the ground (`null`). If `on` is false, they collide
 * again.
 */
export function noCollide(a: Body, b: Body | null, on = true): void {
  const other = b === null ? 0 : b.id;
  if (on) host.addNoCollide(a.id, other);
  else host.cutNoCollide(a.id, other);
}

/**
 * Draws a marker: a ball or a line at a world point, in units. A marker collides with nothing. It stays until its name
 * is used again or the chip reloads.
 */
export function mark(name: string, pos: Vec, options?: MarkOptions): void {
  host.setMarker(name, optionsToJson({ ...options, pos }));
}

/** Removes a marker. */
export function unmark(name: string): void {
  host.removeMarker(name);
}
