import type { Port } from "../../engine/math/ports";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import { digest, observableChip, observablePort } from "../chip/digest";

/** A digest of the observable state. */
export function stateHash(world: World, chips: Iterable<Chip>): string {
  const bodies = Array.from(world.bodies(), (body) => {
    const { pos, rot, vel, angVel } = body.motion();
    const motion = [pos, rot, vel, angVel].flatMap(({ x, y, z }) => [x, y, z]);
    const { health, burnsUntil } = body.status;
    const status = health === undefined && burnsUntil === undefined ? [] : [health, burnsUntil];
    return [body.name, body.settings.mass, body.awake, rot.w, motion, ...status];
  });
  const devices = Array.from(world.devices, ({ name, broken, ports, type }) => {
    const isHashed = (port: Port): boolean => !(type.inputs?.[port.name] ?? type.outputs?.[port.name])?.unhashed;
    return [name, broken, [...ports.values()].filter(isHashed).map(observablePort)];
  });
  return digest([world.tickCount, bodies, Array.from(chips, observableChip), devices]);
}
