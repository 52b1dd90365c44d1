import { fromPortText } from "../../engine/math/port-text";
import type { Port } from "../../engine/math/ports";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import { digest } from "../chip/digest";

const portState = ({ name, value }: Port): unknown => [
  name,
  typeof value === "object" ? [value.x, value.y, value.z] : typeof value === "string" ? fromPortText(value) : value,
];

/** A digest of the observable state. Chip images and fuel are left out, because they change with QuickJS's version. */
export function stateHash(world: World, chips: Iterable<Chip>): string {
  const bodies = Array.from(world.bodies(), (body) => {
    const { pos, rot, vel, angVel } = body.motion();
    const motion = [pos, rot, vel, angVel].flatMap(({ x, y, z }) => [x, y, z]);
    const { health, burnsUntil } = body.status;
    const status = health === undefined && burnsUntil === undefined ? [] : [health, burnsUntil];
    return [body.name, body.settings.mass, body.awake, rot.w, motion, ...status];
  });
  const chipStates = Array.from(chips, ({ name, fault, ports }) => [
    name,
    fault !== undefined,
    ports.list.map(portState),
  ]);
  const devices = Array.from(world.devices, ({ name, broken, ports }) => [
    name,
    broken,
    Array.from(ports.values(), portState),
  ]);
  return digest([world.tickCount, bodies, chipStates, devices]);
}
