import { z } from "zod";
import { defineDevice, port } from "../device/device";
import type { Material } from "../geometry/materials";
import { NO_BODY } from "../math/ports";
import { number, triple } from "../math/value-schemas";
import { fromTriple, vec3 } from "../math/vec3";
import { aimOf, bodyOf, eyeOf, HULL, isAlive, KEYS, type Key, keyDown, type Player, REACH, traceAim } from "./controls";
import { climb, floorUnder, walk } from "./movement";
import { holdJointOf, steerHeld, useWeapon } from "./weapons";

/** Measured in the game, in units/s. */
const SPEED_LIMIT = 3500;

/** How far a player sees, in units. */
const SIGHT = 32_768;

/** The health that a bouncy ball gives. */
const SNACK = 5;

/** It makes its own friction, and does not bounce. */
const SKIN: Material = {
  name: "flesh",
  friction: 0,
  staticFriction: 0,
  elasticity: 0,
  density: 1000,
  damping: 0,
  against: new Map(),
  slick: true,
};

function eat(player: Player): void {
  const { world } = player;
  const { body: food } = traceAim(player, REACH);
  if (!food || world.devices.named(food.name)?.setup.typeName !== "bouncyBall") return;
  world.removeBody(food);
  const body = bodyOf(player);
  body.setStatus({ health: (body.status.health ?? 0) + SNACK });
}

export const player = defineDevice({
  summary:
    "A player, with its feet at `at`. Its keys and aim are inputs, so a timeline, a wire or the host can drive it.",
  law: "It has its own gravity, a speed limit of 3,500 and no drag. The physgun makes what it holds weigh 45,678 kg. The gravity gun lifts up to 250 kg.",
  approximation:
    "It is an upright box of 32 × 32 × 72 and 85 kg. On a floor it gains 10 and loses 8 times its speed each second, and climbs slopes of 45° and steps of 18 units. In the air, keys add up to 30 units/s; in water it swims at half its speed. A punt adds 1,000 units/s to up to 250 kg. With no health left it stays, and presses nothing.",
  settings: {
    aim: triple().default([0, 0, 0]).describe("The first value of `Aim`."),
    weapon: z.enum(["", "physgun", "gravityGun"]).default("").describe("The first value of `Weapon`."),
    gravity: number(-100_000, 100_000).default(600).describe("Its own, in units/s². The world's does not pull it."),
    health: number(1, 1e9).default(100).describe("What it starts with."),
    walkSpeed: number(0, SPEED_LIMIT).default(200).describe("In units/s."),
    runSpeed: number(0, SPEED_LIMIT).default(400).describe("In units/s."),
    jumpSpeed: number(0, SPEED_LIMIT).default(200).describe("In units/s."),
    owner: z.string().max(200).default("").describe("Chips with this owner may push it, and find it with `player()`."),
  },
  inputs: {
    Aim: port("angle", "Where it looks. Positive pitch is down."),
    Weapon: port("string", '`"physgun"` or `"gravityGun"`. Anything else is none.'),
    ...Object.fromEntries(Object.entries(KEYS).map(([key, use]) => [key, port("number", `A key. ${use}`)])),
  },
  outputs: {
    Eye: port("vector", "The eye's place in the world."),
    AimVector: port("vector", "The unit vector along which it looks."),
    AimPos: port("vector", "The first point that it sees."),
    AimEntity: port("body", "The body that it sees."),
    Held: port("body", "The body that its weapon holds."),
    OnGround: port("number", "Whether it stands on something."),
    Alive: port("number", "Whether it has health left."),
  },
  check: (settings) =>
    "on" in settings && settings.on !== "world" ? 'A player stands on its own: leave out "on".' : undefined,
  collide: true,
  connects: false,
  ownBody: ({ gravity, health, owner }) => ({
    shape: { type: "box", size: HULL },
    mass: 85,
    material: SKIN,
    traits: { gravity, health, owner, speedLimit: SPEED_LIMIT, drag: false, fixedRotation: true, flammable: true },
    pos: vec3(0, 0, HULL.z / 2),
  }),
  start(device) {
    device.preset("Aim", fromTriple(device.settings.aim));
    device.preset("Weapon", device.settings.weapon);
    return { down: [] as readonly Key[], jumps: false };
  },
  act(device) {
    const before = device.state.down;
    const down = (Object.keys(KEYS) as Key[]).filter((key) => keyDown(device, key));
    const pressed = (key: Key): boolean => down.includes(key) && !before.includes(key);
    device.state = { down, jumps: pressed("Jump") };
    if (pressed("Use")) eat(device);
    useWeapon(device, pressed);
    climb(device);
  },
  beforeStep(device) {
    steerHeld(device);
    walk(device, device.settings, device.state.jumps);
  },
  measure(device) {
    const { pos, body } = traceAim(device, SIGHT);
    device.write("Eye", eyeOf(device));
    device.write("AimVector", aimOf(device));
    device.write("AimPos", pos);
    device.write("AimEntity", body?.id ?? NO_BODY);
    device.write("Held", holdJointOf(device)?.a?.id ?? NO_BODY);
    device.write("OnGround", Number(floorUnder(device) !== undefined));
    device.write("Alive", Number(isAlive(device)));
  },
});
