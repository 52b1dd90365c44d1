/** Gives each entity its body. A seat is a part, which adds its own. */
import type { Pose } from "../../../../engine/math/pose";
import { compose, inverse, rotate, shortestArc, toAngles } from "../../../../engine/math/quat";
import { atan2Deg } from "../../../../engine/math/trig";
import { clamp, MAX_MASS, METRES_PER_UNIT, MIN_MASS } from "../../../../engine/math/units";
import { fromTriple, normalize, type Vec3, X, Z } from "../../../../engine/math/vec3";
import { quote } from "../../../text/suggestions";
import { rounded, roundedTriple, type SceneObject, significant, unlessZero } from "../../output/scene-text";
import { type DupeEntity, PROP_CLASS, SEAT_CLASS } from "../contraption/entities";
import type { Gyration } from "../contraption/inertia";
import { shapeKeysOf, visualsOf } from "../models/convex";
import { materialOf } from "../models/surfaces";
import { type Entry, type SceneBuilder, SETTING_DIGITS } from "./scene-builder";

/** The decimal places of positions and angles. */
export const DECIMALS = 3;

/** In units. */
const MAX_RADIUS_OF_GYRATION = 1000;

const BALLOON = { mass: 100, liftPerForce: 75 };

/** The modifiers that the import reads, and those that hold nothing of their own. */
const HANDLED_MODIFIERS = new Set(
  "mass colour WireDupeInfo WireName CreateWirelinkOutput CreateEntityOutput VehicleMemDupe MakeSphericalCollisions fin2 ncEverything CollisionGroupMod".split(
    " ",
  ),
);

const APPEARANCE_MODIFIERS = /^(material|submaterial|trail|drawshadow|prop2mesh|pac_config|clipping_render_inside)$/;
const APPEARANCE_KEYS = ["Skin", "BodyG", "BoneManip", "Flex"];
const NOT_DRAWN = "Textures, skins, trails and custom meshes are not drawn.";
const CLIP_MODIFIERS = /^(clips|proper_clipping|clipping_all_prop_clips)$/;

export const anglesOf = ({ rot }: Pose): number[] | undefined => unlessZero(toAngles(rot), DECIMALS);

/** Undefined for +Z, which is the default of a part's `direction`. */
export function directionKey(direction: Vec3): number[] | undefined {
  const triple = roundedTriple(direction, 6);
  return String(triple) === "0,0,1" ? undefined : triple;
}

function massOf({ modifiers, geometry, className, place }: DupeEntity, { output }: SceneBuilder): number {
  const stated = modifiers.table("mass").number("Mass");
  // A hoverball sets its own mass.
  if (stated === undefined && geometry.isMassGuessed && !/^gmod_(balloon|(wire_)?hoverball)$/.test(className))
    output.report.guess(place, "Neither the dupe nor a .phy file gives the mass, so it is an estimate.");
  const mass = stated ?? (className === "gmod_balloon" ? BALLOON.mass : geometry.mass);
  if (mass < MIN_MASS || mass > MAX_MASS)
    output.report.guess(place, `The mass is clamped to ${MIN_MASS}–${MAX_MASS} kg.`);
  // A .phy file's mass has rounding errors in its seventh digit.
  return significant(clamp(mass, MIN_MASS, MAX_MASS), stated === undefined ? SETTING_DIGITS - 1 : SETTING_DIGITS);
}

function materialKey(entity: DupeEntity, surface: string | undefined, scene: SceneBuilder): string | undefined {
  const written = surface || entity.geometry.material;
  const material = materialOf(written);
  if (!material) {
    const shown = quote(scene.identities.screen(written) ?? "…");
    scene.output.report.guess(entity.place, `The physical material ${shown} is not known, so "default" is used.`);
  }
  if (material?.entry) scene.materials[material.name] = material.entry;
  return material?.name === "default" ? undefined : material?.name;
}

function colorOf({ modifiers }: DupeEntity): string | undefined {
  const color = modifiers.table("colour").table("Color");
  const channels = ["r", "g", "b"].map((key) => Math.round(clamp(color.number(key) ?? 255, 0, 255)));
  // White is the game's value for no tint.
  if (channels.every((value) => value === 255)) return undefined;
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** A body needs visuals if it is transparent, or if it is drawn with other shapes than it collides with. */
function visualsKey(entity: DupeEntity): SceneObject[] | undefined {
  const { geometry, modifiers } = entity;
  const opacity = rounded(clamp(modifiers.table("colour").table("Color").number("a") ?? 255, 0, 255) / 255, 2);
  if (opacity === 0) return [];
  if (opacity === 1 && !geometry.drawn) return undefined;
  return visualsOf(geometry.drawn ?? geometry.shapes, {
    color: colorOf(entity),
    opacity: opacity < 1 ? opacity : undefined,
  });
}

function reportUnused({ modifiers, saved, place }: DupeEntity, { output: { report }, identities }: SceneBuilder): void {
  for (const key of modifiers.keys().map(String)) {
    if (HANDLED_MODIFIERS.has(key)) continue;
    if (APPEARANCE_MODIFIERS.test(key)) report.drop(place, NOT_DRAWN);
    else if (CLIP_MODIFIERS.test(key)) report.drop(place, "Clipping planes are left out, so the whole shape remains.");
    else report.drop(place, `The modifier ${quote(identities.screen(key) ?? "…")} is not supported.`);
  }
  if (APPEARANCE_KEYS.some((key) => saved.number(key) || saved.table(key).raw.size)) report.drop(place, NOT_DRAWN);
  if ((saved.number("ModelScale") ?? 1) !== 1) report.drop(place, "The model's scale is left out.");
  if (saved.table("PhysicsObjects").raw.size > 1)
    report.drop(place, "Only the first bone of a ragdoll becomes a body.");
}

/** A part's orientation is the shortest arc from +Z to `direction`, and a seat then turns by `yaw`. */
function addSeat(entity: DupeEntity, scene: SceneBuilder): void {
  const { name, place, pose, frozen, collidesWith, parent } = entity;
  if (entity.modifiers.table("colour").exists || entity.saved.table("BoneMods").raw.size)
    scene.output.report.drop(place, "A seat's colour, physical material and gravity setting are left out.");
  const direction = directionKey(rotate(pose.rot, Z));
  const arc = shortestArc(Z, direction ? normalize(fromTriple(direction)) : Z);
  const forward = rotate(compose(inverse(arc), pose.rot), X);
  const yaw = rounded(atan2Deg(forward.y, forward.x), DECIMALS);
  const mount = { type: "seat", at: unlessZero(pose.pos, DECIMALS), direction };
  const settings = {
    yaw,
    loose: true,
    mass: massOf(entity, scene),
    frozen,
    collidesWith: parent ? undefined : collidesWith,
  };
  scene.attach(entity, scene.addDevice("parts", name, place, mount, settings));
}

function gravityOf({ className, saved }: DupeEntity, mass: number): number | false | undefined {
  if (className === "gmod_balloon")
    return significant(clamp((-BALLOON.liftPerForce * (saved.number("force") ?? 0)) / mass, -1e5, 1e5), SETTING_DIGITS);
  return saved.table("BoneMods").table(0).table("physprops").flag("GravityToggle") === false ? false : undefined;
}

function inertiaKey(
  { place }: DupeEntity,
  mass: number,
  { radius, reason }: Gyration,
  { output }: SceneBuilder,
): number[] {
  output.report.guess(place, reason);
  const metres = Math.min(radius, MAX_RADIUS_OF_GYRATION) * METRES_PER_UNIT;
  return Array(3).fill(significant(mass * metres * metres, 3));
}

function bodyEntry(entity: DupeEntity, scene: SceneBuilder, gyration: Gyration | undefined): Entry {
  const { geometry, pose, className, model, saved } = entity;
  // A child has no collisions of its own.
  const collidesWith = entity.parent ? "all" : entity.collidesWith;
  const mass = massOf(entity, scene);
  return {
    ...shapeKeysOf(geometry.shapes),
    pos: unlessZero(pose.pos, DECIMALS),
    angles: anglesOf(pose),
    mass,
    inertia: gyration && inertiaKey(entity, mass, gyration, scene),
    material: materialKey(entity, saved.table("BoneMods").table(0).table("physprops").text("Material"), scene),
    color: colorOf(entity),
    visuals: visualsKey(entity),
    frozen: entity.frozen || undefined,
    gravity: gravityOf(entity, mass),
    ...(collidesWith === "ground" && { layers: [], mask: ["world"] }),
    collide: collidesWith === "nothing" ? false : undefined,
    entityClass: className === PROP_CLASS ? undefined : className,
    entityModel: model || undefined,
  };
}

/** `gyration` replaces the inertia that the shapes give. */
export function addBody(entity: DupeEntity, scene: SceneBuilder, gyration?: Gyration): void {
  const { shapeGuess } = entity.geometry;
  if (shapeGuess) scene.output.report.guess(entity.place, shapeGuess);
  reportUnused(entity, scene);
  if (entity.className === SEAT_CLASS) addSeat(entity, scene);
  else scene.add("bodies", entity.body, bodyEntry(entity, scene, gyration));
}
