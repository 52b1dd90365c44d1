/** The game queues a screen's changes for the network. Here, a run's changes all apply at its commit. */
import { host } from "../core/bridge";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { clearedAtEnd, currentRun, executeRun, scriptState } from "../core/run";
import type { Entity } from "../core/values";
import { chipOwner } from "../player/owner";
import { type Wirelink, wirelinkTo } from "../port/wirelink-value";
import { wirelinkEntity, wirelinkEquals } from "../wirelink/wirelink";
import { requireEgpScreen } from "./screen";

/** The names by which the script has asked for runs, so that `reset` can end those runs. */
const egpQueueTriggers = clearedAtEnd(new Set<string>());

const EGP_QUEUE_HANDLERS: GameEventHandlers = {
  screenDrawn([, drawnScreen]) {
    if (egpQueueTriggers.size > 0) executeRun(scriptState.main, { drawnScreen });
  },
};

/**
 * With a nonzero number, the script runs at its next turn after any chip has changed the screen's objects. 0 turns
 * this off.
 * @e2 wirelink:egpRunOnQueue(number)
 */
export function egpSetQueueTrigger(screen: Wirelink, on: number): void {
  const name = requireEgpScreen(screen);
  if (!name) return;
  addGameEventHandlers(EGP_QUEUE_HANDLERS);
  egpQueueTriggers[on === 0 ? "delete" : "add"](name);
  host.subscribeToScreen(name, on !== 0);
}

/**
 * The screen whose change caused this run, or an invalid wirelink.
 * @e2 egpQueueScreenWirelink(): wirelink
 */
export function egpQueueLink(): Wirelink {
  return wirelinkTo(currentRun.cause.drawnScreen ?? "");
}

/**
 * The body of the screen whose change caused this run.
 * @e2 egpQueueScreen(): entity
 */
export function egpQueueBody(): Entity {
  return wirelinkEntity(egpQueueLink());
}

/**
 * The chip's owner, if a screen's change caused this run.
 * @e2 egpQueuePlayer(): entity
 */
export function egpQueueOwner(): Entity {
  return egpQueueLink() && chipOwner();
}

/**
 * 1 if a screen's change caused this run.
 * @e2 egpQueueClk(): number
 */
export function egpIsQueueRun(): number {
  return egpQueueLink() ? 1 : 0;
}

/**
 * 1 if a change of this screen caused this run.
 * @e2 egpQueueClk(wirelink): number
 */
export function egpIsQueueRunOf(screen: Wirelink): number {
  return egpIsQueueRun() && wirelinkEquals(screen, egpQueueLink());
}

/**
 * 1 if a change of a screen on this body caused this run.
 * @e2 egpQueueClk(entity): number
 */
export function egpIsQueueRunOn(entity: Entity): number {
  return entity && entity === egpQueueBody() ? 1 : 0;
}

/**
 * 1 if a screen's change caused this run, and this player is the chip's owner.
 * @e2 egpQueueClkPly(entity): number
 */
export function egpIsQueueRunBy(who: Entity): number {
  return who && who === egpQueueOwner() ? 1 : 0;
}

/**
 * Always 0: no change waits in a queue.
 * @e2 egpQueue(): number
 * @e2 egpClearQueue(): number
 */
export function egpQueueLength(): number {
  return 0;
}

/**
 * Always 1: changes have no rate limit.
 * @e2 egpCanSendUmsg(): number
 */
export function egpCanSend(): number {
  return 1;
}

/**
 * Always 10,000, which is the game's default number of bytes in a second.
 * @e2 egpMaxUmsgPerSecond(): number
 * @e2 egpBytesLeft(): number
 */
export function egpByteAllowance(): number {
  return 10_000;
}
