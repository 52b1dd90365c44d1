/** Creates the engine's devices for a scene's parts. */
import { DEFAULT_TRAITS } from "../../../engine/body/traits";
import type { DeviceSetup } from "../../../engine/device/device";
import { createCompoundShape } from "../../../engine/geometry/compound-shape";
import { ORIGIN, poseToWorld, toWorld } from "../../../engine/math/pose";
import { compose, shortestArc } from "../../../engine/math/quat";
import { add, cross, sub, Z, ZERO } from "../../../engine/math/vec3";
import { PART_TYPES } from "../../../engine/world/catalogue";
import type { World } from "../../../engine/world/world";
import type { Entity } from "../../scene/entities";
import { materialNamed } from "../../scene/resolve/materials";
import type { PartEntry } from "../../scene/schema/device";
import { referencedBody } from "./bodies";

export function addPart(world: World, { name, entry, rotation }: Entity<PartEntry>): void {
  const type = PART_TYPES[entry.type];
  const carrier = referencedBody(world, entry.on);
  const existing = type.existingBody?.(entry);
  const own = existing === undefined ? type.ownBody?.(entry) : undefined;
  let body = existing === undefined ? undefined : referencedBody(world, existing);
  const rot = rotation ?? shortestArc(Z, entry.direction);
  const mount = poseToWorld(carrier?.origin ?? ORIGIN, { pos: entry.at, rot: own?.rot ? compose(rot, own.rot) : rot });
  if (own) {
    const { shape, mass, traits, filter } = own;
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
        shape: createCompoundShape([{ shape, material, filter }]),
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
    collide: entry.collide ?? type.collide ?? !body,
  };
  world.addDevice(setup, carrier, body, mount, own && body ? body.pose : mount);
}
