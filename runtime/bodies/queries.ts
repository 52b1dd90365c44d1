import { defineCall } from "../chip/call";
import { number, numberList, text } from "../chip/params";
import { SCAN_FUEL } from "../chip/quota";
import type { BodyInfo } from "../protocol/index";
import { anyBody, requireBody } from "./params";
import type { PhysicsDraft } from "./physics";
import { fillBodyWindow } from "./window";

const READ_FUEL = 100;

export const BODY_QUERY_CALLS = {
  /** Moves the body window to a body. */
  readBody: defineCall({ fuel: READ_FUEL, params: [anyBody], handle: fillBodyWindow }),

  /** As `readBody`, but a removed body empties the window and throws no error. */
  tryReadBody: defineCall({ fuel: READ_FUEL, params: [number], handle: fillBodyWindow }),

  /** Returns those of the ids that no body has. */
  selectRemoved: defineCall({
    fuel: READ_FUEL,
    params: [numberList],
    returns: "json",
    handle(physics: PhysicsDraft, ids) {
      physics.run.charge(ids.length * 2 * SCAN_FUEL);
      return ids.filter((id) => !physics.settingsOf(id));
    },
  }),

  findBody: defineCall({
    family: "find",
    params: [text],
    returns: "number",
    handle: (physics: PhysicsDraft, name) => physics.find(name),
  }),

  describeBody: defineCall({
    fuel: 200,
    params: [number],
    returns: "json",
    handle(physics: PhysicsDraft, id): BodyInfo {
      const { name, owner } = requireBody(physics, id);
      return { name, owner, mine: owner === physics.run.chip.settings.owner, ...physics.describe(id) };
    },
  }),
};
