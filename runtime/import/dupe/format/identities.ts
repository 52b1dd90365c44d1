/** Recognises the names and Steam IDs of the players that a dupe mentions, so that no output repeats them. */
import type { DupeFile } from "./container";
import { type SavedTable, textOf } from "./saved-table";

const STEAM_ID = /STEAM_\d:\d:\d|7656\d{13}|\[U:\d:\d+\]/i;

/** A shorter name would match inside ordinary words, so it matches only a whole word. */
const MIN_EMBEDDED_LENGTH = 4;
const MAX_NAMES = 16;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export class Identities {
  /** In lower case, with only their letters and digits. */
  readonly #names: string[];

  constructor({ info }: DupeFile, entities: readonly SavedTable[]) {
    const named = entities.flatMap((saved) => [saved.table("code_author").text("name"), saved.text("FounderName")]);
    const names = [textOf(info.get("name") ?? ""), ...named].map((name = "") => wordsOf(name.slice(0, 128)).join(""));
    this.#names = [...new Set(names)].filter(Boolean).slice(0, MAX_NAMES);
  }

  areIn(text: string): boolean {
    if (STEAM_ID.test(text)) return true;
    const words = wordsOf(text);
    const joined = words.join("");
    return this.#names.some((name) =>
      name.length < MIN_EMBEDDED_LENGTH ? name === joined || words.includes(name) : joined.includes(name),
    );
  }

  /** The text, unless it identifies a player. */
  screen(text: string | undefined): string | undefined {
    return text === undefined || this.areIn(text) ? undefined : text;
  }
}
