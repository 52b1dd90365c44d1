import type { Motion } from "../../engine/math/pose";
import { toAngles, unrotate } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { scale, type Vec3, ZERO } from "../../engine/math/vec3";
import type { Namespace } from "../chip/namespace";
import type { Quantity } from "../chip/quantities";
import { InputError } from "../text/errors";
import type { BodyIds } from "./body-ids";
import { type CheckedPhysics, type GameBody, PhysicsError } from "./checked-physics";
import { noSuchBodyMessage, originOf } from "./draft";

type BodyState = readonly [GameBody, Motion];

const BODY_SIGNALS: [key: string, type: "vector" | "angle" | "number", read: (...state: BodyState) => Vec3 | number][] =
  [
    ["pos", "vector", (body, motion) => originOf(body, motion).pos],
    ["vel", "vector", (_, { vel }) => vel],
    ["angles", "angle", (_, { rot }) => toAngles(rot)],
    ["angVelVector", "vector", (_, { rot, angVel }) => scale(unrotate(rot, angVel), DEGREES_PER_RADIAN)],
    ["mass", "number", ({ mass }) => mass],
    ["asleep", "number", ({ asleep }) => Number(asleep)],
    ["frozen", "number", ({ frozen }) => Number(frozen)],
  ];

/** A signal finds its body by name at each read, so its wires need resolving again only when one of these changes. */
const READABLE = {};
const UNREADABLE = {};

const NAMING_HINT = "A body's name is known to physics.find, which for Rapier reads userData.name or calls nameOf.";

/** For code outside any run, where an error of the game's physics has no chip to halt. */
export function unlessPhysicsFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PhysicsError) return undefined;
    throw error;
  }
}

function blamingInput<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof PhysicsError ? new InputError(error.message) : error;
  }
}

/** Gives read-only signals to a game's named bodies. `hasBody` asks a run's draft. */
export function gameNamespace(physics: CheckedPhysics, ids: BodyIds, hasBody: Namespace["hasBody"]): Namespace {
  const stateOf = (name: string): BodyState | undefined => {
    const body = physics.body(name);
    return body && [body, physics.motion(body)];
  };
  const stateIfReadable = (name: string): BodyState | undefined => unlessPhysicsFails(() => stateOf(name));
  const bodyWithId = (id: number): GameBody | undefined => {
    const key = ids.keyOf(id);
    return key === undefined ? undefined : unlessPhysicsFails(() => physics.body(key));
  };
  return {
    hasBody,

    identify(name) {
      try {
        return stateOf(name) && READABLE;
      } catch {
        return unlessPhysicsFails(() => physics.find(name)) === undefined ? undefined : UNREADABLE;
      }
    },

    /** A game's physics has no list of its bodies, so this has those that chips have used. */
    names(chips) {
      const chipNames = new Set(chips);
      return [...ids.names().filter((name) => !chipNames.has(name) && stateIfReadable(name)), ...chipNames];
    },

    quantitiesOf(name) {
      if (!blamingInput(() => stateOf(name))) return undefined;
      return new Map(
        BODY_SIGNALS.map(([key, type, valueIn]): [string, Quantity] => {
          // A wire reads in the middle of a tick, where a command may have removed the body.
          const read = (): Vec3 | number => {
            const state = stateIfReadable(name);
            return state ? valueIn(...state) : type === "number" ? 0 : ZERO;
          };
          return [key, { type, read }];
        }),
      );
    },

    bodyId(name) {
      if (!blamingInput(() => physics.body(name))) throw new InputError(`${noSuchBodyMessage(name)} ${NAMING_HINT}`);
      return ids.idOf(name);
    },

    /** A body that shares another's name has none here, since the name would lead to the other. */
    bodyName: (id) => (typeof ids.keyOf(id) === "string" ? bodyWithId(id)?.name : undefined),

    bodyOwner: (id) => bodyWithId(id)?.owner,
  };
}
