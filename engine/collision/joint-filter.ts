import type { Body } from "../body/body";

/**
 * Whether a joint disables collisions between two bodies. An undefined body is the ground, and only a no-collide joint,
 * which connects nothing, disables collisions with it.
 */
export function isCollisionDisabled(first: Body | undefined, second: Body | undefined): boolean {
  const [withFewerDevices, other] =
    !first || (second && second.devices.length < first.devices.length) ? [second, first] : [first, second];
  return (withFewerDevices as Body).devices.some(
    ({ setup, broken, a, b }) =>
      !setup.collide && !broken && (a === other || b === other) && (other || setup.type.connects === false),
  );
}
