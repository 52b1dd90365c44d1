import type { World } from "../../engine/world/world";
import { DEFAULT_QUOTA, type Quota } from "../chip/quota";
import type { Changes } from "./transaction";

/** The bodies, by id, and the joints, by name, that a chip has made and that may still be there. */
export interface Made {
  readonly bodies: readonly number[];
  readonly joints: readonly string[];
}

export const NOTHING_MADE: Made = { bodies: [], joints: [] };

/** Equal balls packed as tightly as can be touch twelve others. */
const CONTACTS_PER_BODY = 12;

/** After a run whose changes have been committed. */
export function madeAfter(made: Made, { spawned, joined }: Changes, world: World): Made {
  if (spawned.length + joined.length === 0) return made;
  return {
    bodies: [...made.bodies, ...spawned].filter((id) => world.body(id)),
    joints: [...new Set([...made.joints, ...joined])].filter((name) => world.devices.named(name)),
  };
}

export function removeMade({ bodies, joints }: Made, world: World): void {
  world.edit(() => {
    for (const device of joints.flatMap((name) => world.devices.named(name) ?? [])) world.removeDevice(device);
    for (const body of bodies.flatMap((id) => world.body(id) ?? [])) world.removeBody(body);
  });
}

/** Fuel does not cover the solver, which bodies heaped inside each other can slow without end. This says if they are. */
export function overcrowding({ bodies }: Made, quota: Quota, world: World): string | undefined {
  if (bodies.length === 0) return undefined;
  const most = CONTACTS_PER_BODY * Math.max(quota.bodies, DEFAULT_QUOTA.bodies);
  const contacts = bodies.reduce((sum, id) => sum + world.contacts.contactCountOf(id), 0);
  if (contacts <= most) return undefined;
  return `The bodies that the chip spawned had more than ${most} contacts at once, and were removed`;
}
