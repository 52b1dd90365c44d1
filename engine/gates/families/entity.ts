/** The gates that read a body. Without a body, each output has its empty value. */

import type { Body } from "../../body/body";
import { classOfBody } from "../../device/entity-class";
import { colorOf, entityIndex, HOLD_JOINTS } from "../../device/entity-properties";
import { devicesOf } from "../../device/graph";
import { entityItem } from "../../device/port-json";
import { boundsOfColliders } from "../../geometry/extent";
import { toLocal, toWorld } from "../../math/pose";
import { compose, fromAngles, inverse, rotate, toAngles, unrotate } from "../../math/quat";
import { atan2Deg, DEGREES_PER_RADIAN } from "../../math/trig";
import { fromTriple, length, scale, sub, type Vec3, vec3, X, Z, ZERO } from "../../math/vec3";
import { type Action, type ActionContext, action, type Family, POLLED } from "../action/action";
import { A_TO_H, angle, array, entity, flag, number, string, vector } from "../action/ports";
import { binary, type PortsOf } from "../action/templates";
import { RIGHT } from "./angle";

export const bodyProperty = <T>(
  description: string,
  type: PortsOf<T>,
  read: (body: Body, gate: ActionContext) => T | undefined,
  isMetered = false,
): Action =>
  action(description, entity("Ent"), type("Out"), ([body], gate) => body && read(body, gate), { ...POLLED, isMetered });

/** A property that nothing in a scene has. */
export const absentProperty = <T>(description: string, type: PortsOf<T>): Action =>
  action(description, entity("Ent"), type("Out"), () => undefined);

const conversion = (
  description: string,
  type: PortsOf<Vec3>,
  input: string,
  law: (body: Body, value: Vec3) => Vec3,
): Action =>
  action(
    description,
    [...entity("Ent"), ...type(input)],
    type("Out"),
    ([body, value]) => body && law(body, value),
    POLLED,
  );

/** In deg/s, about the body's own axes. */
const localAngVel = ({ rot, angVel }: Body): Vec3 => scale(unrotate(rot, angVel), DEGREES_PER_RADIAN);

/** (bearing, elevation, 0), in degrees. */
function headingTo(body: Body, point: Vec3): Vec3 {
  const { x, y, z } = toLocal(body.origin, point);
  return vec3(atan2Deg(y, x), atan2Deg(z, Math.sqrt(x * x + y * y)), 0);
}

const SIGHTING = [...entity("Entity"), ...vector("Position")] as const;

export const ENTITY: Family = {
  entity_pos: bodyProperty("The position of the body's origin.", vector, (body) => body.origin.pos),
  entity_angles: bodyProperty("The body's orientation.", angle, (body) => toAngles(body.rot)),
  entity_fruvecs: action(
    "The body's axes, in the world frame.",
    entity("Ent"),
    vector("Forward", "Right", "Up"),
    ([body]) => body && [rotate(body.rot, X), rotate(body.rot, RIGHT), rotate(body.rot, Z)],
    POLLED,
  ),
  entity_vel: bodyProperty("The velocity in the world frame, in units/s.", vector, (body) => body.vel),
  entity_vell: bodyProperty("The velocity in the body's frame, in units/s.", vector, (body) =>
    unrotate(body.rot, body.vel),
  ),
  entity_angvel: bodyProperty("The rates of pitch, yaw and roll, in deg/s.", angle, (body) => {
    const { x, y, z } = localAngVel(body);
    return vec3(y, z, x);
  }),
  entity_angvelvec: bodyProperty("The angular velocity about the body's axes, in deg/s.", vector, localAngVel),
  entity_wor2loc: conversion("Converts a point from the world frame to the body's.", vector, "Vec", (body, point) =>
    toLocal(body.origin, point),
  ),
  entity_loc2wor: conversion("Converts a point from the body's frame to the world's.", vector, "Vec", (body, point) =>
    toWorld(body.origin, point),
  ),
  entity_wor2locang: conversion(
    "Converts an orientation from the world frame to the body's.",
    angle,
    "Ang",
    (body, angles) => toAngles(compose(inverse(body.rot), fromAngles(angles))),
  ),
  entity_loc2worang: conversion(
    "Converts an orientation from the body's frame to the world's.",
    angle,
    "Ang",
    (body, angles) => toAngles(compose(body.rot, fromAngles(angles))),
  ),
  entity_bearing: action(
    "The degrees by which a point lies to the body's left. E2's `bearing` has the opposite sign.",
    SIGHTING,
    number("Out"),
    ([body, point]) => body && headingTo(body, point).x,
    POLLED,
  ),
  entity_elevation: action(
    "The degrees by which a point lies above the body's XY plane.",
    SIGHTING,
    number("Out"),
    ([body, point]) => body && headingTo(body, point).y,
    POLLED,
  ),
  entity_heading: action(
    "`entity_bearing` and `entity_elevation` together. `Heading` is (bearing, elevation, 0).",
    SIGHTING,
    [...number("Bearing", "Elevation"), ...angle("Heading")],
    ([body, point]) => {
      const heading = body ? headingTo(body, point) : ZERO;
      return [heading.x, heading.y, heading];
    },
    POLLED,
  ),
  entity_mass: bodyProperty("The mass, in kg.", number, (body) => body.settings.mass),
  entity_masscenter: bodyProperty("The centre of mass, in the world frame.", vector, (body) => body.pos),
  entity_masscenterlocal: bodyProperty(
    "The centre of mass, in the body's frame.",
    vector,
    (body) => body.settings.shape.centreOfMass,
  ),
  entity_inertia: bodyProperty("The moments of inertia about the body's axes, in kg·m².", vector, (body) =>
    fromTriple(body.massSummary.values.slice(1)),
  ),
  entity_radius: bodyProperty(
    "Half the diagonal of the body's bounding box, in units.",
    number,
    ({ settings: { shape } }, gate) => {
      gate.charge(shape.colliders.length * 20);
      const [min, max] = boundsOfColliders(shape.colliders);
      return length(sub(max, min)) / 2;
    },
    true,
  ),
  entity_health: bodyProperty(
    "The remaining health, or 0 for an indestructible body.",
    number,
    (body) => body.status.health,
  ),
  entity_isalive: bodyProperty("1 unless the health has run out.", flag, (body) => body.status.health !== 0),
  entity_isfrozen: bodyProperty(
    "1 if the body is frozen, or is welded to something fixed.",
    flag,
    (body) => body.isStatic,
  ),
  entity_isonfire: bodyProperty("1 while the body burns.", flag, (body) => body.status.burnsUntil !== undefined),
  entity_isunderwater: bodyProperty("1 while any of the body is in water.", flag, (body) => body.status.wet),
  entity_isheld: bodyProperty(
    "1 while a physgun or a gravity gun holds the body.",
    flag,
    (body, gate) => {
      gate.charge(body.deviceCount);
      return devicesOf(body).some(({ setup, broken }) => !broken && HOLD_JOINTS.includes(setup.typeName));
    },
    true,
  ),
  entity_isvalid: action("1 while the body exists.", entity("A"), flag("Out"), ([body]) => body !== undefined, POLLED),
  entity_equal: binary("1 if A and B are the same body.", entity, flag, (a, b) => a === b),
  entity_inequal: binary("1 if A and B are different bodies.", entity, flag, (a, b) => a !== b),
  entity_select: action(
    "Input number `Choice`, from 1 to 8. Any other choice gives no body.",
    [...number("Choice"), ...entity(...A_TO_H)],
    entity("Out"),
    ([choice, ...bodies]) => bodies[choice - 1],
  ),
  entity_entid: action("The number that E2's `id` gives for the body.", entity("A"), number("Out"), ([body]) =>
    entityIndex(body),
  ),
  entity_id2ent: action("The body that has this `entity_entid`.", number("A"), entity("Out"), ([index], { world }) =>
    world.body((Math.trunc(index) - 1) / 2),
  ),
  entity_class: action(
    "The game's class for the body, such as `prop_physics`.",
    entity("Ent"),
    string("Out"),
    ([body]) => body && classOfBody(body),
  ),
  entity_getchildren: action(
    "The bodies that a `parent` joint attaches to this one. The list is made when `Ent` changes.",
    entity("Ent"),
    [...array("Children"), ...number("Count")],
    ([body], gate) => {
      gate.charge(body?.deviceCount ?? 0);
      const children = (body ? devicesOf(body) : []).flatMap(({ setup, broken, a, b }) =>
        setup.typeName === "parent" && !broken && a && b === body ? [entityItem(a)] : [],
      );
      return [children, children.length];
    },
  ),
  entity_clr: bodyProperty(
    "The red, green and blue of the body's `color`, from 0 to 255. The default is white.",
    vector,
    colorOf,
  ),
  entity_model: absentProperty("Always empty: bodies have shapes, and no models.", string),
  entity_material: absentProperty("Always empty: bodies have no textures.", string),
  entity_skin: absentProperty("Always 0: bodies have no skins.", number),
  entity_isnpc: absentProperty("Always 0: there are no NPCs.", flag),
  entity_isweapon: absentProperty("Always 0: a weapon is not a body.", flag),
  entity_isworld: absentProperty("Always 0, as in the game, where the world is not a valid entity.", flag),
  entity_getattachments: action(
    "Always empty: bodies have no attachment points.",
    entity("Ent"),
    array("IDs", "Names"),
    () => undefined,
  ),
  entity_getattachment: action(
    "Always zero: bodies have no attachment points.",
    [...entity("Ent"), ...number("ID"), ...string("Name"), ...flag("Return Position", "Return Angles")],
    [...vector("Position"), ...angle("Angles")],
    () => undefined,
  ),
};
