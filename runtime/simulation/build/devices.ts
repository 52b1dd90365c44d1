/** Creates the engine's devices for a scene's joints and parts. */
import type { Body } from "../../../engine/body/body";
import { DEFAULT_TRAITS } from "../../../engine/body/traits";
import type { DeviceSetup } from "../../../engine/device/device";
import { createCompoundShape } from "../../../engine/geometry/compound-shape";
import { ORIGIN, poseToWorld, toWorld } from "../../../engine/math/pose";
import { shortestArc } from "../../../engine/math/quat";
import { add, cross, isZero, normalize, sub, Z, ZERO } from "../../../engine/math/vec3";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import type { World } from "../../../engine/world/world";
import type { Entity } from "../../scene/expand";
import { materialNamed } from "../../scene/resolve/materials";
import type { JointEntry, PartEntry } from "../../scene/schema/device";
import { referencedBody } from "./bodies";

export function addJoint(world: World, { name, entry }: Entity<JointEntry>): void {
  const type = JOINT_TYPES[entry.type];
  const [a, b] = [referencedBody(world, entry.a), referencedBody(world, entry.b)];
  const at = entry.at ?? ((a ?? b) as Body).pos;
  const to = type.twoEnded ? (entry.to ?? b?.pos ?? at) : at;
  const axis = type.twoEnded ? normalize(sub(at, to)) : entry.axis;
  const rot = shortestArc(Z, isZero(axis) ? Z : axis);
  const collide = entry.collide ?? type.collide ?? false;
  const setup: DeviceSetup = { name, kind: "joint", typeName: entry.type, type, settings: entry, collide };
  world.addDevice(setup, a, b, { pos: at, rot }, { pos: to, rot }, entry.broken);
}

export function addPart(world: World, { name, entry }: Entity<PartEntry>): void {
  const type = PART_TYPES[entry.type];
  const carrier = referencedBody(world, entry.on);
  const mount = poseToWorld(carrier?.origin ?? ORIGIN, { pos: entry.at, rot: shortestArc(Z, entry.direction) });
  const own = type.ownBody?.(entry);
  let body: Body | undefined;
  if (own) {
    const { shape, mass, traits } = own;
    const material =
      typeof own.material === "string" ? materialNamed(world.settings.materials, own.material) : own.material;
    const pos = toWorld(mount, own.pos ?? ZERO);
    const { vel, angVel, pos: centre } = carrier?.motionBeforeMerging() ?? { vel: ZERO, angVel: ZERO, pos };
    body = world.addBody(
      {
        ...DEFAULT_TRAITS,
        owner: carrier?.settings.owner ?? "",
        ...traits,
        name,
        shape: createCompoundShape([{ shape, material }]),
        mass,
        material,
      },
      { pos, rot: mount.rot, vel: add(vel, cross(angVel, sub(pos, centre))), angVel },
    );
  }
  const setup: DeviceSetup = {
    name,
    kind: "part",
    typeName: entry.type,
    type,
    settings: entry,
    collide: type.collide ?? !own,
  };
  world.addDevice(setup, carrier, body, mount, body?.pose ?? mount);
}
