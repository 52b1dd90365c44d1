/** Each moving joint's range and starting position, and the gears that stand for mimic joints. */
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { clamp } from "../../../engine/math/units";
import { quote } from "../../text/suggestions";
import type { ImportReport } from "../output/report";
import { rounded } from "../output/scene-text";
import { UNITS_PER_METRE } from "./attributes";
import type { Joint } from "./robot";
import { DECIMALS } from "./shapes";

/** A gear's range of ratios, and of offsets. */
const MAX_FACTOR = 1e6;

/** A follower's limits are dropped if they leave the leader less than this fraction of its own range. */
const MIN_OVERLAP = 0.02;

type Range = readonly [min: number, max: number];

const UNLIMITED: Range = [-Infinity, Infinity];

/** A joint's position is `factor` times the position of `leader`, plus `offset`. The leader mimics no joint. */
export interface Coupling {
  readonly leader: Joint;
  readonly factor: number;
  readonly offset: number;
}

/** Positions are in degrees or units, rounded as the scene has them. */
export interface Coordinate {
  range: Range;
  start: number;
  readonly coupling?: Coupling;
}

const unitOf = ({ type }: Joint): number => (type === "prismatic" ? UNITS_PER_METRE : DEGREES_PER_RADIAN);

/** Follows a chain of mimic joints to its end. Undefined for a joint that moves by itself. */
function couplingOf(joint: Joint, byName: ReadonlyMap<string, Joint>, report: ImportReport): Coupling | undefined {
  let [leader, multiplier, offset] = [joint, 1, 0];
  const seen = new Set([joint]);
  while (leader.mimic) {
    const next = byName.get(leader.mimic.joint);
    if (!next && leader === joint)
      report.drop(joint.place, `The joint mimics ${quote(leader.mimic.joint)}, which is no moving joint.`);
    if (next === joint) report.drop(joint.place, "The joint mimics itself, directly or through others.");
    if (next && seen.has(next)) return undefined;
    if (!next) break;
    offset += multiplier * leader.mimic.offset;
    multiplier *= leader.mimic.multiplier;
    leader = next;
    seen.add(next);
  }
  if (leader === joint) return undefined;
  const coupling = { leader, factor: (multiplier * unitOf(joint)) / unitOf(leader), offset: offset * unitOf(joint) };
  if (Math.abs(coupling.factor) < MAX_FACTOR && Math.abs(coupling.offset) < MAX_FACTOR) return coupling;
  report.drop(joint.place, "The mimic's multiplier or offset is too large for a gear.");
  return undefined;
}

export function chooseCoordinates(joints: readonly Joint[], report: ImportReport): Map<Joint, Coordinate> {
  const byName = new Map(joints.map((joint) => [joint.name, joint]));
  const couplings = new Map(joints.map((joint) => [joint, couplingOf(joint, byName, report)]));
  const coordinates = new Map<Joint, Coordinate>();
  /** Each leader's range, within which its followers' limits hold too. */
  const reach = new Map<Joint, Range>();
  for (const [joint, coupling] of couplings) {
    const [min, max] = (joint.range ?? UNLIMITED).map((limit) => rounded(limit, DECIMALS));
    // A multiplier of 0 holds the joint at its offset.
    const isGeared = coupling && Math.abs(coupling.factor) > 1 / MAX_FACTOR;
    const start = isGeared ? 0 : rounded(coupling?.offset ?? 0, DECIMALS);
    coordinates.set(joint, { range: [min, max], start, coupling: isGeared ? coupling : undefined });
    reach.set(joint, [min, max]);
  }
  for (const [joint, coordinate] of coordinates) {
    if (!coordinate.coupling) continue;
    const { leader, factor, offset } = coordinate.coupling;
    const ends = coordinate.range.map((limit) => (limit - offset) / factor);
    const [min, max] = reach.get(leader) as Range;
    const shared: Range = [Math.max(min, Math.min(...ends)), Math.min(max, Math.max(...ends))];
    const wanted = max - min < Infinity ? MIN_OVERLAP * (max - min) : 0;
    if (shared[1] - shared[0] >= wanted && Math.abs(clamp(0, ...shared)) < MAX_FACTOR) reach.set(leader, shared);
    else {
      coordinate.range = UNLIMITED;
      report.drop(joint.place, "The limits would lock the joint that this one mimics.");
    }
  }
  for (const [joint, coordinate] of coordinates) {
    if (coordinate.coupling) continue;
    const start = clamp(
      rounded(clamp(coordinate.start, ...(reach.get(joint) as Range)), DECIMALS),
      ...coordinate.range,
    );
    if (start !== coordinate.start)
      report.guess(joint.place, "The position 0 is out of range, so the joint starts at its nearest limit.");
    coordinate.start = start;
  }
  for (const coordinate of coordinates.values()) {
    const { coupling } = coordinate;
    if (coupling)
      coordinate.start = coupling.factor * (coordinates.get(coupling.leader) as Coordinate).start + coupling.offset;
  }
  return coordinates;
}
