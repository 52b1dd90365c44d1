import type { SignalValue } from "../../runtime/index";
import type { Triple } from "../../runtime/tooling";
import { keyName } from "../view/keys";
import type { Flight } from "./flight";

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
export function keysOf({ scene }: Flight): { bindings: [signal: string, key: string][]; player: string | undefined } {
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

/** The signals to set, when the keys that are down change from `before` to `now`. */
export function pressesFor(
  flight: Flight,
  before: readonly string[],
  now: readonly string[],
  aim: Triple,
): [string, SignalValue][] {
  const { bindings, player } = keysOf(flight);
  const changed = bindings.filter(([, key]) => before.includes(key) !== now.includes(key));
  const presses = changed.map(([signal, key]): [string, SignalValue] => [signal, now.includes(key)]);
  return player && now.length ? [[`${player}.Aim`, aim], ...presses] : presses;
}
