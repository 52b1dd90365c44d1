import { RangerFlag, Slot } from "../../protocol/index";
import { RADIANS } from "../math/scalar";
import { Vec } from "../math/vec";
import { type Body, bodyById, vecAt } from "./body";
import { host, shared } from "./bridge";

/** A ranger's filters and shape. A ranger is a ray cast or, with `hull`, a box cast. */
export interface RangerOptions {
  /** The bodies to pass through, at most 250. */
  ignore?: readonly Body[];
  /** The only bodies to hit, at most 250. The list may include the chip's own bodies. The ground is still hit. */
  only?: readonly Body[];
  /** Whether to hit the chip's own contraption too. Default: false. */
  hitSelf?: boolean;
  /** Whether to hit bodies. Default: true. */
  hitBodies?: boolean;
  /** Whether to pass through the ground. Default: false. */
  ignoreWorld?: boolean;
  /** Whether to hit the surface of water from above. The hit's material is `"water"`. Default: false. */
  hitWater?: boolean;
  /** If true, a miss has a `distance` and a `fraction` of 0, and its `pos` is the start point. Default: false. */
  zeroOnMiss?: boolean;
  /** Sweeps a world-aligned box with these side lengths, in units, instead of a ray. */
  hull?: Vec;
}

/** The result of a ranger. For a miss, `distance` is the full length, `fraction` is 1 and `pos` is the end point. */
export interface RangerResult {
  /** Whether anything was hit. */
  readonly hit: boolean;
  /** The distance from the start point, in units. */
  readonly distance: number;
  /** The distance as a fraction of the full length. */
  readonly fraction: number;
  /** The point at which the ray or the hull's centre stopped, in the world frame. */
  readonly pos: Vec;
  /** The surface's unit normal in the world frame. The normal is zero for a miss, and for a start inside a solid. */
  readonly hitNormal: Vec;
  /** The body that was hit. Null for the ground and for a miss. */
  readonly body: Body | null;
  /** Whether the ground or water was hit. */
  readonly hitWorld: boolean;
  /** Whether the ranger started inside the solid that it hit. */
  readonly startSolid: boolean;
  /** The name of the material that was hit. Empty for a miss. */
  readonly material: string;
}

const ORIGIN = new Vec(0, 0, 0);
const DEFAULTS: RangerOptions = {};

function cast(frame: number, from: Vec, to: Vec, options: RangerOptions = DEFAULTS): RangerResult {
  const { hull = ORIGIN, only, ignore } = options;
  const flags =
    frame |
    (hull === ORIGIN ? 0 : RangerFlag.Hull) |
    (only ? RangerFlag.Whitelist : 0) |
    (options.hitSelf ? RangerFlag.HitSelf : 0) |
    (options.hitBodies === false ? RangerFlag.IgnoreBodies : 0) |
    (options.ignoreWorld ? RangerFlag.IgnoreWorld : 0) |
    (options.hitWater ? RangerFlag.HitWater : 0) |
    (options.zeroOnMiss ? RangerFlag.ZeroOnMiss : 0);
  const listed = only ? only.filter((body) => !ignore?.includes(body)) : ignore;
  const material = listed
    ? host.castRanger(flags, from.x, from.y, from.z, to.x, to.y, to.z, hull.x, hull.y, hull.z, ...listed.map(idOf))
    : host.castRanger(flags, from.x, from.y, from.z, to.x, to.y, to.z, hull.x, hull.y, hull.z);
  const id = shared[Slot.RangerBody];
  return {
    hit: id >= 0,
    distance: shared[Slot.RangerDistance],
    fraction: shared[Slot.RangerFraction],
    pos: vecAt(Slot.Result),
    hitNormal: vecAt(Slot.RangerNormal),
    body: id > 0 ? bodyById(id) : null,
    hitWorld: id === 0,
    startSolid: shared[Slot.RangerStartSolid] === 1,
    material: (material as string | undefined) ?? "",
  };
}

const idOf = (body: Body): number => body.id;

/**
 * Casts `distance` units along the chip's **up** axis. A negative distance casts down. The ranger ignores the chip's
 * own contraption.
 */
export function ranger(distance: number, options?: RangerOptions): RangerResult;
/** Casts `distance` units from the chip along its local direction (ySkew, −xSkew, 1). */
export function ranger(distance: number, xSkew: number, ySkew: number, options?: RangerOptions): RangerResult;
export function ranger(distance: number, a?: RangerOptions | number, ySkew = 0, options?: RangerOptions): RangerResult {
  if (typeof a !== "number") return cast(RangerFlag.Local, ORIGIN, new Vec(0, 0, distance), a);
  return cast(RangerFlag.Local, ORIGIN, new Vec(ySkew, -a, 1).normalized().mul(distance), options);
}

/** Casts `distance` units from the chip along its local direction (−cos x·sin y, sin x, cos x·cos y), for angles in degrees. */
export function rangerAngle(distance: number, x: number, y: number, options?: RangerOptions): RangerResult {
  const level = Math.cos(x * RADIANS);
  const direction = new Vec(-level * Math.sin(y * RADIANS), Math.sin(x * RADIANS), level * Math.cos(y * RADIANS));
  return cast(RangerFlag.Local, ORIGIN, direction.mul(distance), options);
}

/** Casts between two world points, in units. The ranger ignores the chip's own contraption. */
export function rangerOffset(from: Vec, to: Vec, options?: RangerOptions): RangerResult;
/** Casts `distance` units from a world point along a world direction of any length. */
export function rangerOffset(distance: number, from: Vec, direction: Vec, options?: RangerOptions): RangerResult;
export function rangerOffset(a: Vec | number, b: Vec, c?: Vec | RangerOptions, options?: RangerOptions): RangerResult {
  if (typeof a !== "number") return cast(0, a, b, c as RangerOptions);
  return cast(0, b, (c as Vec).normalized().mul(a).add(b), options);
}
