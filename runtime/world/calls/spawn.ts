import { z } from "zod";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { primitiveKeys } from "../../../engine/geometry/primitive-keys";
import { identifier } from "../../../engine/math/value-schemas";
import { ownBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { blamingScript, options } from "../../chip/params";
import { HostCallError } from "../../sandbox/fault";
import { MAX_COUNTS } from "../../scene/parse";
import { resolveBody } from "../../scene/resolve/body";
import { ShapeFactory } from "../../scene/resolve/shapes";
import { bodyKeys } from "../../scene/schema/body";
import type { WorldDraft } from "../draft/draft";
import { EDIT_FUEL } from "../draft/prices";

/** The largest bounding radius of a spawned body, in units. */
const MAX_SPAWN_RADIUS = 1000;

/** The omitted keys would let a script choose a body's owner, or slow the whole world. */
const spawnSchema = z
  .strictObject({ ...primitiveKeys, ...bodyKeys, name: identifier.optional() })
  .omit({ owner: true, maxTimeStep: true, speedLimit: true, spinLimit: true, layers: true, mask: true });

/** The number of bodies that the world still has room for. */
export const worldRoomLeft = ({ world, newBodies }: WorldDraft): number =>
  MAX_COUNTS.bodies - world.bodyCount - newBodies.length;

export const SPAWN_CALLS = {
  /** Returns the new body's id. If the chip has already spawned a body of the given name, returns that body's id. */
  spawnBody: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [options(spawnSchema)],
    returns: "number",
    handle(draft: WorldDraft, { name: given, ...entry }) {
      draft.chargeRebuild([], WeldChange.Merged);
      const { quota, owner } = draft.run.chip.settings;
      const requested = given === undefined || given === "world" ? given : draft.scope + given;
      const spawned = draft.spawnedBodies();
      const existing = spawned.find((id) => draft.settingsOf(id)?.name === requested);
      if (existing) return existing;
      const name = draft.unusedName(requested ?? draft.nameAfterChip(40, `${draft.nextId}`));
      if (name !== (requested ?? name)) throw new HostCallError(`The name "${requested}" is taken`);
      if (spawned.length >= quota.bodies)
        throw new HostCallError(`A chip may have ${quota.bodies} spawned bodies at a time`);
      if (worldRoomLeft(draft) <= 0) throw new HostCallError("The world is full");
      const { materials } = draft.world.settings;
      const { settings, motion } = blamingScript(() =>
        resolveBody(name, { ...entry, owner }, materials, new ShapeFactory()),
      );
      if (settings.shape.boundingRadius > MAX_SPAWN_RADIUS)
        throw new HostCallError(`A spawned body may reach ${MAX_SPAWN_RADIUS} units from its centre`);
      return draft.spawn({ settings: { ...settings, spawned: true }, motion });
    },
  }),

  removeBody: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [ownBody],
    handle(draft: WorldDraft, id) {
      draft.chargeRebuild([id], WeldChange.Split, WeldChange.Split);
      draft.noteSplit(id);
      draft.remove(id);
    },
  }),
};
