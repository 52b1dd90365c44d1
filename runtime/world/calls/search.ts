/** E2's searches. As in the game, they go by class, and find whatever a sphere or a box touches. */
import type { BodyState } from "../../../engine/body/body";
import { boundsOfColliders, cornersOf } from "../../../engine/geometry/extent";
import { type Bounds, boundsOf } from "../../../engine/math/bounds";
import { toLocal, toWorld } from "../../../engine/math/pose";
import { length, sub, type Vec3, vec3 } from "../../../engine/math/vec3";
import { matchesPattern } from "../../../engine/queries/name-pattern";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import type { FoundBodies } from "../../protocol/measure-types";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { textAt, vectorAt } from "./crossing";
import { classOf, PLAIN_CLASS } from "./measures";

export const MAX_PATTERN = 64;

interface Search {
  /** For names, in small letters. */
  readonly pattern: string;
  readonly centre: Vec3;
  readonly radius: number;
}

/** How far a point is outside a box, along each axis. */
function gapTo([min, max]: Bounds, point: Vec3): Vec3 {
  const [x, y, z] = (["x", "y", "z"] as const).map((k) => Math.max(0, min[k] - point[k], point[k] - max[k]));
  return vec3(x, y, z);
}

function touches(run: Run, { settings, motion }: BodyState, { centre, radius }: Search, half?: Vec3): boolean {
  const { colliders: pieces, boundingRadius: reach } = settings.shape;
  const distance = length(sub(motion.pos, centre));
  if (distance > radius + 3 * reach) return false;
  if (distance <= (half ? Math.min(half.x, half.y, half.z) : radius)) return true;
  run.sandbox.charge((1 + pieces.length) * PRICE.surveyPerBody);
  const box = boundsOfColliders(pieces);
  if (!half) return length(gapTo(box, toLocal(motion, centre))) <= radius;
  const gap = gapTo(boundsOf(cornersOf(box).map((corner) => toWorld(motion, corner))), centre);
  return gap.x <= half.x && gap.y <= half.y && gap.z <= half.z;
}

/** After the arguments of `Call.FindBodies` come a pattern for the class, and perhaps the half size of a box in the sphere. */
export function searchBodies(run: Run, ids: readonly number[], search: Search, args: Arguments): FoundBodies {
  const classes = textAt(args, 6);
  if (classes.length > MAX_PATTERN) throw new HostCallError(`A pattern has at most ${MAX_PATTERN} characters`);
  run.sandbox.charge(ids.length * 5 * classes.length);
  const half = args.count > 7 ? vectorAt(args, 7) : undefined;
  const found: FoundBodies = { ids: [], classes: {} };
  for (const id of ids) {
    const name = run.changes.settingsOf(id)?.name;
    if (name === undefined || !matchesPattern(name.toLowerCase(), search.pattern)) continue;
    const className = classOf(run, name);
    if (!matchesPattern(className, classes) || !touches(run, run.body(id), search, half)) continue;
    found.ids.push(id);
    if (className !== PLAIN_CLASS) found.classes[id] = className;
  }
  return found;
}
