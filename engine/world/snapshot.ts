/** Snapshots of a world. */
import { Assembly, type StepHistory } from "../body/assembly";
import type { Body, BodySettings, BodyStatus } from "../body/body";
import type { Impulse } from "../body/force-accumulator";
import type { ContactsState } from "../collision/contacts";
import type { DamageState } from "../damage/damage";
import type { JoltWorldState } from "../jolt/jolt-world";
import { ORIGIN, type Pose } from "../math/pose";
import type { Vec3 } from "../math/vec3";
import { assignWeldRoles } from "../structure/structure";
import type { DeviceState } from "./device-table";
import type { World } from "./world";

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose; condition: BodyStatus }[];
  readonly assemblies: readonly {
    rigidId: number;
    members: readonly number[];
    pending: Impulse;
    iterations: number;
    carried: StepHistory;
  }[];
  readonly steps: number;
  readonly devices: readonly DeviceState[];
  readonly space: JoltWorldState;
  readonly contacts: ContactsState;
  readonly damage: DamageState;
  readonly wind: Vec3;
  readonly substeps: number;
}

export function saveWorld(world: World): WorldState {
  return {
    nextId: world.nextId,
    steps: world.tickCount,
    bodies: Array.from(world.bodies(), ({ id, ownSettings, offset, status: condition }) => ({
      id,
      settings: ownSettings,
      offset,
      condition,
    })),
    assemblies: Array.from(
      world.assemblies,
      ({ joltBody: rigid, members, pendingImpulse: pending, iterations, history: carried }) => ({
        rigidId: world.joltWorld.idOf(rigid),
        members: members.map(({ id }) => id),
        pending,
        iterations,
        carried,
      }),
    ),
    devices: world.devices.save(),
    space: world.joltWorld.save(),
    contacts: world.contacts.save(),
    damage: world.damage.save(),
    wind: world.fluids.wind,
    substeps: world.substeps,
  };
}

export function loadWorld(world: World, state: WorldState): void {
  const { bodyTable: roster, structure, joltWorld: space, devices, contraptions } = world;
  for (const part of [roster, structure, contraptions]) part.clear();
  roster.nextId = state.nextId;
  for (const { id, settings, offset, condition } of state.bodies) {
    const body = roster.add(settings, id);
    body.offset = offset;
    body.setStatus(condition);
  }
  devices.load(state.devices);
  for (const { rigidId, members, pending, iterations, carried } of state.assemblies) {
    const bodies = members.map((id) => roster.get(id) as Body);
    assignWeldRoles(bodies);
    const assembly = new Assembly(space, world.settings, bodies, ORIGIN, rigidId);
    assembly.addImpulse(pending);
    assembly.iterations = iterations;
    assembly.history = carried;
    structure.add(assembly);
  }
  devices.loadLinks(state.devices, structure);
  space.load(state.space);
  contraptions.renew([...roster], false);
  world.contacts.load(state.contacts);
  world.damage.load(state.damage);
  world.fluids.wind = state.wind;
  world.substeps = state.substeps;
  world.tickCount = state.steps;
  world.version++;
}
