/** One cast, kept within what the host allows. */
import { Most } from "../../guest/protocol";
import { componentsMap } from "./components";
import { unlessRefused } from "./entity";
import { warnOnce } from "./errors";

export interface Trace extends RangerResult {
  readonly from: Vec;
  readonly to: Vec;
}

/** In units. Scripts ask for 999999999 when they mean no limit. */
const LONGEST_CAST = 1e6;
const LARGEST_HULL = 1024;

function fewEnough(bodies: readonly Body[] | undefined): readonly Body[] | undefined {
  if (!bodies || bodies.length <= Most.RangerFilter) return bodies;
  warnOnce(`A ranger's filter holds at most ${Most.RangerFilter} bodies; the rest are left out.`);
  return bodies.slice(0, Most.RangerFilter);
}

/** A hull is a size, or two corners from the point that is swept. As in the game, an endless point gives no ranger. */
export function castTrace(from: Vec, end: Vec, options: RangerOptions, corner?: Vec, opposite?: Vec): Trace | null {
  const length = end.distance(from);
  if (!Number.isFinite(length + (corner?.length() ?? 0) + (opposite?.length() ?? 0))) return null;
  const to =
    length > LONGEST_CAST
      ? end
          .sub(from)
          .mul(LONGEST_CAST / length)
          .add(from)
      : end;
  const size = opposite ? corner?.sub(opposite) : corner;
  const hull = size && componentsMap(size, (side) => Math.min(Math.abs(side), LARGEST_HULL));
  const middle = opposite && corner?.add(opposite).mul(0.5);
  const all = { ...options, ignore: fewEnough(options.ignore), only: fewEnough(options.only), hull, hitSelf: true };
  return unlessRefused(null, () => {
    const found = middle ? rangerOffset(from.add(middle), to.add(middle), all) : rangerOffset(from, to, all);
    return Object.assign(found, { from, to, pos: middle ? found.pos.sub(middle) : found.pos });
  });
}
