/** Turns a scene's joints and parts into devices. Each function throws `SceneError`. */
import type { Body } from "../../engine/body";
import { JOINT_TYPES, PART_TYPES } from "../../engine/catalogue";
import type { DeviceSetup, DeviceType } from "../../engine/device";
import { formOf } from "../../engine/geometry/form";
import { ORIGIN, poseToWorld, toWorld } from "../../engine/math/pose";
import { between } from "../../engine/math/quat";
import { add, cross, isZero, normalize, sub, Z, ZERO } from "../../engine/math/vec3";
import { DEFAULT_TRAITS } from "../../engine/traits";
import type { World } from "../../engine/world";
import type { JointEntry, PartEntry } from "../scene/device-schema";
import type { Document, Path } from "../scene/document";
import { materialNamed } from "../scene/materials";
import { bodyNamed } from "./values";

export const bodyOrWorld = (world: World, name: string): Body | undefined =>
  name === "world" ? undefined : bodyNamed(world, name);

function checkSettings(type: DeviceType, entry: object, document: Document, path: Path): void {
  const problem = type.check?.(entry);
  if (problem) document.fail(path, problem, "key");
}

export function addJoint(world: World, name: string, entry: JointEntry, document: Document): void {
  const path = ["joints", name];
  const type = JOINT_TYPES[entry.type];
  const [a, b] = (["a", "b"] as const).map((end) => document.at([...path, end], () => bodyOrWorld(world, entry[end])));
  if (a === b) document.fail([...path, "b"], "A joint needs two different ends.");
  checkSettings(type, entry, document, path);
  const at = entry.at ?? ((a ?? b) as Body).pos;
  const to = type.twoEnded ? (entry.to ?? b?.pos ?? at) : at;
  const along = type.twoEnded ? normalize(sub(at, to)) : entry.axis;
  const rot = between(Z, isZero(along) ? Z : along);
  const collide = entry.collide ?? type.collide ?? false;
  const setup: DeviceSetup = { name, kind: "joint", typeName: entry.type, type, settings: entry, collide };
  world.addDevice(setup, a, b, { pos: at, rot }, { pos: to, rot }, entry.broken);
}

export function addPart(world: World, name: string, entry: PartEntry, document: Document): void {
  const path = ["parts", name];
  const type = PART_TYPES[entry.type];
  const carrier = document.at([...path, "on"], () => bodyOrWorld(world, entry.on));
  checkSettings(type, entry, document, path);
  const mount = poseToWorld(carrier?.origin ?? ORIGIN, { pos: entry.at, rot: between(Z, entry.direction) });
  const own = type.ownBody?.(entry);
  let body: Body | undefined;
  if (own) {
    const { shape, mass, traits, material: given } = own;
    const material =
      typeof given === "string"
        ? document.at([...path, "material"], () => materialNamed(world.settings.materials, given))
        : given;
    const pos = toWorld(mount, own.pos ?? ZERO);
    const { vel, spin, pos: centre } = carrier?.motionBeforeMerging() ?? { vel: ZERO, spin: ZERO, pos };
    body = world.addBody(
      {
        ...DEFAULT_TRAITS,
        owner: carrier?.settings.owner ?? "",
        ...traits,
        name,
        form: formOf([{ shape, material }]),
        mass,
        material,
      },
      { pos, rot: mount.rot, vel: add(vel, cross(spin, sub(pos, centre))), spin },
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
