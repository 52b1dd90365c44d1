/** Reads a dupe's constraints, and finds each one's frames from the poses at which it was made. */
import type { RigidFreedom } from "../../../../engine/math/alignment";
import { ORIGIN, type Pose, poseToLocal, toLocal, toWorld } from "../../../../engine/math/pose";
import { fromAngles, IDENTITY, shortestArc } from "../../../../engine/math/quat";
import { clamp } from "../../../../engine/math/units";
import { add, length, normalize, sub, type Vec3, Z, ZERO } from "../../../../engine/math/vec3";
import { quote } from "../../../text/suggestions";
import type { ImportReport } from "../../output/report";
import type { Identities } from "../format/identities";
import type { SavedTable } from "../format/saved-table";
import type { DupeEntity } from "./entities";

/** The relative motion that a constraint allows. A spring or a rope has an anchor on each body. */
export type Freedom = RigidFreedom | "twoEnded" | "any";

const FREEDOMS = new Map<string, Freedom>(
  Object.entries({
    Weld: "none",
    NoCollide: "any",
    Keepupright: "any",
    Axis: "hinge",
    Motor: "hinge",
    WireMotor: "hinge",
    Slider: "slider",
    Ballsocket: "ball",
    AdvBallsocket: "ball",
    Rope: "twoEnded",
    Elastic: "twoEnded",
    Hydraulic: "twoEnded",
    WireHydraulic: "twoEnded",
    Muscle: "twoEnded",
    Winch: "twoEnded",
  } as const),
);

export interface ConstraintEnd {
  /** Undefined for the world. */
  readonly entity: DupeEntity | undefined;
  /** In the entity's frame. The constraint's axis is +Z. */
  frame: Pose;
}

/** In degrees, for the first entity relative to the second. `friction` is the tool's value. */
export interface SocketRange {
  readonly min: number;
  readonly max: number;
  readonly friction: number;
}

export interface DupeConstraint {
  readonly type: string;
  readonly saved: SavedTable;
  readonly place: string;
  readonly freedom: Freedom;
  readonly ends: readonly [ConstraintEnd, ConstraintEnd];
  /** The distance between the two anchors when the constraint was made. */
  readonly restLength: number;
  /** An advanced ball socket's ranges about X, Y and Z. Any other constraint has none. */
  ranges: readonly SocketRange[];
  /** Whether the two entities still collide. */
  collides: boolean;
}

type Pair<T> = readonly [T, T];
type Entities = Pair<DupeEntity | undefined>;

/** The game puts both entities into these poses while it makes the constraint. The first keeps its position. */
function restPosesOf([a, b]: Entities, built: SavedTable): Pair<Pose> {
  const [anglesA, anglesB, offset] = ["Ent1Ang", "Ent2Ang", "EntityPos"].map((key) => built.triple(key));
  const first = a ? { pos: a.pose.pos, rot: anglesA ? fromAngles(anglesA) : a.pose.rot } : ORIGIN;
  if (!b) return [first, ORIGIN];
  return [
    first,
    { pos: a && offset ? sub(first.pos, offset) : b.pose.pos, rot: anglesB ? fromAngles(anglesB) : b.pose.rot },
  ];
}

/** An anchor's world position. An anchor on the world is saved as an offset from the other entity. */
function anchorOf(saved: SavedTable, end: 0 | 1, entities: Entities, rest: Pair<Pose>): Vec3 {
  const local =
    saved
      .table("Entity")
      .table(end + 1)
      .triple("LPos") ??
    saved.triple(`LPos${end + 1}`) ??
    ZERO;
  return entities[end] ? toWorld(rest[end], local) : add(rest[1 - end].pos, local);
}

/** The frame that both ends share at rest, in the world. */
function sharedFrameOf(
  type: string,
  saved: SavedTable,
  entities: Entities,
  rest: Pair<Pose>,
  [from, to]: Pair<Vec3>,
): Pose {
  if (type === "Weld") return rest[entities[0] ? 0 : 1];
  if (type === "AdvBallsocket") return { pos: from, rot: IDENTITY };
  if (type === "Ballsocket") {
    const point = saved.triple("LPos") ?? ZERO;
    return { pos: entities[1] ? toWorld(rest[1], point) : worldPointOf(point, saved, rest[0]), rot: IDENTITY };
  }
  const localAxis = entities[0] && saved.triple("LocalAxis");
  const along = sub(localAxis ? toWorld(rest[0], localAxis) : to, from);
  return { pos: from, rot: shortestArc(Z, length(along) < 1e-6 ? Z : normalize(along)) };
}

/** A ball socket on the world keeps the map's coordinates. */
function worldPointOf(point: Vec3, saved: SavedTable, first: Pose): Vec3 {
  const madeAt = saved.table("BuildDupeInfo").triple("Ent1Pos");
  return madeAt ? add(first.pos, sub(point, madeAt)) : first.pos;
}

function framesOf(type: string, saved: SavedTable, entities: Entities): [Pair<Pose>, restLength: number] {
  if (type === "Keepupright") {
    const goal = saved.triple("Ang");
    return [[ORIGIN, { pos: ZERO, rot: goal ? fromAngles(goal) : (entities[0]?.pose.rot ?? IDENTITY) }], 0];
  }
  const rest = restPosesOf(entities, saved.table("BuildDupeInfo"));
  const anchors = [anchorOf(saved, 0, entities, rest), anchorOf(saved, 1, entities, rest)] as const;
  const restLength = length(sub(anchors[0], anchors[1]));
  const shared = FREEDOMS.get(type) === "twoEnded" ? undefined : sharedFrameOf(type, saved, entities, rest, anchors);
  const [first, second] = rest.map((pose, end) =>
    shared ? poseToLocal(pose, shared) : { pos: toLocal(pose, anchors[end]), rot: IDENTITY },
  );
  return [[first, second], restLength];
}

/** The game accepts a range whose ends are in either order. */
const socketRangesOf = (saved: SavedTable): SocketRange[] =>
  ["x", "y", "z"].map((axis) => {
    const ends = [saved.number(`${axis}min`) ?? -180, saved.number(`${axis}max`) ?? 180].map((end) =>
      clamp(end, -180, 180),
    );
    return {
      min: Math.min(...ends),
      max: Math.max(...ends),
      friction: clamp(saved.number(`${axis}fric`) ?? 0, 0, 1e7),
    };
  });

export function readConstraints(
  root: SavedTable,
  entities: ReadonlyMap<number, DupeEntity>,
  identities: Identities,
  report: ImportReport,
): DupeConstraint[] {
  const table = root.table("Constraints");
  return table.keys().flatMap((key, i): DupeConstraint | [] => {
    const saved = table.table(key);
    const type = saved.text("Type") ?? "";
    const freedom = FREEDOMS.get(type);
    const savedEnds = [1, 2].map((end) => saved.table("Entity").table(end));
    const isWorld = savedEnds.map((end, index) => end.flag("World") || (index === 1 && type === "Keepupright"));
    const [a, b] = savedEnds.map((end, index) =>
      isWorld[index] ? undefined : entities.get(end.number("Index") ?? -1),
    );
    const place = `constraint ${i + 1}${(a ?? b) ? ` on ${(a ?? b)?.name}` : ""}`;
    const drop = (cause: string): [] => {
      report.drop(place, cause);
      return [];
    };
    if (!freedom) return drop(`Constraints of the type ${quote(identities.screen(type) ?? "…")} are not supported.`);
    if ((!a && !isWorld[0]) || (!b && !isWorld[1])) return drop("One of the constraint's entities is not in the dupe.");
    if (a === b) return drop("Both ends of the constraint are on the same entity.");
    const [frames, restLength] = framesOf(type, saved, [a, b]);
    return {
      type,
      saved,
      place,
      freedom: type === "AdvBallsocket" && saved.flag("onlyrotation") ? "any" : freedom,
      ends: [
        { entity: a, frame: frames[0] },
        { entity: b, frame: frames[1] },
      ],
      restLength,
      ranges: type === "AdvBallsocket" ? socketRangesOf(saved) : [],
      collides: type !== "NoCollide" && !saved.flag("nocollide"),
    };
  });
}
