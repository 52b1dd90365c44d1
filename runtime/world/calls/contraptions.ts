/** Calls that describe a contraption. They see the bodies and joints that existed when the run began. */

import type { Body } from "../../../engine/body/body";
import type { SettingsOf } from "../../../engine/device/definition";
import { devicesOn } from "../../../engine/device/graph";
import { scale, toTriple } from "../../../engine/math/vec3";
import type { THRUST_SETTINGS } from "../../../engine/parts/throttle";
import { writeContraptionMass } from "../../bodies/contraption-mass";
import { anyBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { text } from "../../chip/params";
import type { JointInfo, ThrusterInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { quote } from "../../text/suggestions";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { jointInfo } from "./named-joints";

/** Empty for a body that this run has spawned. */
function membersOf(draft: WorldDraft, id: number): Body[] {
  const body = draft.world.body(id);
  const members = body ? [...draft.world.contraptionOf(body)].filter((member) => draft.settingsOf(member.id)) : [];
  draft.run.charge(members.length * QUERY_FUEL.perMeasured);
  return members;
}

export const CONTRAPTION_CALLS = {
  /** Writes the mass, the mass centre, and the inertia about that centre in the body's axes, to the shared slots. */
  measureContraption: defineCall({
    fuel: QUERY_FUEL.base,
    params: [anyBody],
    handle(draft: WorldDraft, id) {
      const frame = draft.stateOf(id);
      const massive = membersOf(draft, id).filter((member) => member.contributesMass);
      const states = massive.length ? massive.map((member) => draft.stateOf(member.id)) : [frame];
      const members = states.map(({ settings, motion }) => ({
        mass: settings.mass,
        inertiaPerKilogram: settings.shape.inertia,
        pose: motion,
      }));
      writeContraptionMass(draft.run.sandbox.shared, frame.motion, members);
    },
  }),

  listContraptionBodies: defineCall({
    fuel: QUERY_FUEL.base,
    params: [anyBody],
    returns: "json",
    handle: (draft: WorldDraft, id) => (draft.world.body(id) ? membersOf(draft, id).map((body) => body.id) : [id]),
  }),

  listContraptionJoints: defineCall({
    fuel: QUERY_FUEL.base,
    params: [anyBody],
    returns: "json",
    handle(draft: WorldDraft, id): JointInfo[] {
      const devices = devicesOn(membersOf(draft, id));
      draft.run.charge(devices.length * QUERY_FUEL.perMeasured);
      return devices.filter(({ setup, broken }) => setup.kind === "joint" && !broken).map(jointInfo);
    },
  }),

  describeThruster: defineCall({
    family: "find",
    fuel: QUERY_FUEL.base,
    params: [text],
    returns: "json",
    handle(draft: WorldDraft, name): ThrusterInfo {
      const device = draft.findDevice(name, ({ setup }) => ["thruster", "wireThruster"].includes(setup.typeName));
      if (!device) throw new HostCallError(`There is no thruster ${quote(name)}`);
      const { force, gain, max, reversible } = device.settings as SettingsOf<typeof THRUST_SETTINGS>;
      // A wire thruster's axis is that of its exhaust.
      const sign = device.setup.typeName === "thruster" ? 1 : -1;
      return [toTriple(device.endA.pos), toTriple(scale(device.axis, sign * force * gain)), reversible ? -max : 0, max];
    },
  }),
};
