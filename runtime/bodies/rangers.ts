import { pack } from "../../engine/math/packed";
import { ORIGIN, type Pose, poseToWorld, toWorld } from "../../engine/math/pose";
import { MAX_COORDINATE } from "../../engine/math/units";
import { maxAbs, type Vec3, vec3 } from "../../engine/math/vec3";
import { defineCall } from "../chip/call";
import { type CallParam, number, refine, vector } from "../chip/params";
import { SCAN_FUEL } from "../chip/quota";
import { Limit, RangerFlag, Slot } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import type { PhysicsDraft, RayResult } from "./physics";

export const RAY_FUEL = { base: 600, perShape: 150 };
export const HULL_FUEL = { base: 2000, perShape: 2500 };

/** The range of a hull's sides, in units. */
const MIN_HULL = 0.01;
const MAX_HULL = 1024;

const point = refine(vector, (value) => {
  if (!(maxAbs(value) <= MAX_COORDINATE))
    throw new HostCallError(`A ranger needs finite points and distances, of at most ${MAX_COORDINATE} units`);
  return value;
});

const bodyList: CallParam<ReadonlySet<number>, PhysicsDraft> = {
  stub: ["...number[]"],
  read(args, start, { run }) {
    const count = Math.max(0, args.count - start);
    if (count > Limit.RangerFilter)
      throw new HostCallError(`A ranger's list may have at most ${Limit.RangerFilter} bodies`);
    run.charge(count * SCAN_FUEL);
    const ids = new Set<number>();
    for (let i = start; i < args.count; i++) ids.add(args.number(i));
    return ids;
  },
};

function checkHull({ x, y, z }: Vec3): Vec3 {
  if (!(Math.min(x, y, z) >= 0 && Math.max(x, y, z) <= MAX_HULL))
    throw new HostCallError(`A hull is a vector whose sides are from 0 to ${MAX_HULL} units`);
  return vec3(Math.max(x, MIN_HULL), Math.max(y, MIN_HULL), Math.max(z, MIN_HULL));
}

function chipPose(physics: PhysicsDraft): Pose {
  const { carrierId, mount } = physics.run.chip.settings;
  return poseToWorld(physics.settingsOf(carrierId) ? physics.originOf(carrierId) : ORIGIN, mount);
}

function bodyFilter(flags: number, listed: ReadonlySet<number>): (id: number) => boolean {
  if (flags & RangerFlag.IgnoreBodies) return () => false;
  return flags & RangerFlag.Whitelist ? (id) => listed.has(id) : (id) => !listed.has(id);
}

function writeResult(shared: Float64Array, result: RayResult): void {
  pack(shared, Slot.Result, result.pos);
  pack(shared, Slot.RangerNormal, result.normal);
  shared[Slot.RangerDistance] = result.distance;
  shared[Slot.RangerFraction] = result.fraction;
  shared[Slot.RangerBody] = result.body?.id ?? (result.hit ? 0 : -1);
  shared[Slot.RangerStartSolid] = Number(result.startSolid);
}

export const RANGER_CALLS = {
  /**
   * Takes `RangerFlag`s, a start, an end, a hull's size and a list of bodies. Writes the result to the shared slots, and
   * returns the name of the material that was hit.
   */
  castRanger: defineCall({
    family: "ranger",
    params: [number, point, point, vector, bodyList],
    returns: "string?",
    handle(physics: PhysicsDraft, flags, start, end, hullSize, listed) {
      const { run } = physics;
      const frame = flags & RangerFlag.Local ? chipPose(physics) : undefined;
      const from = frame ? toWorld(frame, start) : start;
      const hull = flags & RangerFlag.Hull ? checkHull(hullSize) : undefined;
      const price = hull ? HULL_FUEL : RAY_FUEL;
      run.charge(price.base);
      const result = physics.cast({
        from,
        to: frame ? toWorld(frame, end) : end,
        hull,
        hitGround: !(flags & RangerFlag.IgnoreWorld),
        hitWater: Boolean(flags & RangerFlag.HitWater),
        hitSelf: Boolean(flags & (RangerFlag.HitSelf | RangerFlag.Whitelist | RangerFlag.IgnoreBodies)),
        listed,
        accepts: bodyFilter(flags, listed),
      });
      run.charge(result.shapesTested * price.perShape);
      const isZeroed = !result.hit && flags & RangerFlag.ZeroOnMiss;
      writeResult(run.sandbox.shared, isZeroed ? { ...result, pos: from, distance: 0, fraction: 0 } : result);
      return result.material?.name;
    },
  }),
};
