/** The world's part of the portable layer. */
import { z } from "zod";
import type { ContactPair } from "../../../engine/collision/contact-pairs";
import { number, triple } from "../../../engine/math/value-schemas";
import { fromTriple, toTriple } from "../../../engine/math/vec3";
import type { World } from "../../../engine/world/world";
import { bodyId, list, point } from "../../saves/schema";
import type { JsonLocation } from "../../text/json-location";
import { addBodies, bodiesKeys, entityName, restoreAssemblies, writeBodies } from "./bodies";
import { addDevices, devicesKeys, writeDevices } from "./devices";

/** Two bodies that touch, or overlap with a sensor. Without these, every resting body would collide anew. */
const contact = z.object({
  /** The lower id. 0 is the ground. */
  a: bodyId,
  b: bodyId,
  sensor: z.boolean(),
  damping: number(0, 1e9),
  point,
  normal: triple(number(-2, 2)).transform(fromTriple),
  depth: z.number(),
});

/** Damage that was dealt after the last step. A body whose health it ended is removed in the next step. */
const damage = z.object({
  body: bodyId,
  name: entityName,
  kind: z.enum(["impact", "crush", "blast", "bullet", "fire", "direct"]),
  amount: z.number(),
  health: z.number().optional(),
});

export const worldSchema = z.object({
  ...bodiesKeys,
  ...devicesKeys,
  contacts: list(contact),
  /** The signal `world.contacts`, which leaves out sensors and sleeping bodies. */
  contactCount: z.int().min(0),
  damage: list(damage),
  /** The names of destroyed bodies, whose `health` signal still reads 0. */
  destroyed: list(entityName, 1000),
  wind: triple().transform(fromTriple),
});

type SavedWorld = z.output<typeof worldSchema>;

/** No rebuild may be deferred. */
export function writeWorld(world: World): z.input<typeof worldSchema> {
  const { pendingEvents, destroyedNames } = world.damage.save();
  return {
    ...writeBodies(world),
    devices: writeDevices(world),
    contacts: Array.from(world.contacts.pairs, ({ a, b, sensor, damping, point, normal, depth }) => ({
      a,
      b,
      sensor,
      damping,
      point: toTriple(point),
      normal: toTriple(normal),
      depth,
    })),
    contactCount: world.contacts.count,
    damage: pendingEvents.map(({ id, name, kind, amount, health }) => ({ body: id, name, kind, amount, health })),
    destroyed: [...destroyedNames],
    wind: toTriple(world.fluids.wind),
  };
}

function readContacts(world: World, { contacts }: SavedWorld, root: JsonLocation): ContactPair[] {
  return contacts.map((saved, i) => {
    const [first, second] = [
      saved.a === 0 && world.ground ? "world" : world.body(saved.a)?.name,
      world.body(saved.b)?.name,
    ];
    if (!first || !second || saved.a >= saved.b)
      return root.child("contacts", i).fail("A contact needs two of the save's bodies, in the order of their ids.");
    return { ...saved, names: [first, second], lastSeenTick: world.tickCount };
  });
}

/** Fills an empty world, whose `tickCount` has been set. Throws `SceneError`. */
export function readWorld(world: World, saved: SavedWorld, root: JsonLocation): void {
  world.fluids.wind = saved.wind;
  const restoreDevices = world.edit(
    () => {
      addBodies(world, saved, root);
      return addDevices(world, saved.devices, root);
    },
    { byHost: true },
  );
  restoreDevices();
  restoreAssemblies(world, saved);
  const pairs = readContacts(world, saved, root);
  world.contacts.load({ pairs, begun: [], ended: [], endedBetweenTicks: [], count: saved.contactCount });
  world.damage.load({
    lastEvents: [],
    pendingEvents: saved.damage.map(({ body, health, ...rest }) => ({ id: body, health, ...rest })),
    destroyedNames: new Set(saved.destroyed),
  });
}
