import type { SignalValue } from "../../runtime/index";
import type { parseScene } from "../../runtime/scene/index";
import type { Triple } from "../../runtime/simulation/index";
import type { Action } from "./commands";
import { keyName } from "./key-name";

type Scene = ReturnType<typeof parseScene>[0];

/** The player's inputs, and the keys that press them. */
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

/** Each signal that a key sets: those of keyboard parts, and of the first player. */
export function keysOf(scene: Scene): { bindings: [signal: string, key: string][]; player: string | undefined } {
  const parts = Object.entries(scene.parts);
  const player = parts.find(([, { type }]) => type === "player")?.[0];
  const keyboards = parts.flatMap(([name, entry]): [string, string][] =>
    "key" in entry ? [[`${name}.Pressed`, keyName(entry.key as string)]] : [],
  );
  const own = player
    ? Object.entries(PLAYER_KEYS).map(([input, key]): [string, string] => [`${player}.${input}`, key])
    : [];
  return { bindings: [...keyboards, ...own], player };
}

/** The signals that these actions have left pressed by a key. */
export const pressedBy = (actions: readonly Action[], scene: Scene): string[] =>
  keysOf(scene).bindings.flatMap(([signal]) => {
    const last = actions.findLast((action) => action.do === "set" && action.signal === signal);
    return last?.do === "set" && last.kind === "disturbance" && last.value === true ? signal : [];
  });

/** The signals to set, when the keys that are down change from `before` to `now`. */
export function pressesFor(
  scene: Scene,
  before: readonly string[],
  now: readonly string[],
  aim: Triple,
): [string, SignalValue][] {
  const { bindings, player } = keysOf(scene);
  const changed = bindings.filter(([, key]) => before.includes(key) !== now.includes(key));
  const presses = changed.map(([signal, key]): [string, SignalValue] => [signal, now.includes(key)]);
  return player && now.length ? [[`${player}.Aim`, aim], ...presses] : presses;
}
