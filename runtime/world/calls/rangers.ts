import { type Body, originOf } from "../../../engine/body/body";
import { ORIGIN, poseToWorld, toWorld } from "../../../engine/math/pose";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { maxAbs, type Vec3, vec3 } from "../../../engine/math/vec3";
import { trace } from "../../../engine/queries/trace";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Limit, RangerFlag, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { share, vectorAt } from "./crossing";

const FIRST_LISTED = 11;
const MIN_HULL = 0.01;
const MAX_HULL = 1024;

function hullAt(args: Arguments, index: number): Vec3 {
  const { x, y, z } = vectorAt(args, index);
  if (!(Math.min(x, y, z) >= 0 && Math.max(x, y, z) <= MAX_HULL)) {
    throw new HostCallError(`A hull is a vector whose sides are from 0 to ${MAX_HULL} units`);
  }
  return vec3(Math.max(x, MIN_HULL), Math.max(y, MIN_HULL), Math.max(z, MIN_HULL));
}

function filterFor(run: Run, flags: number, args: Arguments): (body: Body) => boolean {
  const count = args.count - FIRST_LISTED;
  if (count > Limit.RangerFilter)
    throw new HostCallError(`A ranger's list may have at most ${Limit.RangerFilter} bodies`);
  run.sandbox.charge(Math.max(0, count) * PRICE.perFilteredBody);
  const listed = new Set<number>();
  for (let i = FIRST_LISTED; i < args.count; i++) listed.add(args.number(i));
  if (flags & RangerFlag.IgnoreBodies) return () => false;
  if (flags & RangerFlag.Whitelist) return (body) => listed.has(body.id);
  const own = flags & RangerFlag.HitSelf ? undefined : run.chip.contraption;
  return (body) => !listed.has(body.id) && !own?.has(body);
}

export function castRanger(run: Run, args: Arguments): string | undefined {
  run.require("ranger");
  const { sandbox, chip } = run;
  const flags = args.number(1);
  let from = vectorAt(args, 2);
  let to = vectorAt(args, 5);
  if (!(Math.max(maxAbs(from), maxAbs(to)) <= MAX_COORDINATE)) {
    throw new HostCallError(`A ranger needs finite points and distances, of at most ${MAX_COORDINATE} units`);
  }
  if (flags & RangerFlag.Local) {
    const carrier = run.changes.view(chip.settings.carrierId);
    const mount = poseToWorld(carrier ? originOf(carrier.settings.shape, carrier.motion) : ORIGIN, chip.settings.mount);
    from = toWorld(mount, from);
    to = toWorld(mount, to);
  }
  const hull = flags & RangerFlag.Hull ? hullAt(args, 8) : undefined;
  const accepts = filterFor(run, flags, args);
  sandbox.charge(hull ? PRICE.hull : PRICE.ray);
  const perShape = hull ? PRICE.hullPerShape : PRICE.rayPerShape;
  const found = trace(run.world, {
    from,
    to,
    hull,
    hitGround: !(flags & RangerFlag.IgnoreWorld),
    hitWater: Boolean(flags & RangerFlag.HitWater),
    accepts,
  });
  sandbox.charge(found.shapesTested * perShape);
  run.world.onBeam?.(from, found.pos, found.hit);

  const { shared } = sandbox;
  const zeroed = !found.hit && flags & RangerFlag.ZeroOnMiss;
  share(shared, Slot.Result, zeroed ? from : found.pos);
  share(shared, Slot.RangerNormal, found.normal);
  shared[Slot.RangerDistance] = zeroed ? 0 : found.distance;
  shared[Slot.RangerFraction] = zeroed ? 0 : found.fraction;
  shared[Slot.RangerBody] = found.body?.id ?? (found.hit ? 0 : -1);
  shared[Slot.RangerStartSolid] = Number(found.startSolid);
  return found.material?.name;
}
