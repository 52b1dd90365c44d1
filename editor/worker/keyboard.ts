import type { CommandLog } from "../../runtime/history/index";
import type { SignalValue, Simulation } from "../../runtime/index";
import { seatNameOf } from "../../runtime/inspect/index";
import type { ExpandedScene } from "../../runtime/scene/index";
import type { Triple } from "../../runtime/simulation/index";
import { keyName } from "./key-name";

/** The key that presses each of a player's inputs. */
const PLAYER_KEYS = {
  Forward: "w",
  Back: "s",
  Left: "a",
  Right: "d",
  Jump: "space",
  Sprint: "shift",
  Duck: "c",
  Use: "e",
  Reload: "r",
  Attack: "f",
  Attack2: "g",
};

/** The signals that keys set: those of keyboard parts, and those of the first player. */
export function keyBindingsOf(scene: ExpandedScene): {
  bindings: [signal: string, key: string][];
  player: string | undefined;
} {
  const { parts } = scene.contents;
  const player = parts.find(({ entry }) => entry.type === "player")?.name;
  const keyboards = parts.flatMap(({ name, entry }): [string, string][] =>
    "key" in entry ? [[`${name}.Pressed`, keyName(entry.key as string)]] : [],
  );
  const playerKeys = player
    ? Object.entries(PLAYER_KEYS).map(([input, key]): [string, string] => [`${player}.${input}`, key])
    : [];
  return { bindings: [...keyboards, ...playerKeys], player };
}

/** The signals that a key still holds down after the executed commands. */
export const heldSignals = (commands: CommandLog, scene: ExpandedScene): string[] =>
  keyBindingsOf(scene).bindings.flatMap(([signal]) => {
    const last = commands.findLast((command) => command.do === "set" && command.signal === signal);
    return last?.do === "set" && last.kind === "disturbance" && last.value === true ? signal : [];
  });

/** The players' `Keys` signals that the user has left with keys down. */
export function heldKeyLists(commands: CommandLog): string[] {
  const lists = new Map<string, unknown>();
  for (const command of commands.executedSince(0).reverse())
    if (command.do === "set" && command.kind === "disturbance" && command.signal.endsWith(".Keys"))
      lists.set(command.signal, command.value);
  return [...lists].flatMap(([signal, keys]) => (keys && typeof keys === "string" ? signal : []));
}

/** The inputs of keyboard parts to set when the pressed keys change from `before` to `now`. */
export const keyboardPartChanges = (
  scene: ExpandedScene,
  before: readonly string[],
  now: readonly string[],
): [string, boolean][] =>
  keyBindingsOf(scene)
    .bindings.filter(([signal, key]) => signal.endsWith(".Pressed") && before.includes(key) !== now.includes(key))
    .map(([signal, key]) => [signal, now.includes(key)]);

/** The letters, digits and arrows that press none of a walking player's inputs, as a value for `Keys`. */
const otherKeys = (keys: readonly string[]): string =>
  keys
    .filter((key) => /^([a-z0-9]|arrow\w+)$/.test(key) && !Object.values(PLAYER_KEYS).includes(key))
    .map((key) => key.replace("arrow", ""))
    .join(" ");

/** The signals to set when the pressed keys change from `before` to `now`. */
export function keyChanges(
  { scene, sim }: { readonly scene: ExpandedScene; readonly sim: Simulation },
  before: readonly string[],
  now: readonly string[],
  aim: Triple,
): [string, SignalValue][] {
  const { bindings, player } = keyBindingsOf(scene);
  const changed = bindings.filter(([, key]) => before.includes(key) !== now.includes(key));
  const presses = changed.map(([signal, key]): [string, SignalValue] => [signal, now.includes(key)]);
  if (!player) return presses;
  if (otherKeys(before) !== otherKeys(now)) presses.push([`${player}.Keys`, otherKeys(now)]);
  // A seated player's aim is relative to the seat, so the camera's does not suit it.
  return now.length && !seatNameOf(sim, player) ? [[`${player}.Aim`, aim], ...presses] : presses;
}
