/** How a script starts again, or stops for good. */
import { chipCarrier, removeBody, unlessRefused } from "./entity";
import { exitRun } from "./errors";
import { spawnedProps } from "./prop-register";
import { beginScript, chores, fireEvent, performRun, runCause, runEveryTick, running } from "./run";

interface Ending {
  /** What is to follow this run. */
  wanted?: "reset" | "removal";
  underWay?: Ending["wanted"];
  runsLast: boolean;
}

function endScript(): void {
  const { wanted } = ending;
  if (!wanted || ending.underWay) return;
  ending.underWay = wanted;
  fireEvent("removed", wanted === "reset" ? 1 : 0);
  if (ending.runsLast) performRun(running.main, { last: true });
  running.main = (): void => {};
  running.events = {};
  running.stopTickEvents?.();
  runEveryTick(0);
  for (const chore of chores.atEnd) chore();
  for (const [prop, { stays }] of spawnedProps.byBody)
    if (!stays) unlessRefused(undefined, () => prop.isValid() && removeBody(prop));
  if (ending.wanted === "removal") print("The chip has destroyed itself, and runs no more.");
  else after(0, restartScript);
}

function restartScript(): void {
  Object.assign(ending, { wanted: undefined, underWay: undefined, runsLast: false });
  running.script.wipe();
  beginScript();
}

function watchForEnd(): Ending {
  chores.afterRun.push(endScript);
  return { runsLast: false };
}

const ending: Ending = watchForEnd();

/**
 * Ends this run. In the next tick the script starts again, without its variables, timers and holograms.
 * In a first or a last run, it only exits.
 * @e2 reset(): never
 */
export function resetChip(): never {
  if (!runCause.why.first) ending.wanted ??= "reset";
  exitRun();
}

/**
 * After this run the chip runs no more, and its holograms go. It stays in the scene, and its outputs hold.
 * @e2 selfDestruct()
 */
export function destroyChip(): void {
  ending.wanted = "removal";
}

/**
 * As `selfDestruct`; and it removes the bodies of its contraption that have its owner.
 * @e2 selfDestructAll()
 */
export function destroyContraption(): void {
  destroyChip();
  chores.atEnd.push(() => {
    for (const each of chipCarrier ? contraption().bodies() : [])
      if (each.isMine()) unlessRefused(undefined, () => removeBody(each));
  });
}

/**
 * Unless it is given 0, the script runs once more at `reset` or `selfDestruct`. It does not when the chip is
 * reloaded or removed from outside.
 * @e2 runOnLast(number)
 */
export function runAtEnd(on: number): void {
  ending.runsLast = on !== 0;
}

/**
 * 1 in the run that `runOnLast` caused.
 * @e2 last(): number
 */
export function isLastRun(): number {
  return runCause.why.last ? 1 : 0;
}

/**
 * 1 in the last runs after `selfDestruct`.
 * @e2 removing(): number
 */
export function isBeingRemoved(): number {
  return ending.underWay === "removal" ? 1 : 0;
}

/**
 * Always 0: there is no duplicator, so a chip always starts with `first()`.
 * @e2 duped(): number
 * @e2 dupefinished(): number
 */
export function wasDuplicated(): number {
  return 0;
}
