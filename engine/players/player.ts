import { z } from "zod";
import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import { devicesOf } from "../device/graph";
import type { Material } from "../geometry/materials";
import { NO_BODY } from "../math/ports";
import { number, triple } from "../math/value-schemas";
import type { Vec3 } from "../math/vec3";
import { fromTriple, length, sub, vec3, ZERO } from "../math/vec3";
import {
  AIM_RANGE,
  aimOf,
  bodyOf,
  eyeOf,
  HULL,
  isAlive,
  KEY_NAMES,
  KEYS,
  type Key,
  keyDown,
  type Player,
  REACH,
  seatBodyOf,
  traceAim,
} from "./controls";
import { type PlayerModes, SPEED_LIMIT } from "./modes";
import { floorUnder, stepUp, walk } from "./movement";
import { useScreens } from "./screen-cursor";
import {
  driverOf,
  entryRefusal,
  isSeat,
  leaveSeat,
  type Seat,
  seatOf,
  setDriver,
  shareOwner,
  standUp,
} from "./seating";
import { holdJointOf, steerHeld, useWeapon } from "./weapons";

/** The health that eating a bouncy ball adds. */
const BOUNCY_BALL_HEALTH = 5;

/** The movement law supplies a player's friction, and a player does not bounce. */
export const PLAYER_MATERIAL: Material = {
  name: "flesh",
  friction: 0,
  staticFriction: 0,
  elasticity: 0,
  density: 1000,
  damping: 0,
  against: new Map(),
  slick: true,
};

function eatBouncyBall(player: Player, ball: Body): void {
  player.world.removeBody(ball);
  const body = bodyOf(player);
  body.setStatus({ health: (body.status.health ?? 0) + BOUNCY_BALL_HEALTH });
}

/** A player who sits down looks straight ahead. A script may be pressing the key, so the owners must match. */
function enterSeat(player: Player, seat: Seat): void {
  if (driverOf(seat) || entryRefusal(seat, player) || !shareOwner(seat, player)) return;
  setDriver(seat, player);
  player.write("Aim", ZERO);
}

function useKeysInSeat(player: Player, seat: Seat, pressed: (key: Key) => boolean): void {
  if (pressed("Duck")) seat.state = { ...seat.state, thirdPerson: !seat.state.thirdPerson };
  if (pressed("Use") || !isAlive(player)) leaveSeat(player);
}

/** Enters a seat, eats a bouncy ball, or calls `onUse` for the body's part that is nearest to `pos`. */
function useBody(player: Player, { body, pos }: { body: Body | undefined; pos: Vec3 }): void {
  if (!body) return;
  const own = player.world.devices.named(body.name);
  if (isSeat(own)) enterSeat(player, own);
  else if (own?.setup.typeName === "bouncyBall") eatBouncyBall(player, body);
  else {
    const parts = devicesOf(body).filter(({ type, a, b }) => type.onUse && (b ?? a) === body);
    const [nearest] = parts.sort((p, q) => length(sub(p.endA.pos, pos)) - length(sub(q.endA.pos, pos)));
    nearest?.type.onUse?.(nearest, player);
  }
}

export const player = defineDevice({
  summary:
    "A player whose feet are at `at`. The player's keys and aim are inputs, so a timeline, a wire or the host can control them.",
  law: "A player has a separate gravity setting, a speed limit of 3,500 units/s, and no drag. A body that the physgun holds has a mass of at least 45,678 kg. The gravity gun lifts up to 250 kg.",
  approximation:
    "A player is an upright box of 32 × 32 × 72 units and 85 kg. On a floor, the acceleration is 10/s times the target speed, and friction is 8/s times the current speed. A player climbs slopes of 45° and steps of 18 units. In the air, keys add up to 30 units/s. In water, a player swims at half speed. A punt adds 1,000 units/s to a body of up to 250 kg. A dead player stays in the world and presses no keys.",
  settings: {
    aim: triple().default([0, 0, 0]).describe("The initial value of `Aim`."),
    weapon: z.enum(["", "physgun", "gravityGun"]).default("").describe("The initial value of `Weapon`."),
    gravity: number(-100_000, 100_000)
      .default(600)
      .describe("The player's gravity, in units/s². It replaces the world's gravity."),
    health: number(1, 1e9).default(100).describe("The initial health."),
    walkSpeed: number(0, SPEED_LIMIT).default(200).describe("The walking speed, in units/s."),
    runSpeed: number(0, SPEED_LIMIT).default(400).describe("The running speed, in units/s."),
    jumpSpeed: number(0, SPEED_LIMIT).default(200).describe("The upward speed at the start of a jump, in units/s."),
    owner: z
      .string()
      .max(200)
      .default("")
      .describe("Chips with this owner may push the player, and find the player with `player()`."),
  },
  inputs: {
    Aim: port("angle", "The view angles. Positive pitch looks down. In a seat, zero is the way that the seat faces."),
    Weapon: port(
      "string",
      '`"physgun"` or `"gravityGun"`. Any other value is a weapon without a law, whose name E2 can read.',
    ),
    ...Object.fromEntries(Object.entries(KEYS).map(([key, use]) => [key, port("number", `A key. ${use}`)])),
    Keys: port(
      "string",
      'Up to 32 keys of the keyboard and the mouse that are down, such as `"w lshift t"`. Each also presses the input that it is [bound to](seats.md#keys).',
    ),
  },
  outputs: {
    Eye: port("vector", "The eye position, in world coordinates."),
    AimVector: port("vector", "The view direction, as a unit vector."),
    AimPos: port("vector", "The first point that the line of sight hits."),
    AimEntity: port("body", "The body that the line of sight hits."),
    Held: port("body", "The body that the weapon holds."),
    OnGround: port("number", "1 while the player stands on a floor."),
    Alive: port("number", "1 while the player has health left."),
  },
  check: (settings) =>
    "on" in settings && settings.on !== "world" ? 'A player cannot be mounted on a body. Remove "on".' : undefined,
  collide: true,
  connects: false,
  ownBody: ({ gravity, health, owner }) => ({
    shape: { type: "box", size: HULL },
    mass: 85,
    material: PLAYER_MATERIAL,
    traits: { gravity, health, owner, speedLimit: SPEED_LIMIT, drag: false, fixedRotation: true, flammable: true },
    pos: vec3(0, 0, HULL.z / 2),
  }),
  start(device) {
    device.setInitialInput("Aim", fromTriple(device.settings.aim));
    device.setInitialInput("Weapon", device.settings.weapon);
    return { down: [] as readonly Key[], jumps: false, seated: false, uses: NO_BODY, modes: {} as PlayerModes };
  },
  editBeforeStep(device) {
    const before = device.state.down;
    const down = KEY_NAMES.filter((key) => keyDown(device, key));
    const isNew = (key: Key): boolean => down.includes(key) && !before.includes(key);
    const isClick = isNew("Use") && useScreens(device);
    const pressed = (key: Key): boolean => isNew(key) && !(isClick && key === "Use");
    const used = device.world.body(device.state.uses);
    device.state = { ...device.state, down, jumps: pressed("Jump"), uses: NO_BODY };
    const seat = seatOf(device);
    if (seat) useKeysInSeat(device, seat, pressed);
    else if (device.state.seated) standUp(device);
    if (used && isAlive(device)) useBody(device, { body: used, pos: used.pos });
    else if (!seat && pressed("Use")) useBody(device, traceAim(device, REACH));
    if (seatBodyOf(device)) return;
    useWeapon(device, pressed);
    if (!device.state.modes.noclip) stepUp(device);
  },
  beforeStep(device) {
    if (seatBodyOf(device)) return;
    steerHeld(device);
    const { walkSpeed, runSpeed, jumpSpeed } = device.settings;
    const { modes, jumps } = device.state;
    walk(device, { walkSpeed, runSpeed, jumpSpeed, ...modes }, jumps);
  },
  measure(device) {
    const { pos, body } = traceAim(device, AIM_RANGE);
    device.write("Eye", eyeOf(device));
    device.write("AimVector", aimOf(device));
    device.write("AimPos", pos);
    device.write("AimEntity", body?.id ?? NO_BODY);
    device.write("Held", holdJointOf(device)?.a?.id ?? NO_BODY);
    device.write("OnGround", Number(!seatBodyOf(device) && floorUnder(device) !== undefined));
    device.write("Alive", Number(isAlive(device)));
  },
});
