/** Restores an E2 chip's script and includes, and writes them as files. */
import { MAX_SCRIPT_BYTES, utf8Length } from "../../../text/files";
import type { OutputFiles } from "../../output/names";
import type { Identities } from "../format/identities";
import { isAscii, type SavedTable, textOf } from "../format/saved-table";

/** The game saves a quotation mark as the byte 163, and a line feed as the byte 128. */
const ESCAPED = /[\xa3\x80]/g;
/** Those bytes also occur inside UTF-8's sequences. */
const SEQUENCE_OR_ESCAPED = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\xa3\x80]/g;

const INCLUDE = /(#include[ \t]*")((?:[^"\\\n]|\\.){1,260})"/g;
const MAX_INCLUDES = 1000;
const MAX_FOLDERS = 8;

const unescapeByte = (bytes: string): string => (bytes === "\xa3" ? '"' : bytes === "\x80" ? "\n" : bytes);

function restoreSource(saved: string): string {
  const isUtf8 = isAscii(saved.replace(SEQUENCE_OR_ESCAPED, ""));
  return textOf(saved.replace(isUtf8 ? SEQUENCE_OR_ESCAPED : ESCAPED, unescapeByte));
}

/** The key in `inc_files` for the text between an `#include`'s quotation marks. */
const pathOf = (written: string): string => written.replace(/\\(.)/g, "$1");

export interface ChipSources {
  readonly main: string;
  /** The files that the script includes, directly or not, by their paths in the game. */
  readonly includes: ReadonlyMap<string, string>;
}

/** Returns the reason if the chip has no usable script. */
export function readSources(saved: SavedTable): ChipSources | string {
  const original = saved.byteString("_original");
  if (original === undefined) return "The chip was saved without a script, as the game does after a compile error.";
  const tooLarge = "The chip is left out, because one of its files is larger than the limit of 1 MB.";
  if (original.length > MAX_SCRIPT_BYTES) return tooLarge;
  const files = saved.table("inc_files");
  const keys = new Map(files.keys().map((key) => [textOf(String(key)), key]));
  const texts = [restoreSource(original)];
  const includes = new Map<string, string>();
  for (const text of texts) {
    // Rewritten paths may lengthen the text a little.
    if (utf8Length(text) > 0.98 * MAX_SCRIPT_BYTES) return tooLarge;
    for (const [, , written] of text.matchAll(INCLUDE)) {
      const path = pathOf(written);
      const included =
        includes.has(path) || includes.size >= MAX_INCLUDES ? undefined : files.text(keys.get(path) ?? "");
      if (included === undefined) continue;
      includes.set(path, included);
      texts.push(included);
    }
  }
  return { main: texts[0], includes };
}

/** Chips with the same sources share their files. */
export class ScriptFiles {
  readonly #pathsBySources = new Map<string, string>();

  constructor(
    private readonly files: OutputFiles,
    private readonly identities: Identities,
  ) {}

  /** Returns the script's path, and whether an `#include` had to be rewritten. */
  write(name: string, sources: ChipSources): [path: string, isRewritten: boolean] {
    const key = JSON.stringify([sources.main, ...sources.includes]);
    const known = this.#pathsBySources.get(key);
    const result: [string, boolean] = known ? [known, false] : this.#writeNew(name, sources);
    this.#pathsBySources.set(key, result[0]);
    return result;
  }

  /** A script with includes gets a folder, because another chip may hold other versions of the same files. */
  #writeNew(name: string, { main, includes }: ChipSources): [string, boolean] {
    const folder = includes.size ? ["scripts", name] : ["scripts"];
    const paths = new Map<string, string>();
    for (const path of includes.keys()) {
      const parts = path
        .replace(/\.(txt|e2)$/i, "")
        .split(/[/\\]/)
        .filter((part) => !/^\.*$/.test(part));
      const safe = parts.slice(-MAX_FOLDERS).map((part) => this.identities.screen(part) ?? "include");
      paths.set(path, this.files.add([...folder, ...(safe.length ? safe : ["include"])], ".e2", ""));
    }
    const script = this.files.add([...folder, name], ".e2", "");
    let isRewritten = false;
    const withPaths = (text: string): string =>
      text.replace(INCLUDE, (whole, start: string, written: string) => {
        const relative = paths.get(pathOf(written))?.slice(script.lastIndexOf("/") + 1, -".e2".length) ?? written;
        isRewritten ||= relative !== written;
        return relative === written ? whole : `${start}${relative}"`;
      });
    this.files.replace(script, withPaths(main));
    for (const [path, text] of includes) this.files.replace(paths.get(path) as string, withPaths(text));
    return [script, isRewritten];
  }
}
