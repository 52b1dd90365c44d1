/** Merges the advanced ball sockets that join the same two entities. */
import { rotationVectorBetween } from "../../../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../../../engine/math/trig";
import { length } from "../../../../engine/math/vec3";
import type { ImportReport } from "../../output/report";
import type { DupeConstraint, SocketRange } from "./constraints";

/** Two sockets have the same axes if their frames differ by less than this many radians. */
const SAME_AXES = RADIANS_PER_DEGREE;
/** The most sockets between two entities that another is compared with. */
const MAX_COMPARED = 16;

/** The ranges of the second entity relative to the first. */
export const reversedRanges = (ranges: readonly SocketRange[]): SocketRange[] =>
  ranges.map(({ min, max, friction }) => ({ min: -max, max: -min, friction }));

/** The ranges that both sockets allow. Undefined if the sockets have different axes, or contradict each other. */
function intersect(kept: DupeConstraint, other: DupeConstraint): SocketRange[] | undefined {
  const isReversed = kept.ends[0].entity !== other.ends[0].entity;
  const ends = isReversed ? other.ends.toReversed() : other.ends;
  if (ends.some(({ frame }, i) => length(rotationVectorBetween(frame.rot, kept.ends[i].frame.rot)) > SAME_AXES))
    return undefined;
  const shared = (isReversed ? reversedRanges(other.ranges) : other.ranges).map(({ min, max, friction }, i) => ({
    min: Math.max(min, kept.ranges[i].min),
    max: Math.min(max, kept.ranges[i].max),
    friction: Math.min(friction + kept.ranges[i].friction, 1e9),
  }));
  return shared.every(({ min, max }) => min <= max) ? shared : undefined;
}

/**
 * Builders stack rotation-only sockets on a wheel to stiffen the game's solver. Here, a socket that locks only one axis
 * is singular once in each of the wheel's turns, and would fight the others. So each stack becomes one socket.
 */
export function mergeStackedSockets(constraints: readonly DupeConstraint[], report: ImportReport): DupeConstraint[] {
  const stacks = new Map<string, DupeConstraint[]>();
  return constraints.filter((socket) => {
    if (socket.type !== "AdvBallsocket" || socket.freedom !== "any") return true;
    const pair = String(socket.ends.map(({ entity }) => entity?.body).sort());
    const stack = stacks.get(pair) ?? [];
    for (const kept of stack) {
      const ranges = intersect(kept, socket);
      if (!ranges) continue;
      kept.ranges = ranges;
      kept.collides &&= socket.collides;
      report.drop(
        socket.place,
        "The ball socket repeats another between the same bodies, which now has the limits of both.",
      );
      return false;
    }
    stacks.set(pair, [...stack, socket].slice(0, MAX_COMPARED));
    return true;
  });
}
