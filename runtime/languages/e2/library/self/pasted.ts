/** The start of a chip that the scene marks as pasted from a dupe. */
import { host } from "../core/bridge";
import { warnOnce } from "../core/errors";
import { beginScript, currentRun, executeRun, scriptState } from "../core/run";
import { encodeUtf8 } from "../core/utf8";
import type { TypeName } from "../core/values";
import { unpackValue } from "../port/encoding";

type Globals = Readonly<Record<string, [type: TypeName, write: (value: unknown) => void] | undefined>>;

/** Restores the saved variables and runs the script. After a hot reload, the script starts as any other does. */
export function beginPasted(globals: Globals): void {
  const json = host.readPastedValues();
  if (json === undefined) {
    beginScript();
    return;
  }
  for (const [name, data] of Object.entries(JSON.parse(encodeUtf8(json)))) {
    const [type, write] = globals[name] ?? [];
    const value = type && unpackValue(type, data);
    if (value !== undefined) write?.(value);
    else if (type) warnOnce(`The value of ${name} in "duped" was ignored, since it is not of the type ${type}.`);
    else if (name[0] !== "$") warnOnce(`The value of ${name} in "duped" was ignored: the script has no such variable.`);
  }
  // The first tick's input events come before its timers, so the wires are connected by then.
  after(0, () => executeRun(scriptState.main, { dupeFinished: true }));
  beginScript({ duped: true });
}

/**
 * 1 in the first run of a chip that has the scene key `duped`. In that run, `first()` is 0 and no wire has a value yet.
 * @e2 duped(): number
 */
export function isDupedRun(): number {
  return currentRun.cause.duped ? 1 : 0;
}

/**
 * 1 in the run that a chip with the scene key `duped` makes in its first tick, once its wired inputs have their values.
 * @e2 dupefinished(): number
 */
export function isDupeFinishedRun(): number {
  return currentRun.cause.dupeFinished ? 1 : 0;
}
