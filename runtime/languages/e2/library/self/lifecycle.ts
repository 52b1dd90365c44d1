/** Restarting a script with `reset`, and stopping it permanently with `selfDestruct`. */

import { exitRun } from "../core/errors";
import {
  beginScript,
  currentRun,
  executeRun,
  fireEvent,
  lifecycleHooks,
  scriptState,
  ticking,
  updateTicking,
} from "../core/run";
import { chipCarrier, removeBody, trySoftly } from "../entity/entity";
import { spawnedProps } from "../entity/spawned-props";

interface Shutdown {
  /** The action to take after the current run. */
  requested?: "reset" | "removal";
  inProgress?: Shutdown["requested"];
  hasLastRun: boolean;
}

function endScript(): void {
  const { requested } = shutdown;
  if (!requested || shutdown.inProgress) return;
  shutdown.inProgress = requested;
  fireEvent("removed", requested === "reset" ? 1 : 0);
  if (shutdown.hasLastRun) executeRun(scriptState.main, { last: true });
  scriptState.main = (): void => {};
  scriptState.events = {};
  ticking.blocks = [];
  ticking.runsMain = false;
  updateTicking();
  for (const hook of lifecycleHooks.atEnd) hook();
  for (const [prop, { stays }] of spawnedProps.byBody)
    if (!stays) trySoftly(undefined, () => prop.isValid() && removeBody(prop));
  if (shutdown.requested === "removal") print("The chip has destroyed itself, and will not run again.");
  else after(0, restartScript);
}

function restartScript(): void {
  shutdown.requested = undefined;
  shutdown.inProgress = undefined;
  shutdown.hasLastRun = false;
  scriptState.script.resetAll?.();
  beginScript();
}

function createShutdown(): Shutdown {
  lifecycleHooks.afterRun.push(endScript);
  return { hasLastRun: false };
}

const shutdown: Shutdown = createShutdown();

/**
 * Ends this run. In the next tick the script restarts, with its variables, timers and holograms cleared. In a first or
 * a last run, `reset` only ends the run.
 * @e2 reset(): never
 */
export function resetChip(): never {
  if (!currentRun.cause.first) shutdown.requested ??= "reset";
  exitRun();
}

/**
 * Stops the chip permanently after this run, and deletes its holograms. The chip stays in the scene, and its outputs
 * keep their values.
 * @e2 selfDestruct()
 */
export function destroyChip(): void {
  shutdown.requested = "removal";
}

/**
 * Calls `selfDestruct`, and also removes the bodies in the chip's contraption that have the chip's owner.
 * @e2 selfDestructAll()
 */
export function destroyContraption(): void {
  destroyChip();
  lifecycleHooks.atEnd.push(() => {
    for (const each of chipCarrier ? contraption().bodies() : [])
      if (each.isMine()) trySoftly(undefined, () => removeBody(each));
  });
}

/**
 * With a nonzero argument, the script runs once more at `reset` or `selfDestruct`. 0 turns this off. There is no last
 * run when the chip is reloaded or removed from outside the script.
 * @e2 runOnLast(number)
 */
export function setLastRunTrigger(on: number): void {
  shutdown.hasLastRun = on !== 0;
}

/**
 * 1 if `runOnLast` caused this run.
 * @e2 last(): number
 */
export function isLastRun(): number {
  return currentRun.cause.last ? 1 : 0;
}

/**
 * 1 in the final runs that `selfDestruct` causes.
 * @e2 removing(): number
 */
export function isBeingRemoved(): number {
  return shutdown.inProgress === "removal" ? 1 : 0;
}
