import type { CommandLog } from "../../runtime/history/index";
import type { SignalValue } from "../../runtime/index";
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

/** The signals to set when the pressed keys change from `before` to `now`. */
export function keyChanges(
  scene: ExpandedScene,
  before: readonly string[],
  now: readonly string[],
  aim: Triple,
): [string, SignalValue][] {
  const { bindings, player } = keyBindingsOf(scene);
  const changed = bindings.filter(([, key]) => before.includes(key) !== now.includes(key));
  const presses = changed.map(([signal, key]): [string, SignalValue] => [signal, now.includes(key)]);
  return player && now.length ? [[`${player}.Aim`, aim], ...presses] : presses;
}
