import type { Command, CommandLog } from "../../runtime/history/index";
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

/** The commands that release every key that the user still holds down after the executed commands. */
export function keyReleases(commands: CommandLog, scene: ExpandedScene): (Command & { do: "set" })[] {
  const buttons = new Set(keyBindingsOf(scene).bindings.map(([signal]) => signal));
  const seen = new Set<string>();
  return commands.executedSince(0).flatMap((command) => {
    if (command.do !== "set" || seen.has(command.signal)) return [];
    const { signal, kind, value } = command;
    seen.add(signal);
    if (kind !== "disturbance" || !value) return [];
    if (buttons.has(signal)) return value === true ? { do: "set", signal, value: false } : [];
    return signal.endsWith(".Keys") && typeof value === "string" ? { do: "set", signal, value: "" } : [];
  });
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
