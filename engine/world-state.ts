/** Snapshots of a world. */
import { Assembly, type CarriedState } from "./assembly";
import type { Body, BodySettings, Condition } from "./body";
import type { ContactsState } from "./collision/contacts";
import type { DamageState } from "./damage/damage";
import type { DeviceState } from "./devices";
import type { SpaceState } from "./jolt/space";
import { ORIGIN, type Pose } from "./math/pose";
import type { Vec3 } from "./math/vec3";
import { castRoles } from "./structure";
import type { Push } from "./tally";
import type { World } from "./world";

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose; condition: Condition }[];
  readonly assemblies: readonly {
    rigidId: number;
    members: readonly number[];
    pending: Push;
    iterations: number;
    carried: CarriedState;
  }[];
  readonly steps: number;
  readonly devices: readonly DeviceState[];
  readonly space: SpaceState;
  readonly contacts: ContactsState;
  readonly damage: DamageState;
  readonly wind: Vec3;
  readonly substeps: number;
}

export function saveWorld(world: World): WorldState {
  return {
    nextId: world.nextId,
    steps: world.steps,
    bodies: Array.from(world.bodies(), ({ id, ownSettings, offset, condition }) => ({
      id,
      settings: ownSettings,
      offset,
      condition,
    })),
    assemblies: Array.from(world.assemblies, ({ rigid, members, pending, iterations, carried }) => ({
      rigidId: world.space.idOf(rigid),
      members: members.map(({ id }) => id),
      pending,
      iterations,
      carried,
    })),
    devices: world.devices.save(),
    space: world.space.save(),
    contacts: world.contacts.save(),
    damage: world.damage.save(),
    wind: world.fluids.wind,
    substeps: world.substeps,
  };
}

export function loadWorld(world: World, state: WorldState): void {
  const { roster, structure, space, devices, contraptions } = world;
  for (const part of [roster, structure, contraptions]) part.clear();
  roster.nextId = state.nextId;
  for (const { id, settings, offset, condition } of state.bodies) {
    const body = roster.add(settings, id);
    body.offset = offset;
    body.befall(condition);
  }
  devices.load(state.devices);
  for (const { rigidId, members, pending, iterations, carried } of state.assemblies) {
    const bodies = members.map((id) => roster.get(id) as Body);
    castRoles(bodies);
    const assembly = new Assembly(space, world.settings, bodies, ORIGIN, rigidId);
    assembly.push(pending);
    assembly.iterations = iterations;
    assembly.carried = carried;
    structure.add(assembly);
  }
  devices.loadLinks(state.devices, structure);
  space.load(state.space);
  contraptions.renew([...roster], false);
  world.contacts.load(state.contacts);
  world.damage.load(state.damage);
  world.fluids.wind = state.wind;
  world.substeps = state.substeps;
  world.steps = state.steps;
  world.version++;
}
