/** Player movement. As in Quake and Source, the law sets the player's velocity directly. */

import { gravityOn } from "../body/traits";
import { isCollisionDisabled } from "../collision/joint-filter";
import { waterAt } from "../fluids/volumes";
import { filtersCollide } from "../geometry/filter";
import { cosDeg, sinDeg } from "../math/trig";
import {
  add,
  addScaled,
  dot,
  isZero,
  length,
  normalize,
  projectOnPlane,
  scale,
  sub,
  type Vec3,
  vec3,
  Z,
  ZERO,
} from "../math/vec3";
import type { Trace } from "../queries/trace";
import { aimOf, bodyOf, eyeAngles, HULL, type Key, keyDown, modesOf, type Player } from "./controls";

export interface MoveSpeeds {
  /** units/s */
  readonly walkSpeed: number;
  readonly runSpeed: number;
  readonly jumpSpeed: number;
}

/** In 1/s. Acceleration is proportional to the target speed, and friction to the current speed. */
const ACCELERATION = 10;
const FRICTION = 8;
/** Friction acts as if the speed were at least this, so that it brings a player to a stop. */
const STOP_SPEED = 10;
/** In the air, keys accelerate a player only up to this speed. */
const AIR_SPEED = 30;
const STEP_HEIGHT = 18;
/** A surface is a floor if its normal's z is at least this. */
const MIN_FLOOR_NORMAL_Z = 0.7;
/** A player stands on a floor within this distance of the feet, unless moving away from it faster than this speed. */
const FLOOR_DISTANCE = 2;
const LEAVING_SPEED = 100;

/**
 * The swept box is this much smaller than the hull on each side, so that a sweep does not start inside a touching body.
 */
const SKIN = 0.5;
const SWEEP_SIZE = sub(HULL, vec3(2 * SKIN, 2 * SKIN, 2 * SKIN));

export function sweepHull(player: Player, from: Vec3, delta: Vec3): Trace {
  const own = bodyOf(player);
  const [{ filter }] = own.settings.shape.colliders;
  return player.world.trace({
    from,
    to: add(from, delta),
    hull: SWEEP_SIZE,
    hitGround: true,
    accepts: (body) =>
      body !== own &&
      !isCollisionDisabled(own, body) &&
      body.settings.shape.colliders.some((collider) => filtersCollide(filter, collider.filter)),
  });
}

const floorVelocity = ({ body, pos }: Trace): Vec3 => body?.assembly.velocityAt(pos) ?? ZERO;

/** The floor that the player stands on, if any. */
export function floorUnder(player: Player): Trace | undefined {
  const { pos, vel } = bodyOf(player);
  const floor = sweepHull(player, pos, vec3(0, 0, -FLOOR_DISTANCE));
  const leaving = dot(sub(vel, floorVelocity(floor)), floor.normal) > LEAVING_SPEED;
  return floor.normal.z >= MIN_FLOOR_NORMAL_Z && !leaving ? floor : undefined;
}

/** The movement direction that the keys request, relative to `forward`. */
function wishDirection(player: Player, forward: Vec3): Vec3 {
  const { y: yaw } = eyeAngles(player);
  const axis = (plus: Key, minus: Key): number => Number(keyDown(player, plus)) - Number(keyDown(player, minus));
  return normalize(
    addScaled(scale(forward, axis("Forward", "Back")), vec3(-sinDeg(yaw), cosDeg(yaw), 0), axis("Left", "Right")),
  );
}

function horizontalWishDirection(player: Player): Vec3 {
  const { y: yaw } = eyeAngles(player);
  return wishDirection(player, vec3(cosDeg(yaw), sinDeg(yaw), 0));
}

function accelerate(vel: Vec3, direction: Vec3, speed: number, maxSpeed: number, dt: number): Vec3 {
  const headroom = Math.max(0, maxSpeed - dot(vel, direction));
  return addScaled(vel, direction, Math.min(headroom, ACCELERATION * speed * dt));
}

function applyFriction(vel: Vec3, dt: number): Vec3 {
  const speed = length(vel);
  return scale(normalize(vel), Math.max(0, speed - FRICTION * Math.max(speed, STOP_SPEED) * dt));
}

/** Moves the player up onto a low step in the direction of movement. */
export function stepUp(player: Player): void {
  const body = bodyOf(player);
  const direction = horizontalWishDirection(player);
  if (isZero(direction) || !floorUnder(player)) return;
  const ahead = scale(direction, Math.abs(dot(body.vel, direction)) * player.world.tickInterval + 3 * SKIN);
  const wall = sweepHull(player, body.pos, ahead);
  if (!wall.hit || wall.normal.z >= MIN_FLOOR_NORMAL_Z) return;
  const raised = sweepHull(player, body.pos, vec3(0, 0, STEP_HEIGHT)).pos;
  if (sweepHull(player, raised, ahead).hit) return;
  const ledge = sweepHull(player, add(raised, ahead), sub(body.pos, raised));
  const pos = vec3(body.pos.x, body.pos.y, ledge.pos.z + 1.2 * SKIN);
  if (ledge.normal.z >= MIN_FLOOR_NORMAL_Z) player.world.changeBody(body, {}, { pos });
}

/** One tick of walking, jumping, falling, swimming or flying. */
export function walk(player: Player, speeds: MoveSpeeds, jumps: boolean): void {
  const { settings, tickInterval: dt } = player.world;
  const body = bodyOf(player);
  const speed = keyDown(player, "Duck")
    ? speeds.walkSpeed / 3
    : keyDown(player, "Sprint")
      ? speeds.runSpeed
      : speeds.walkSpeed;
  const horizontal = horizontalWishDirection(player);
  if (!body.assembly.joltBody.awake && isZero(horizontal) && !jumps) return;
  const floor = floorUnder(player);
  const water = waterAt(settings.water, body.pos, 0);
  let vel: Vec3;
  if (modesOf(player).noclip) {
    const direction = add(wishDirection(player, aimOf(player)), keyDown(player, "Jump") ? Z : ZERO);
    vel = addScaled(scale(normalize(direction), speed), Z, gravityOn(body.settings, settings.gravity) * dt);
  } else if (water) {
    const direction = keyDown(player, "Jump") ? normalize(add(horizontal, Z)) : wishDirection(player, aimOf(player));
    vel = add(water.flow, accelerate(applyFriction(sub(body.vel, water.flow), dt), direction, speed, speed / 2, dt));
  } else if (floor) {
    const floorVel = floorVelocity(floor);
    const along = normalize(projectOnPlane(horizontal, floor.normal));
    const own = sub(body.vel, floorVel);
    const stride = accelerate(applyFriction(projectOnPlane(own, floor.normal), dt), along, speed, speed, dt);
    // A player has no contact friction, so this cancels the velocity that gravity will add along the slope.
    const slide = projectOnPlane(vec3(0, 0, gravityOn(body.settings, settings.gravity) * dt), floor.normal);
    const rest = jumps ? scale(Z, speeds.jumpSpeed) : addScaled(slide, floor.normal, dot(own, floor.normal));
    vel = add(add(floorVel, stride), rest);
  } else vel = accelerate(body.vel, horizontal, speed, Math.min(speed, AIR_SPEED), dt);
  const { assembly } = body;
  if (!isZero(horizontal) || jumps) assembly.joltBody.wake();
  assembly.addForce(scale(sub(vel, body.vel), assembly.mass / dt));
}
