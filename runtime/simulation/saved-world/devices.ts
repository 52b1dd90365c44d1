/** The portable layer's joints and parts. */

import { z } from "zod";
import type { Body } from "../../../engine/body/body";
import { addsBody, type DeviceType } from "../../../engine/device/definition";
import type { Device, DeviceSetup } from "../../../engine/device/device";
import type { GateState } from "../../../engine/gates/evaluator";
import { isGate } from "../../../engine/gates/gate";
import { TOO_MANY_BREAKABLE_WELDS } from "../../../engine/joints/weld";
import type { PortValue } from "../../../engine/math/ports";
import { type Pose, poseToWorld } from "../../../engine/math/pose";
import { distance } from "../../../engine/math/value-schemas";
import { magnetHoldName, magnetWeld } from "../../../engine/parts/magnet";
import { driverOf, ride, rideName, seatWithBody } from "../../../engine/players/seating";
import { HOLDS, weaponHoldName } from "../../../engine/players/weapons";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import type { World } from "../../../engine/world/world";
import { bodyId, fitsPort, list, portValue, pose, rotation } from "../../saves/schema";
import { writePortValue, writePose } from "../../saves/written-values";
import { InputError } from "../../text/errors";
import type { JsonLocation } from "../../text/json-location";
import { quote } from "../../text/suggestions";
import { entityName, fromOrigin } from "./bodies";
import { deviceStates, type PortValues, withLists } from "./device-states";
import { checkGateState } from "./gate-state";

/** One type of device, as a save names it. */
interface SavedType extends Pick<DeviceSetup, "kind" | "typeName" | "type"> {
  readonly settings: z.ZodObject;
  /** The type of the part that creates devices of this type. Absent for a type that a scene can have. */
  readonly creatorType?: string;
}

const sceneTypes = (kind: DeviceSetup["kind"], types: Readonly<Record<string, DeviceType>>): [string, SavedType][] =>
  Object.entries(types).map(([typeName, type]) => [
    typeName,
    { kind, typeName, type, settings: z.object(type.settings) },
  ]);

const holdType = (weapon: string): SavedType => ({
  kind: "joint",
  typeName: weapon,
  type: HOLDS[weapon],
  settings: z.object({ weapon: z.literal(weapon), distance, rot: rotation }),
  creatorType: "player",
});

let cachedTypes: ReadonlyMap<string, SavedType> | undefined;

/** The schemas are built at first use, to keep start-up fast. */
export function savedTypes(): ReadonlyMap<string, SavedType> {
  cachedTypes ??= new Map([
    ...sceneTypes("joint", JOINT_TYPES),
    ...sceneTypes("part", PART_TYPES),
    ["physgunHold", holdType("physgun")],
    ["gravityGunHold", holdType("gravityGun")],
    ["ride", { kind: "joint", typeName: "parent", type: ride, settings: z.object({}), creatorType: "player" }],
    [
      "magnetHold",
      {
        kind: "joint",
        typeName: "magnet",
        type: magnetWeld,
        settings: z.object(magnetWeld.settings),
        creatorType: "magnet",
      },
    ],
  ]);
  return cachedTypes;
}

/** A frame that is fixed to a body, relative to its origin. Body 0 is the world. */
const end = z.object({ body: bodyId, frame: pose });

const device = z.object({
  /** For a hold, the name of the player or the magnet that holds. */
  name: entityName,
  type: z.string(),
  /** The type's own keys, as in a scene. */
  settings: z.record(z.string(), z.unknown()),
  /** A part's `a` is its mount, and its `b` is the body that it creates. */
  a: end,
  b: end,
  collide: z.boolean(),
  spawned: z.boolean().optional(),
  broken: z.boolean(),
  ports: list(z.object({ name: z.string(), value: portValue, initial: portValue }), 256),
  state: z.record(z.string(), z.unknown()),
});

export const devicesKeys = { devices: list(device, 600_000) };

type SavedDevice = z.output<typeof device>;

const writeEnd = (body: Body | undefined, frame: Pose): z.input<typeof end> => ({
  body: body?.id ?? 0,
  frame: writePose(body ? fromOrigin(body.settings.shape, frame) : frame),
});

export function writeDevices(world: World): z.input<typeof device>[] {
  const types = new Map(Array.from(savedTypes(), ([name, saved]) => [saved.type, { name, ...saved }]));
  return Array.from(world.devices, ({ setup, a, b, frameA, frameB, broken, ports, state }) => {
    const type = types.get(setup.type) as SavedType & { name: string };
    const settings = Object.entries(setup.settings).filter(([key]) => Object.hasOwn(type.settings.shape, key));
    return {
      name: setup.creator ?? setup.name,
      type: type.name,
      settings: withLists(Object.fromEntries(settings)) as Record<string, unknown>,
      a: writeEnd(a, frameA),
      b: writeEnd(b, frameB),
      collide: setup.collide,
      spawned: setup.spawned,
      broken,
      ports: Array.from(ports.values(), ({ name, value, initial }) => ({
        name,
        value: writePortValue(value),
        initial: writePortValue(initial),
      })),
      state: withLists(state) as Record<string, unknown>,
    };
  });
}

function parseAt<T>(location: JsonLocation, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  return error ? location.child(...error.issues[0].path).fail(error.issues[0].message) : data;
}

/** Returns the end's body, and its pose in the world. */
function readEnd(world: World, { body: id, frame }: z.output<typeof end>): [Body | undefined, Pose] {
  const body = world.body(id);
  if (id !== 0 && !body) throw new InputError(`The save has no body ${id}.`);
  return [body, body ? poseToWorld(body.origin, frame) : frame];
}

/** The laws rely on the ends that a scene's checks guarantee. */
function checkEnds(world: World, { kind, type, name, settings }: DeviceSetup, a?: Body, b?: Body): void {
  const [namesake, hasOwnBody] = [world.bodyNamed(name), addsBody(type, settings)];
  if (name === "world" || world.devices.named(name) || (namesake && !hasOwnBody))
    throw new InputError("This name is already in use.");
  const isValid = kind === "joint" ? a !== b : type.ownBody ? b && (b === namesake || !hasOwnBody) && a !== b : !b;
  if (!isValid) throw new InputError("The bodies at the ends do not suit the type.");
}

/** The engine finds a hold by a name that it derives from the holder's. */
function holdName(world: World, { creatorType, type }: SavedType, creator: string, a?: Body, b?: Body): string {
  const holder = world.devices.named(creator)?.setup;
  if (holder?.kind !== "part" || holder.typeName !== creatorType || !a)
    throw new InputError(`This hold needs a body, and a ${creatorType} called ${quote(creator)}.`);
  if (type === ride) {
    const seat = seatWithBody(world, b);
    if (a.name !== creator || !seat || driverOf(seat))
      throw new InputError("A ride needs its player and an empty seat.");
    return rideName(creator);
  }
  return creatorType === "magnet" ? magnetHoldName(creator, b?.id) : weaponHoldName(creator);
}

function checkPortValue({ ports }: Device, name: string, value: PortValue): void {
  const port = ports.get(name);
  if (!port || !fitsPort(port.type, value)) throw new InputError(`The device has no port ${quote(name)} of this type.`);
}

function readState(added: Device, saved: SavedDevice, at: JsonLocation): object {
  if (!Object.hasOwn(deviceStates(), saved.type)) return added.state;
  const state = parseAt(at.child("state"), deviceStates()[saved.type], saved.state);
  const { latest = {}, queue = [], received = {} } = state as PortValues;
  for (const reading of [latest, received, ...queue.map(({ reading }) => reading)])
    for (const [name, value] of Object.entries(reading)) checkPortValue(added, name, value);
  if (isGate(added)) {
    checkGateState(added, state as GateState);
    // A save leaves out `inputs` if an evaluation is due.
    return { inputs: undefined, ...state };
  }
  return { ...added.state, ...state };
}

/** Returns a function that sets the device's state and ports. `coordinates` names the save's hinges and sliders. */
function addDevice(world: World, saved: SavedDevice, at: JsonLocation, coordinates: ReadonlySet<string>): () => void {
  const savedType = savedTypes().get(saved.type);
  if (!savedType) throw new InputError(`There is no type ${quote(saved.type)}.`);
  const { kind, typeName, type, creatorType } = savedType;
  const [[a, endA], [b, endB]] = [readEnd(world, saved.a), readEnd(world, saved.b)];
  const name = creatorType ? holdName(world, savedType, saved.name, a, b) : saved.name;
  const settings = parseAt(at.child("settings"), savedType.settings, saved.settings);
  const conflict = type.check?.(settings);
  if (conflict) throw new InputError(conflict);
  const missing = type.joints?.(settings).find((joint) => !coordinates.has(joint));
  if (missing !== undefined) throw new InputError(`The save has no hinge or slider ${quote(missing)}.`);
  const setup = {
    name,
    kind,
    typeName,
    type,
    settings,
    collide: saved.collide,
    spawned: saved.spawned,
    creator: creatorType && saved.name,
  };
  checkEnds(world, setup, a, b);
  const added = world.addDevice(setup, a, b, endA, endB, saved.broken);
  if (world.devices.breakableWeldsLeft < 0) throw new InputError(`${TOO_MANY_BREAKABLE_WELDS}.`);
  const state = readState(added, saved, at);
  for (const { name, value, initial } of saved.ports)
    for (const each of [value, initial]) checkPortValue(added, name, each);
  return () => {
    added.state = { ...state };
    for (const { name, value, initial } of saved.ports) {
      added.setInitialInput(name, initial);
      added.write(name, value);
    }
  };
}

/**
 * Call this inside the edit that adds the bodies. The end of that edit takes each device's first measurement, so call the
 * result afterwards, to put the saved state back. Throws `SceneError`.
 */
export function addDevices(world: World, devices: readonly SavedDevice[], root: JsonLocation): () => void {
  const coordinates = new Set(
    devices.filter(({ type }) => savedTypes().get(type)?.type.coordinate).map(({ name }) => name),
  );
  const restores = devices.map((saved, i) => {
    const at = root.child("devices", i);
    return at.attempt(() => addDevice(world, saved, at, coordinates));
  });
  const restoreAll = (): void => {
    for (const restore of restores) restore();
  };
  // A device's constraints may depend on its state.
  restoreAll();
  return restoreAll;
}
