/** Queries about bodies and the world that E2 has and the script API lacks. */

import type { BodySettings } from "../../../engine/body/body";
import { fullHealth } from "../../../engine/body/traits";
import type { Device } from "../../../engine/device/device";
import { classOfBody, PROP_CLASS } from "../../../engine/device/entity-class";
import { HOLD_JOINTS } from "../../../engine/device/entity-properties";
import { devicesOf } from "../../../engine/device/graph";
import { waterAt } from "../../../engine/fluids/volumes";
import { boundsOfColliders, surfaceAreaOf } from "../../../engine/geometry/extent";
import { WORLD_ONLY } from "../../../engine/geometry/filter";
import { volume } from "../../../engine/geometry/shape";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { add, toTriple } from "../../../engine/math/vec3";
import { anyBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { vector } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import type { BodyGeometryInfo, BodyPhysicsInfo, WorldInfo } from "../../protocol/index";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { worldRoomLeft } from "./spawn";

export function classOf(draft: WorldDraft, id: number): string {
  const body = draft.world.body(id);
  return body ? classOfBody(body) : PROP_CLASS;
}

/** In Garry's Mod, a weld holds a seat to its vehicle. */
const isWeldedSeat = (device: Device): boolean => device.setup.typeName === "seat" && !!device.type.mergeMode?.(device);

export const MEASURE_CALLS = {
  describeGeometry: defineCall({
    fuel: QUERY_FUEL.base,
    params: [anyBody],
    returns: "json",
    handle(draft: WorldDraft, id): BodyGeometryInfo {
      const settings = draft.settingsOf(id) as BodySettings;
      const { colliders, centreOfMass } = settings.shape;
      draft.run.charge(colliders.length * QUERY_FUEL.perMeasured);
      const [min, max] = boundsOfColliders(colliders).map((corner) => toTriple(add(corner, centreOfMass)));
      return {
        className: classOf(draft, id),
        model: settings.entityModel,
        isOwned: settings.owner === draft.run.chip.settings.owner,
        min,
        max,
        volume: colliders.reduce((sum, { shape }) => sum + volume(shape), 0),
        area: colliders.reduce((sum, { shape }) => sum + surfaceAreaOf(shape), 0),
        color: colliders[0].color,
        maxHealth: fullHealth(settings) ?? 0,
      };
    },
  }),

  describePhysics: defineCall({
    fuel: QUERY_FUEL.base,
    params: [anyBody],
    returns: "json",
    handle(draft: WorldDraft, id): BodyPhysicsInfo {
      const { gravity, drag, collide, shape } = draft.settingsOf(id) as BodySettings;
      const body = draft.world.body(id);
      const devices = body ? devicesOf(body) : [];
      draft.run.charge(devices.length * QUERY_FUEL.perFiltered);
      const joints = devices.filter(
        (device) => (device.setup.kind === "joint" && !device.broken) || isWeldedSeat(device),
      );
      return {
        gravity: Boolean(gravity),
        drag: drag !== false,
        solid: collide !== false,
        worldOnly: shape.colliders[0].filter === WORLD_ONLY,
        held: joints.some(({ setup }) => HOLD_JOINTS.includes(setup.typeName)),
        joints: joints
          .filter(({ setup }) => !HOLD_JOINTS.includes(setup.typeName))
          .map(({ setup, a, b }) => [
            setup.typeName === "seat" ? "weld" : setup.typeName,
            (a === body ? b : a)?.id ?? 0,
            a === body,
          ]),
      };
    },
  }),

  describeWorld: defineCall({
    fuel: QUERY_FUEL.base,
    params: [],
    returns: "json",
    handle(draft: WorldDraft): WorldInfo {
      const { world, run } = draft;
      const { airDensity, speedLimit, spinLimit } = world.settings;
      const spawned = draft.spawnedBodies().length;
      run.charge(spawned * SCAN_FUEL);
      const spawnsLeft = Math.min(run.chip.settings.quota.bodies - spawned, worldRoomLeft(draft));
      return { airDensity, speedLimit, spinLimit: spinLimit * DEGREES_PER_RADIAN, spawnsLeft };
    },
  }),

  /** Returns "solid", "water" or "empty". Bodies are ignored. */
  contentsAt: defineCall({
    fuel: QUERY_FUEL.base,
    params: [vector],
    returns: "string",
    handle({ world, run }: WorldDraft, point) {
      run.charge(world.settings.water.length * SCAN_FUEL);
      if (world.ground && point.z < 0) return "solid";
      return waterAt(world.settings.water, point, 0) ? "water" : "empty";
    },
  }),
};
