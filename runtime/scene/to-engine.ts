/** Turns scene entries into the engine's settings. Each function throws `InputError` or `SceneError`. */
import { type BodyState, clampMass, massFromDensity } from "../../engine/body";
import { MATERIALS, type Material } from "../../engine/materials";
import { fromAngles, rotate } from "../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { fromTriple, scale } from "../../engine/math/vec3";
import { barrel, type Shape } from "../../engine/shape";
import type { WorldSettings } from "../../engine/world";
import type { Document } from "./document";
import { InputError } from "./error";
import { quote, suggest } from "./nearest";
import type { BodyEntry, Scene } from "./schema";

export function materialNamed(name: string): Material {
  const material = MATERIALS.get(name);
  if (!material) throw new InputError(`There is no material ${quote(name)}. ${suggest(name, MATERIALS.keys())}`);
  return material;
}

export function worldSettings({ world }: Scene, document: Document): WorldSettings {
  const { tickrate, gravity, airDensity, speedLimit, seed } = world;
  const groundName = world.ground === true ? "concrete" : world.ground;
  const ground = groundName === false ? undefined : document.at(["world", "ground"], () => materialNamed(groundName));
  return { seed, tickrate, gravity, airDensity, speedLimit, spinLimit: world.spinLimit * RADIANS_PER_DEGREE, ground };
}

function shapeOf({ box, sphere, cylinder, capsule }: BodyEntry): Shape {
  const shapes: Shape[] = [];
  if (box) shapes.push({ type: "box", size: fromTriple(box) });
  if (sphere) shapes.push({ type: "sphere", radius: sphere });
  if (cylinder) shapes.push({ type: "cylinder", ...cylinder });
  if (capsule) shapes.push({ type: "capsule", ...capsule });
  if (shapes.length !== 1)
    throw new InputError('A body needs exactly one of "box", "sphere", "cylinder" and "capsule".');
  if (capsule && barrel(capsule) < 0) throw new InputError("A capsule's height is at least twice its radius.");
  return shapes[0];
}

export function planBody(name: string, entry: BodyEntry, material: Material): BodyState {
  const { pos, vel, frozen, owner } = entry;
  const shape = shapeOf(entry);
  const mass = entry.mass === undefined ? massFromDensity(shape, material) : clampMass(entry.mass);
  const rot = fromAngles(entry.angles);
  return {
    settings: { name, shape, material, mass, frozen, owner },
    motion: { pos, rot, vel, spin: rotate(rot, scale(entry.angVelVector, RADIANS_PER_DEGREE)) },
  };
}
