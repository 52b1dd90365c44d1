/** `event playerMove`, and the types `movedata` and `usercmd` that it passes. One object serves as both. */
import type { PlayerInfo } from "../../../../protocol/index";
import { fireEvent, lifecycleHooks } from "../core/run";
import { Angle, type Entity } from "../core/values";
import { standIn } from "../entity/players";
import { playerState } from "../player/aim";
import { allPlayers } from "../player/owner";

/** The fields have names of their own, because an array can return any other object as one of these types. */
type Movement = {
  readonly moveKeys?: PlayerInfo["keys"];
  readonly moveAngles?: PlayerInfo["angles"];
  /** The change of aim since the last tick: pitch and yaw, in degrees. */
  readonly moveTurn?: readonly number[];
} | null;

/** The speed that a held movement key asks for in the game, in units/s. */
const KEY_MOVE_SPEED = 10_000;
/** The game's default. */
const DEGREES_PER_MOUSE_COUNT = 0.022;

export function subscribeToMovement(): void {
  let lastAngles = new Map<Entity, readonly number[]>();
  const stop = onTick(() => {
    const before = lastAngles;
    lastAngles = new Map();
    for (const player of allPlayers()) {
      const state = player === standIn ? undefined : playerState(player);
      if (!state) continue;
      const { keys, localAngles: angles = state.angles } = state;
      const old = before.get(player) ?? angles;
      const moveTurn = [0, 1].map((axis) => ((angles[axis] - old[axis] + 540) % 360) - 180);
      const movement = { moveKeys: keys, moveAngles: angles, moveTurn };
      lastAngles.set(player, angles);
      fireEvent("playerMove", player, movement, movement);
    }
  });
  movementListener.stop = stop;
}

function createMovementListener(): { stop?: Cancel } {
  lifecycleHooks.atEnd.push(() => movementListener.stop?.());
  return {};
}

const movementListener: { stop?: Cancel } = createMovementListener();

function movementAxis(movement: Movement, positive: string, negative: string): number {
  const keys = movement?.moveKeys ?? [];
  return (keys.includes(positive) ? KEY_MOVE_SPEED : 0) - (keys.includes(negative) ? KEY_MOVE_SPEED : 0);
}

/**
 * 10000 while the player's `Forward` key is down, and -10000 for `Back`.
 * @e2 usercmd:getForwardMove(): number
 * @e2 movedata:getForwardSpeed(): number
 */
export function movementForward(movement: Movement): number {
  return movementAxis(movement, "Forward", "Back");
}

/**
 * 10000 while the player's `Right` key is down, and -10000 for `Left`.
 * @e2 usercmd:getSideMove(): number
 * @e2 movedata:getSideSpeed(): number
 */
export function movementSideways(movement: Movement): number {
  return movementAxis(movement, "Right", "Left");
}

/**
 * Always 0: a player has no key for swimming up or down.
 * @e2 usercmd:getUpMove(): number
 * @e2 movedata:getUpSpeed(): number
 * @noEffect
 */
export function movementUpwards(): number {
  return 0;
}

/**
 * The game's default top speed, in units/s: 400 while the player's `Sprint` key is down, and otherwise 200.
 * @e2 movedata:getMaxSpeed(): number
 */
export function movementTopSpeed(movement: Movement): number {
  return movement?.moveKeys?.includes("Sprint") ? 400 : 200;
}

/**
 * The player's aim angles, in degrees.
 * @e2 movedata:getMoveAngles(): angle
 */
export function movementAngles(movement: Movement): Ang {
  return new Angle(...(movement?.moveAngles ?? [0, 0, 0]));
}

/**
 * How far the player's aim has turned right since the last tick, in mouse counts of 0.022°.
 * @e2 usercmd:getMouseDeltaX(): number
 */
export function movementMouseX(movement: Movement): number {
  return 0 - Math.round((movement?.moveTurn?.[1] ?? 0) / DEGREES_PER_MOUSE_COUNT);
}

/**
 * How far the player's aim has turned down since the last tick, in mouse counts of 0.022°.
 * @e2 usercmd:getMouseDeltaY(): number
 */
export function movementMouseY(movement: Movement): number {
  return Math.round((movement?.moveTurn?.[0] ?? 0) / DEGREES_PER_MOUSE_COUNT);
}
