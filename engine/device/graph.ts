/** Queries on the graph whose nodes are bodies and whose edges are devices. */
import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import type { GearState, GearTerm } from "./definition";
import type { Device } from "./device";

/** `body.devices` with its full type. The cast is safe because every `AttachedDevice` is a `Device`. */
export const devicesOf = (body: Body): readonly Device[] => body.devices as readonly Device[];

/** The owner of a part's carrier. A part on the world has the owner "". */
export const ownerOfPart = ({ a }: Device<unknown, unknown>): string => a?.settings.owner ?? "";

/** Every device attached to any of these bodies, without duplicates. */
export const devicesOn = (bodies: Iterable<Body>): Device[] => [...new Set([...bodies].flatMap(devicesOf))];

/**
 * The bodies reachable from `start` through the devices that `follows` accepts. The search does not pass through the
 * world.
 */
export function reachableBodies(start: Body, follows: (device: Device) => unknown): Set<Body> {
  const found = new Set([start]);
  for (const body of found) {
    for (const device of devicesOf(body)) if (follows(device)) for (const other of device.bodies) found.add(other);
  }
  return found;
}

/** A gear that is in effect. */
export interface ActiveGear {
  readonly device: Device;
  readonly state: GearState;
  readonly terms: readonly GearTerm[];
}

/** The gears in effect that tie this joint to another. */
export const gearsOn = (joint: Device): ActiveGear[] =>
  joint.world.devices.referringTo(joint).flatMap((device) => {
    const terms = device.broken ? undefined : device.type.gearTerms?.(device);
    return terms?.length ? [{ device, state: device.state as GearState, terms }] : [];
  });

/** The body's assembly if it is dynamic. Undefined stands for the world and for every static or kinematic assembly. */
export const dynamicAssemblyOf = (body: Body | undefined): Assembly | undefined =>
  body?.assembly.hasInfiniteMass ? undefined : body?.assembly;

/** Groups joints by the pair of dynamic assemblies that they connect. */
export function groupByAssemblies(joints: Iterable<Device>): Device[][] {
  const idOf = (body: Body | undefined): number => dynamicAssemblyOf(body)?.members[0].id ?? -1;
  const groups = new Map<string, Device[]>();
  for (const joint of joints) {
    const key = String([idOf(joint.a), idOf(joint.b)].sort());
    if (!groups.get(key)?.push(joint)) groups.set(key, [joint]);
  }
  return [...groups.values()];
}
