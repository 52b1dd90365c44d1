/** How a player moves: by setting its velocity, in the manner of Quake and Source. */

import { gravityOn } from "../body/traits";
import { waterAt } from "../fluids/volumes";
import { filtersCollide, isCollisionDisabled } from "../geometry/filter";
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
import { type Trace, trace } from "../queries/trace";
import { aimOf, bodyOf, eyeAngles, HULL, type Key, keyDown, type Player } from "./controls";

export interface Gait {
  /** units/s */
  readonly walkSpeed: number;
  readonly runSpeed: number;
  readonly jumpSpeed: number;
}

/** In 1/s: of the wanted speed, and of the present one. */
const ACCELERATION = 10;
const FRICTION = 8;
/** Friction acts as if the speed were at least this, so that it brings a player to a stop. */
const STOP_SPEED = 10;
/** In the air, keys add speed only up to this. */
const AIR_SPEED = 30;
const STEP_HEIGHT = 18;
/** The least z of the normal of a floor. */
const WALKABLE = 0.7;
/** A floor this near under the feet is stood on, unless the player is leaving it faster than this. */
const FOOTING = 2;
const LEAVING_SPEED = 100;

/** The hull is swept a little smaller than it is, so that it does not start in what the player touches. */
const SKIN = 0.5;
const PROBE = sub(HULL, vec3(2 * SKIN, 2 * SKIN, 2 * SKIN));

function probe(player: Player, from: Vec3, delta: Vec3): Trace {
  const own = bodyOf(player);
  const [{ filter }] = own.settings.shape.colliders;
  return trace(player.world, {
    from,
    to: add(from, delta),
    hull: PROBE,
    hitGround: true,
    accepts: (body) =>
      body !== own &&
      !isCollisionDisabled(own, body) &&
      body.settings.shape.colliders.some((piece) => filtersCollide(filter, piece.filter)),
  });
}

const floorVelocity = ({ body, pos }: Trace): Vec3 => body?.assembly.velocityAt(pos) ?? ZERO;

/** What the player stands on, if anything. */
export function floorUnder(player: Player): Trace | undefined {
  const { pos, vel } = bodyOf(player);
  const floor = probe(player, pos, vec3(0, 0, -FOOTING));
  const leaving = dot(sub(vel, floorVelocity(floor)), floor.normal) > LEAVING_SPEED;
  return floor.normal.z >= WALKABLE && !leaving ? floor : undefined;
}

/** The direction that the keys ask for, given what forward is. */
function wish(player: Player, forward: Vec3): Vec3 {
  const { y: yaw } = eyeAngles(player);
  const axis = (plus: Key, minus: Key): number => Number(keyDown(player, plus)) - Number(keyDown(player, minus));
  return normalize(
    addScaled(scale(forward, axis("Forward", "Back")), vec3(-sinDeg(yaw), cosDeg(yaw), 0), axis("Left", "Right")),
  );
}

function levelWish(player: Player): Vec3 {
  const { y: yaw } = eyeAngles(player);
  return wish(player, vec3(cosDeg(yaw), sinDeg(yaw), 0));
}

function accelerate(vel: Vec3, direction: Vec3, speed: number, most: number, dt: number): Vec3 {
  const lacking = Math.max(0, most - dot(vel, direction));
  return addScaled(vel, direction, Math.min(lacking, ACCELERATION * speed * dt));
}

function brake(vel: Vec3, dt: number): Vec3 {
  const speed = length(vel);
  return scale(normalize(vel), Math.max(0, speed - FRICTION * Math.max(speed, STOP_SPEED) * dt));
}

/** Lifts the player onto a low ledge in its way. */
export function climb(player: Player): void {
  const body = bodyOf(player);
  const direction = levelWish(player);
  if (isZero(direction) || !floorUnder(player)) return;
  const ahead = scale(direction, Math.abs(dot(body.vel, direction)) * player.world.tickInterval + 3 * SKIN);
  const wall = probe(player, body.pos, ahead);
  if (!wall.hit || wall.normal.z >= WALKABLE) return;
  const raised = probe(player, body.pos, vec3(0, 0, STEP_HEIGHT)).pos;
  if (probe(player, raised, ahead).hit) return;
  const ledge = probe(player, add(raised, ahead), sub(body.pos, raised));
  const pos = vec3(body.pos.x, body.pos.y, ledge.pos.z + 1.2 * SKIN);
  if (ledge.normal.z >= WALKABLE) player.world.changeBody(body, {}, { pos });
}

/** One tick of walking, jumping, falling or swimming. */
export function walk(player: Player, gait: Gait, jumps: boolean): void {
  const { settings, tickInterval: dt } = player.world;
  const body = bodyOf(player);
  const speed = keyDown(player, "Duck")
    ? gait.walkSpeed / 3
    : keyDown(player, "Sprint")
      ? gait.runSpeed
      : gait.walkSpeed;
  const level = levelWish(player);
  if (!body.assembly.joltBody.awake && isZero(level) && !jumps) return;
  const floor = floorUnder(player);
  const water = waterAt(settings.water, body.pos, 0);
  let vel: Vec3;
  if (water) {
    const direction = keyDown(player, "Jump") ? normalize(add(level, Z)) : wish(player, aimOf(player));
    vel = add(water.flow, accelerate(brake(sub(body.vel, water.flow), dt), direction, speed, speed / 2, dt));
  } else if (floor) {
    const carried = floorVelocity(floor);
    const along = normalize(projectOnPlane(level, floor.normal));
    const own = sub(body.vel, carried);
    const stride = accelerate(brake(projectOnPlane(own, floor.normal), dt), along, speed, speed, dt);
    // It takes back what gravity is about to add along the slope, where the player has no friction.
    const slide = projectOnPlane(vec3(0, 0, gravityOn(body.settings, settings.gravity) * dt), floor.normal);
    const rest = jumps ? scale(Z, gait.jumpSpeed) : addScaled(slide, floor.normal, dot(own, floor.normal));
    vel = add(add(carried, stride), rest);
  } else vel = accelerate(body.vel, level, speed, Math.min(speed, AIR_SPEED), dt);
  const { assembly } = body;
  if (!isZero(level) || jumps) assembly.joltBody.wake();
  assembly.addForce(scale(sub(vel, body.vel), assembly.mass / dt));
}
