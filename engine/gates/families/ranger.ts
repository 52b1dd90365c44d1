import type { Body } from "../../body/body";
import { bodiesAmong, encodeTrace, type RangerData } from "../../device/port-json";
import type { PortValue } from "../../math/ports";
import { ORIGIN, toWorld } from "../../math/pose";
import { compose, fromAngles, rotate } from "../../math/quat";
import { clamp, MAX_COORDINATE } from "../../math/units";
import { addScaled, type Vec3, X } from "../../math/vec3";
import type { CastMeter } from "../../queries/trace";
import { type Action, type ActionContext, action, type Family, POLLED } from "../action/action";
import { angle, array, entity, flag, number, rangerInput, rangerOutput, vector } from "../action/ports";
import type { PortsOf } from "../action/templates";
import { mapComponents } from "./triples";

/** In units. */
const DEFAULT_DISTANCE = 4096;
const MAX_HULL_SIZE = 1024;

/** The steps that a trace costs for each shape that it tests. */
export const STEPS_PER_SHAPE = 100;

export const withinWorld = (point: Vec3): Vec3 =>
  mapComponents(point, (coordinate) => clamp(coordinate || 0, -MAX_COORDINATE, MAX_COORDINATE));

function cast(gate: ActionContext, start: Vec3, end: Vec3, size?: Vec3, ignored?: ReadonlySet<unknown>): PortValue {
  const [from, to] = [withinWorld(start), withinWorld(end)];
  const hull = size && mapComponents(size, (side) => Math.min(Math.abs(side), MAX_HULL_SIZE));
  const meter: CastMeter = {
    affordable: () => Number.MAX_SAFE_INTEGER,
    pay: (work, count) => gate.charge(work === "meshVisit" ? count : count * STEPS_PER_SHAPE),
  };
  const trace = gate.world.trace({
    from,
    to,
    hull: hull && (hull.x || hull.y || hull.z) ? hull : undefined,
    hitGround: true,
    meter,
    accepts: (body) => !ignored?.has(body),
  });
  gate.charge(trace.shapesTested * STEPS_PER_SHAPE);
  gate.world.onBeam?.(from, trace.pos, trace.hit);
  return encodeTrace({ ...trace, from, to });
}

const ignoredBy = ({ world }: ActionContext, filter: readonly unknown[], parent: Body | undefined): Set<unknown> =>
  new Set([parent, ...bodiesAmong(filter, world)]);

const field = <T>(description: string, type: PortsOf<T>, read: (ranger: RangerData) => T): Action =>
  action(description, [rangerInput], type("Out"), ([ranger]) => read(ranger));

export const RANGER: Family = {
  rd_trace: action(
    "Casts a ray between two points in the world.",
    vector("Startpos", "Endpos"),
    [rangerOutput],
    ([from, to], gate) => cast(gate, from, to),
    POLLED,
  ),
  rd_hull_pos: action(
    "Sweeps a box of `Size` between two points, which are in the frame of `Parent` if there is one. The box passes through `Parent` and the bodies in `Filter`.",
    [...vector("StartPos", "EndPos", "Size"), ...array("Filter"), ...entity("Parent")],
    [rangerOutput],
    ([from, to, size, filter, parent], gate) => {
      const frame = parent?.origin ?? ORIGIN;
      return cast(gate, toWorld(frame, from), toWorld(frame, to), size, ignoredBy(gate, filter, parent));
    },
    POLLED,
  ),
  rd_hull_ang: action(
    "As `rd_hull_pos`, but along `Angle` for `Distance` units. A distance of 0 means 4,096.",
    [
      ...vector("StartPos"),
      ...angle("Angle"),
      ...number("Distance"),
      ...vector("Size"),
      ...array("Filter"),
      ...entity("Parent"),
    ],
    [rangerOutput],
    ([start, aim, distance, size, filter, parent], gate) => {
      const frame = parent?.origin ?? ORIGIN;
      const from = toWorld(frame, start);
      const direction = rotate(compose(frame.rot, fromAngles(aim)), X);
      const to = addScaled(from, direction, clamp(distance || DEFAULT_DISTANCE, -MAX_COORDINATE, MAX_COORDINATE));
      return cast(gate, from, to, size, ignoredBy(gate, filter, parent));
    },
    POLLED,
  ),
  rd_hit: field("1 if the trace hit something.", flag, ({ hit }) => hit),
  rd_hitworld: field("1 if the trace hit the ground.", flag, ({ hitWorld }) => hitWorld),
  rd_distance: field("How far the trace went, in units.", number, ({ distance }) => distance),
  rd_hitpos: field("Where the trace stopped.", vector, ({ pos }) => pos),
  rd_hitnorm: field("The normal of the surface that the trace hit.", vector, ({ normal }) => normal),
  rd_entity: field("The body that the trace hit.", entity, ({ body }) => body),
};
