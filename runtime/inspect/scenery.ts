/** What the editor draws besides bodies: joints, parts, chips, and what the solver sees. */

import type { Body } from "../../engine/body/body";
import { ORIGIN, poseToWorld, toWorld } from "../../engine/math/pose";
import { clamp } from "../../engine/math/units";
import type { Triple } from "../../engine/math/value-schemas";
import { fromTriple, length, scale, sub, toTriple, type Vec3 } from "../../engine/math/vec3";
import { JOINT_TYPES } from "../../engine/world/catalogue";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { type Placement, placementOf } from "../simulation/views";
import { carrierOf } from "../world/draft/lookup";
import { type HologramView, viewHolograms } from "./holograms";

/** A joint, a part or a chip. Its Z is its axis or its direction. */
export interface DeviceView extends Placement {
  readonly name: string;
  readonly type: string;
  /** The body that it is on, if any. */
  readonly on: string | undefined;
  /** Where its other end is. */
  readonly to: Triple;
  /** A size that suits its body, in units. */
  readonly size: number;
  /** Its thrust in the world, in g of the assembly that it is on. */
  readonly thrust: Triple;
  /** A rope's length. */
  readonly length?: number;
  /** An E2 chip's. */
  readonly holograms?: readonly HologramView[];
}

export type Segment = [from: Triple, to: Triple];

export interface DebugGeometry {
  /** For each rigid piece that can move: what chips and parts gave it in the last step, in g and in rad/s². */
  readonly pieces: { centre: Triple; force: Triple; torque: Triple; reach: number; bounds: Segment }[];
  readonly contacts: [point: Triple, normal: Triple][];
}

/** Of each kind. More could not be told apart on a screen. */
const MOST_DRAWN = 2000;

const G = 600;

function firstOf<T>(all: Iterable<T>): T[] {
  const first: T[] = [];
  for (const each of all) if (first.push(each) >= MOST_DRAWN) break;
  return first;
}

const sizeOn = (body: Body | undefined): number => clamp((body?.settings.shape.boundingRadius ?? 24) / 8, 2, 7);

export function viewDevices(sim: Simulation): DeviceView[] {
  const { world, runtime } = internalsOf(sim).live;
  const { chips } = runtime;
  const devices = firstOf(world.devices)
    .filter(({ broken }) => !broken)
    .map((device): DeviceView => {
      const { name, setup, a, b, endA, state, settings } = device;
      const rope = { ...settings, ...state } as { length?: number };
      return {
        name: setup.creator ?? name,
        type: setup.typeName,
        on: a?.name,
        ...placementOf(endA),
        to: toTriple(setup.type === JOINT_TYPES.physgun ? device.vector("Target") : device.endB.pos),
        size: sizeOn(a ?? b),
        thrust: toTriple(scale(device.thrust, 1 / (G * (a?.assembly.mass ?? Infinity)))),
        length: rope.length,
      };
    });
  let room = MOST_DRAWN;
  const mounts = firstOf(chips.values()).map((chip): DeviceView => {
    const { name, settings } = chip;
    const carrier = carrierOf(world, chip);
    const mount = poseToWorld(carrier?.origin ?? ORIGIN, settings.mount);
    const placement = placementOf(mount);
    const holograms = room > 0 ? viewHolograms(world, chip, mount).slice(0, room) : [];
    room -= holograms.length;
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
  const free = firstOf([...world.assemblies].filter(({ isStatic: pinned }) => !pinned));
  return {
    pieces: free.map((assembly) => {
      const { joltBody: rigid, lastImpulse: lastPush, mass } = assembly;
      const [min, max] = rigid.bounds;
      return {
        centre: toTriple(rigid.pos),
        force: toTriple(scale(lastPush.linear, world.tickRate / (G * mass))),
        torque: toTriple(scale(assembly.angVelChangeFrom(lastPush.angular), world.tickRate)),
        reach: length(sub(max, min)) / 2,
        bounds: [toTriple(min), toTriple(max)],
      };
    }),
    contacts: firstOf(world.contacts.pairs).map(({ point, normal }) => [toTriple(point), toTriple(normal)]),
  };
}

export type Beam = [...Segment, hit: boolean];

/** Collects rangers' beams into the list that it returns. The caller empties it. */
export function watchBeams(sim: Simulation): Beam[] {
  const beams: Beam[] = [];
  internalsOf(sim).live.world.onBeam = (from: Vec3, to: Vec3, hit: boolean): void => {
    if (beams.length < MOST_DRAWN) beams.push([toTriple(from), toTriple(to), hit]);
  };
  return beams;
}

/** The world point for one in a body's own frame. Undefined if there is no such body. */
export function pointOn(sim: Simulation, name: string, local: Triple): Triple | undefined {
  const body = internalsOf(sim).live.world.bodyNamed(name);
  return body && toTriple(toWorld(body.origin, fromTriple(local)));
}
