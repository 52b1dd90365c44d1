/** The properties of a Garry's Mod entity that parts and gates output. E2's library gives the same values. */
import type { Body } from "../body/body";
import { type Vec3, vec3 } from "../math/vec3";

/** The game's team for a player who has joined none. */
export const UNASSIGNED_TEAM = 1001;

/** The types of the joints by which a player holds a body. */
export const HOLD_JOINTS = ["physgun", "gravityGun"];

/** The number that E2's `E:id()` gives, and that its `entity(N)` takes. */
export const entityIndex = (body: Body | undefined): number => (body ? 2 * body.id + 1 : 0);

export function steamIdOf(player: Body): string {
  const account = entityIndex(player);
  return `STEAM_0:${account % 2}:${Math.floor(account / 2)}`;
}

/** Red, green and blue, from 0 to 255. The default is white. */
export function colorOf(body: Body | undefined): Vec3 {
  const bits = Number.parseInt(body?.settings.shape.colliders[0].color?.slice(1) ?? "ffffff", 16);
  return vec3(bits >> 16, (bits >> 8) & 255, bits & 255);
}
