/** Snapshots of a world. */
import { Assembly, type StepHistory } from "../body/assembly";
import type { Body, BodySettings, BodyStatus } from "../body/body";
import type { ContactsState } from "../collision/contacts";
import type { DamageState } from "../damage/damage";
import type { JoltWorldState } from "../jolt/jolt-world";
import type { Impulse } from "../math/impulse";
import { ORIGIN, type Pose } from "../math/pose";
import type { Vec3 } from "../math/vec3";
import { assignWeldRoles } from "../structure/structure";
import type { DeviceState } from "./device-table";
import type { EditBatch, EditBatchState } from "./edit-batch";
import type { World } from "./world";

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose; status: BodyStatus }[];
  readonly assemblies: readonly {
    joltBodyId: number;
    members: readonly number[];
    pendingImpulse: Impulse;
    iterations: number;
    history: StepHistory;
  }[];
  readonly tickCount: number;
  readonly devices: readonly DeviceState[];
  readonly jolt: JoltWorldState;
  readonly edits: EditBatchState;
  readonly contacts: ContactsState;
  readonly damage: DamageState;
  readonly wind: Vec3;
  readonly substeps: number;
}

export function saveWorld(world: World, edits: EditBatch): WorldState {
  return {
    nextId: world.nextId,
    tickCount: world.tickCount,
    bodies: Array.from(world.bodies(), ({ id, ownSettings, offset, status }) => ({
      id,
      settings: ownSettings,
      offset,
      status,
    })),
    assemblies: Array.from(world.assemblies, ({ joltBody, members, pendingImpulse, iterations, history }) => ({
      joltBodyId: world.joltWorld.idOf(joltBody),
      members: members.map(({ id }) => id),
      pendingImpulse,
      iterations,
      history,
    })),
    devices: world.devices.save(),
    jolt: world.joltWorld.save(),
    contacts: world.contacts.save(),
    damage: world.damage.save(),
    wind: world.fluids.wind,
    substeps: world.substeps,
    edits: edits.save(),
  };
}

export function loadWorld(world: World, edits: EditBatch, state: WorldState): void {
  const { bodyTable, structure, joltWorld, devices, contraptions } = world;
  for (const table of [bodyTable, structure, contraptions]) table.clear();
  bodyTable.nextId = state.nextId;
  for (const { id, settings, offset, status } of state.bodies) {
    const body = bodyTable.add(settings, id);
    body.offset = offset;
    body.setStatus(status);
  }
  devices.load(state.devices);
  for (const { joltBodyId, members, pendingImpulse, iterations, history } of state.assemblies) {
    const bodies = members.map((id) => bodyTable.get(id) as Body);
    assignWeldRoles(bodies);
    const assembly = new Assembly(joltWorld, world.settings, bodies, ORIGIN, joltBodyId);
    assembly.addImpulse(pendingImpulse);
    assembly.iterations = iterations;
    assembly.history = history;
    structure.add(assembly);
  }
  devices.loadConstraints(state.devices, structure);
  joltWorld.load(state.jolt);
  contraptions.update([...bodyTable], false);
  world.contacts.load(state.contacts);
  world.damage.load(state.damage);
  world.fluids.wind = state.wind;
  world.substeps = state.substeps;
  world.tickCount = state.tickCount;
  world.version++;
  edits.load(state.edits);
}
