/** Turns a scene's joints and parts into devices. Each function throws `SceneError`. */
import type { Body } from "../../../engine/body/body";
import { DEFAULT_TRAITS } from "../../../engine/body/traits";
import type { DeviceSetup, DeviceType } from "../../../engine/device/device";
import { createCompoundShape } from "../../../engine/geometry/compound-shape";
import { ORIGIN, poseToWorld, toWorld } from "../../../engine/math/pose";
import { shortestArc } from "../../../engine/math/quat";
import { add, cross, isZero, normalize, sub, Z, ZERO } from "../../../engine/math/vec3";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import type { World } from "../../../engine/world/world";
import { bodyNamed } from "../../chip/values";
import { materialNamed } from "../../scene/resolve/materials";
import type { JointEntry, PartEntry } from "../../scene/schema/device";
import type { JsonDocument, JsonPath } from "../../text/json-document";

export const bodyOrWorld = (world: World, name: string): Body | undefined =>
  name === "world" ? undefined : bodyNamed(world, name);

function checkSettings(type: DeviceType, entry: object, document: JsonDocument, path: JsonPath): void {
  const problem = type.check?.(entry);
  if (problem) document.fail(path, problem, "key");
}

export function addJoint(world: World, name: string, entry: JointEntry, document: JsonDocument): void {
  const path = ["joints", name];
  const type = JOINT_TYPES[entry.type];
  const [a, b] = (["a", "b"] as const).map((end) =>
    document.withLocation([...path, end], () => bodyOrWorld(world, entry[end])),
  );
  if (a === b) document.fail([...path, "b"], "A joint needs two different ends.");
  checkSettings(type, entry, document, path);
  const at = entry.at ?? ((a ?? b) as Body).pos;
  const to = type.twoEnded ? (entry.to ?? b?.pos ?? at) : at;
  const along = type.twoEnded ? normalize(sub(at, to)) : entry.axis;
  const rot = shortestArc(Z, isZero(along) ? Z : along);
  const collide = entry.collide ?? type.collide ?? false;
  const setup: DeviceSetup = { name, kind: "joint", typeName: entry.type, type, settings: entry, collide };
  world.addDevice(setup, a, b, { pos: at, rot }, { pos: to, rot }, entry.broken);
}

export function addPart(world: World, name: string, entry: PartEntry, document: JsonDocument): void {
  const path = ["parts", name];
  const type = PART_TYPES[entry.type];
  const carrier = document.withLocation([...path, "on"], () => bodyOrWorld(world, entry.on));
  checkSettings(type, entry, document, path);
  const mount = poseToWorld(carrier?.origin ?? ORIGIN, { pos: entry.at, rot: shortestArc(Z, entry.direction) });
  const own = type.ownBody?.(entry);
  let body: Body | undefined;
  if (own) {
    const { shape, mass, traits, material: given } = own;
    const material =
      typeof given === "string"
        ? document.withLocation([...path, "material"], () => materialNamed(world.settings.materials, given))
        : given;
    const pos = toWorld(mount, own.pos ?? ZERO);
    const { vel, angVel: spin, pos: centre } = carrier?.motionBeforeMerging() ?? { vel: ZERO, angVel: ZERO, pos };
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
      { pos, rot: mount.rot, vel: add(vel, cross(spin, sub(pos, centre))), angVel: spin },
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
