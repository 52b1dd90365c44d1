import type { Body } from "../../body/body";
import { classOfBody } from "../../device/entity-class";
import { bodiesAmong, entityItem } from "../../device/port-json";
import { boundsOf } from "../../math/bounds";
import { cosDeg } from "../../math/trig";
import { clamp, ticksIn } from "../../math/units";
import { dot, length, normalize, sub, type Vec3, vec3 } from "../../math/vec3";
import { type ActionContext, action, type Family, KEEP_OUTPUTS, TIMED } from "../action/action";
import { array, number, string, vector } from "../action/ports";
import { withPattern } from "./string";

/** The shortest time between two searches by one gate, in seconds. */
const SEARCH_INTERVAL = 1;
/** This many entities always fit in a port. */
const MAX_FOUND = 2000;
const STEPS_PER_BODY = 20;

const FILTERS = [...string("Filter"), ...array("Ignore")] as const;
const FOUND = [...array("Entities"), ...number("Count")] as const;
const SEARCH = { ...TIMED, variables: { nextTick: 0 } };

function search(
  gate: ActionContext<{ nextTick: number }>,
  clock: number,
  [filter, ignore]: [string, readonly unknown[]],
  isInside: (body: Body) => boolean,
): [object[], number] | typeof KEEP_OUTPUTS {
  const { world, variables } = gate;
  if (clock === 0 || world.tickCount < variables.nextTick) return KEEP_OUTPUTS;
  variables.nextTick = world.tickCount + ticksIn(SEARCH_INTERVAL, world.tickRate);
  const bodies = [...world.bodies()];
  gate.charge(bodies.length * STEPS_PER_BODY);
  const ignored = bodiesAmong(ignore, world);
  const inside = bodies.filter((body) => !ignored.has(body) && isInside(body));
  const classes = inside.map(classOfBody);
  const wanted = withPattern(filter.toLowerCase(), gate, (pattern) =>
    [...new Set(classes)].filter((name) => pattern.occursIn(name)),
  );
  const found = inside.filter((_, i) => wanted?.includes(classes[i])).slice(0, MAX_FOUND);
  return [found.map(entityItem), found.length];
}

/** The distance from a point to the body's bounding sphere. */
const gapTo = ({ pos, settings }: Body, point: Vec3): number => length(sub(pos, point)) - settings.shape.boundingRadius;

export const FIND: Family = {
  find_incone: action(
    "The bodies within `Length` units (1,024 if 0) whose origins lie within `Degrees` (45 if 0) of `Direction`.",
    [...number("Clk"), ...vector("Position", "Direction"), ...number("Length", "Degrees"), ...FILTERS],
    FOUND,
    ([clock, apex, direction, range, degrees, ...filters], gate) => {
      const [axis, minCosine] = [normalize(direction), cosDeg(degrees > 0 ? degrees : 45)];
      return search(
        gate,
        clock,
        filters,
        (body) =>
          gapTo(body, apex) <= (range > 0 ? range : 1024) &&
          dot(axis, normalize(sub(body.origin.pos, apex))) > minCosine,
      );
    },
    SEARCH,
  ),
  find_inbox: action(
    "The bodies that reach into the box with the corners `Min` and `Max`.",
    [...number("Clk"), ...vector("Min", "Max"), ...FILTERS],
    FOUND,
    ([clock, a, b, ...filters], gate) => {
      const [min, max] = boundsOf([a, b]);
      const nearest = ({ x, y, z }: Vec3): Vec3 =>
        vec3(clamp(x, min.x, max.x), clamp(y, min.y, max.y), clamp(z, min.z, max.z));
      return search(gate, clock, filters, (body) => gapTo(body, nearest(body.pos)) <= 0);
    },
    SEARCH,
  ),
};
