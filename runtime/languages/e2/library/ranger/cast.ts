/** Casts one ray or hull, within the host's limits. Scripts cast dozens per tick, so this bypasses the script API. */
import { Limit, RangerFlag, Slot } from "../../../../protocol/index";
import { bodyWithId, host, sharedNumbers, vectorInSlot } from "../core/bridge";
import { softError, warnOnce } from "../core/errors";
import { Vector } from "../core/values";
import { componentsMap } from "../vector/components";

export interface Trace extends RangerResult {
  readonly from: Vec;
  readonly to: Vec;
}

/** In units. Scripts pass distances such as 999999999 to mean "no limit". */
const MAX_CAST_LENGTH = 1e6;
const MAX_HULL_SIZE = 1024;

const NO_HULL = new Vector(0, 0, 0);

function castOnHost(from: Vec, to: Vec, flags: number, listed: number[], hull: Vec): Trace | null {
  let material: unknown;
  try {
    const all = flags | RangerFlag.HitSelf;
    // The list usually has only the carrier, and spreading it takes longer than the rest of this function.
    material =
      listed.length === 1
        ? host.castRanger(all, from.x, from.y, from.z, to.x, to.y, to.z, hull.x, hull.y, hull.z, listed[0])
        : host.castRanger(all, from.x, from.y, from.z, to.x, to.y, to.z, hull.x, hull.y, hull.z, ...listed);
  } catch (error) {
    return softError((error as Error).message, null);
  }
  const found = sharedNumbers;
  const id = found[Slot.RangerBody];
  return {
    from,
    to,
    hit: id >= 0,
    distance: found[Slot.RangerDistance],
    fraction: found[Slot.RangerFraction],
    pos: vectorInSlot(Slot.Result),
    hitNormal: vectorInSlot(Slot.RangerNormal),
    startSolid: found[Slot.RangerStartSolid] === 1,
    hitWorld: id === 0,
    body: id > 0 ? bodyWithId(id) : null,
    material: (material as string | undefined) ?? "",
  };
}

function truncateFilter(ids: number[]): number[] {
  if (ids.length <= Limit.RangerFilter) return ids;
  warnOnce(`A ranger's filter holds at most ${Limit.RangerFilter} bodies; the rest are left out.`);
  return ids.slice(0, Limit.RangerFilter);
}

/**
 * `flags` are `RangerFlag` bits, and `ids` are the bodies in the filter. A hull is either a size (`corner` alone) or
 * two corners relative to the swept point. As in Wiremod, a point that is not finite returns no ranger.
 */
export function castTrace(
  from: Vec,
  end: Vec,
  flags: number,
  ids: number[],
  corner?: Vec,
  opposite?: Vec,
): Trace | null {
  const length = end.distance(from);
  if (!Number.isFinite(length)) return null;
  const fraction = MAX_CAST_LENGTH / length;
  const to = fraction < 1 ? end.sub(from).mul(fraction).add(from) : end;
  if (!corner) return castOnHost(from, to, flags, truncateFilter(ids), NO_HULL);
  const size = opposite ? corner.sub(opposite) : corner;
  if (!Number.isFinite(size.length())) return null;
  const hull = componentsMap(size, (side) => Math.min(Math.abs(side), MAX_HULL_SIZE));
  const middle = opposite ? corner.add(opposite).mul(0.5) : NO_HULL;
  const trace = castOnHost(from.add(middle), to.add(middle), flags | RangerFlag.Hull, truncateFilter(ids), hull);
  return trace && { ...trace, from, to, pos: trace.pos.sub(middle) };
}
