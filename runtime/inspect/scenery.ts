/** Views of everything that the editor draws besides bodies: joints, parts, chips and debug geometry. */

import type { Body } from "../../engine/body/body";
import { ORIGIN, poseToWorld, toWorld } from "../../engine/math/pose";
import { clamp } from "../../engine/math/units";
import type { Triple } from "../../engine/math/value-schemas";
import { fromTriple, length, scale, sub, toTriple, type Vec3 } from "../../engine/math/vec3";
import { isRide } from "../../engine/players/controls";
import { driverOf, isSeat } from "../../engine/players/seating";
import { JOINT_TYPES } from "../../engine/world/catalogue";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { type Placement, placementOf } from "../simulation/views";
import { carrierOf } from "../world/draft/lookup";
import { type HologramView, viewHolograms } from "./holograms";
import { type JointTravel, travelOf } from "./joint-travel";

/** A joint, a part or a chip. Local Z is its axis or its direction. */
export interface DeviceView extends Placement {
  readonly name: string;
  readonly type: string;
  /** The name of the body that the device is attached to, if any. */
  readonly on: string | undefined;
  /** The world position of the device's other end. */
  readonly to: Triple;
  /** The size to draw the device at, in units. Larger bodies get larger sizes. */
  readonly size: number;
  /** The thrust in the world frame, as the acceleration that it gives the device's assembly, in g. */
  readonly thrust: Triple;
  /** A rope's length. */
  readonly length?: number;
  /** Present for a hinge or a slider. */
  readonly travel?: JointTravel;
  /** A ball joint's swing limit, in degrees, about the Z axis of this placement. */
  readonly cone?: Placement & { readonly swing: number };
  /** The joints that a gear ties together. */
  readonly geared?: readonly string[];
  /** The name of a seat's driver. */
  readonly driver?: string;
  /** An E2 chip's holograms. */
  readonly holograms?: readonly HologramView[];
}

export type Segment = [from: Triple, to: Triple];

export interface DebugGeometry {
  /**
   * The assemblies that can move. `force` and `torque` are the accelerations that chips and parts caused in the last
   * step, in g and in rad/s².
   */
  readonly assemblies: { centre: Triple; force: Triple; torque: Triple; radius: number; bounds: Segment }[];
  readonly contacts: [point: Triple, normal: Triple][];
}

/** The limit for each kind of object. A screen could not show more distinctly. */
const MAX_DRAWN = 2000;

/** The limit for the joints whose travel is drawn. */
const MAX_TRAVELS = 300;

/** One g, in units/s². */
const G = 600;

function takeDrawable<T>(all: Iterable<T>): T[] {
  const first: T[] = [];
  for (const each of all) if (first.push(each) >= MAX_DRAWN) break;
  return first;
}

/** A seat is drawn at its true size, whatever carries it. */
const SEAT_SIZE = 4;

function sizeOn(body: Body | undefined): number {
  const { boundingRadius = 24, visuals } = body?.settings.shape ?? {};
  // A device should hide neither a small body nor the detail of a body's visuals.
  return clamp(boundingRadius / 8, visuals ? 0.1 : Math.min(2, boundingRadius / 3), 7);
}

export function viewDevices(sim: Simulation): DeviceView[] {
  const { world, runtime } = internalsOf(sim).live;
  const { chips } = runtime;
  let travels = 0;
  const devices = takeDrawable(world.devices)
    .filter((device) => !device.broken && !isRide(device) && !(device.settings as { hidden?: boolean }).hidden)
    .map((device): DeviceView => {
      const { name, setup, a, b, endA, state, settings } = device;
      const { length, swing = 180 } = { ...settings, ...state } as { length?: number; swing?: number };
      return {
        name: setup.creator ?? name,
        type: setup.typeName,
        on: a?.name,
        // A seat or a hoverball is its own body, and leaves its mount behind if it moves freely.
        ...placementOf(setup.kind === "part" && device.holds === "frames" && b ? b.origin : endA),
        to: toTriple(setup.type === JOINT_TYPES.physgun ? device.vector("Target") : device.endB.pos),
        size: isSeat(device) ? SEAT_SIZE : sizeOn(a ?? b),
        driver: isSeat(device) ? driverOf(device)?.name : undefined,
        thrust: toTriple(scale(device.thrust, 1 / (G * (a?.assembly.mass ?? Infinity)))),
        length,
        travel: setup.type.coordinate && travels++ < MAX_TRAVELS ? travelOf(device) : undefined,
        cone: swing < 180 ? { ...placementOf(device.endB), swing } : undefined,
        geared: setup.type.gearTerms && setup.type.joints?.(settings),
      };
    });
  let remaining = MAX_DRAWN;
  const mounts = takeDrawable(chips.values()).map((chip): DeviceView => {
    const { name, settings } = chip;
    const carrier = carrierOf(world, chip);
    const mount = poseToWorld(carrier?.origin ?? ORIGIN, settings.mount);
    const placement = placementOf(mount);
    const holograms = remaining > 0 ? viewHolograms(world, chip, mount).slice(0, remaining) : [];
    remaining -= holograms.length;
    return {
      name,
      type: "chip",
      on: carrier?.name,
      ...placement,
      to: placement.pos,
      size: sizeOn(carrier),
      thrust: [0, 0, 0],
      holograms: holograms.length > 0 ? holograms : undefined,
    };
  });
  return [...devices, ...mounts];
}

export function viewDebugGeometry(sim: Simulation): DebugGeometry {
  const { world } = internalsOf(sim).live;
  const movable = takeDrawable([...world.assemblies].filter(({ isStatic }) => !isStatic));
  return {
    assemblies: movable.map((assembly) => {
      const { joltBody, lastImpulse, mass } = assembly;
      const [min, max] = joltBody.bounds;
      return {
        centre: toTriple(joltBody.pos),
        force: toTriple(scale(lastImpulse.linear, world.tickRate / (G * mass))),
        torque: toTriple(scale(assembly.angVelChangeFrom(lastImpulse.angular), world.tickRate)),
        radius: length(sub(max, min)) / 2,
        bounds: [toTriple(min), toTriple(max)],
      };
    }),
    contacts: takeDrawable(world.contacts.pairs).map(({ point, normal }) => [toTriple(point), toTriple(normal)]),
  };
}

export type Beam = [...Segment, hit: boolean];

/** Returns a list to which each ranger's beam is appended from now on. The caller empties the list. */
export function watchBeams(sim: Simulation): Beam[] {
  const beams: Beam[] = [];
  internalsOf(sim).live.world.onBeam = (from: Vec3, to: Vec3, hit: boolean): void => {
    if (beams.length < MAX_DRAWN) beams.push([toTriple(from), toTriple(to), hit]);
  };
  return beams;
}

/** Converts a point from a body's local frame to the world frame. Returns undefined if there is no such body. */
export function pointOn(sim: Simulation, name: string, local: Triple): Triple | undefined {
  const body = internalsOf(sim).live.world.bodyNamed(name);
  return body && toTriple(toWorld(body.origin, fromTriple(local)));
}
