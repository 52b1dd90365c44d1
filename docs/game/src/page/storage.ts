/** Keeps the saved match and the player's edits in the browser. */
import { get, set } from "idb-keyval";
import type { GameSave } from "../game/game";

/** The save's key in IndexedDB, which stores byte arrays as they are. */
const KEY = "coin-vault";

type StoredSave = GameSave & { readonly savedAt: number };

/** The time of the last save that this tab has read or written. */
let knownSavedAt: number | undefined;

export async function readSave(): Promise<GameSave | undefined> {
  const save = await get<StoredSave>(KEY);
  knownSavedAt = save?.savedAt;
  return save;
}

export async function writeSave(save: GameSave): Promise<void> {
  const savedAt = Date.now();
  await set(KEY, { ...save, savedAt });
  knownSavedAt = savedAt;
}

/** Whether the stored save is one that this tab has not seen. */
export async function hasAnotherTabSaved(): Promise<boolean> {
  const save = await get<StoredSave>(KEY);
  return save !== undefined && save.savedAt !== knownSavedAt;
}

/** The text that the player last typed for a chip: in this tab, or else in any tab. */
export function readEdit(chip: string): string | undefined {
  return sessionStorage.getItem(`${KEY}/${chip}`) ?? localStorage.getItem(`${KEY}/${chip}`) ?? undefined;
}

export function writeEdit(source: string, chip: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(`${KEY}/${chip}`, source);
}
