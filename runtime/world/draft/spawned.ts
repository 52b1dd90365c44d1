import type { World } from "../../../engine/world/world";
import { DEFAULT_QUOTA, type Quota } from "../../chip/quota";

/** The ids of the bodies and the names of the joints that a chip has created. Some may have been removed since. */
export interface Spawned {
  readonly bodies: readonly number[];
  readonly joints: readonly string[];
}

export const NOTHING_SPAWNED: Spawned = { bodies: [], joints: [] };

/** In the densest packing of equal spheres, each touches twelve others. */
const CONTACTS_PER_BODY = 12;

export function removeSpawned({ bodies, joints }: Spawned, world: World): void {
  world.edit(() => {
    for (const device of joints.flatMap((name) => world.devices.named(name) ?? [])) world.removeDevice(device);
    for (const body of bodies.flatMap((id) => world.body(id) ?? [])) world.removeBody(body);
  });
}

/**
 * Returns a fault message if the bodies have too many contacts. Fuel does not cover the solver, and overlapping bodies
 * can slow the solver without limit.
 */
export function contactLimitError({ bodies }: Spawned, quota: Quota, world: World): string | undefined {
  if (bodies.length === 0) return undefined;
  const limit = CONTACTS_PER_BODY * Math.max(quota.bodies, DEFAULT_QUOTA.bodies);
  const contacts = bodies.reduce((sum, id) => sum + world.contacts.contactCountOf(id), 0);
  if (contacts <= limit) return undefined;
  return `The bodies that the chip spawned had more than ${limit} contacts at once, and were removed`;
}
