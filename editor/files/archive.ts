/** Files on their way out of the browser, and into it. */
import { strToU8, unzipSync, zipSync } from "fflate";
import { bytesAllowed, decodeText, isProjectPath, withoutNotes } from "../../runtime/tooling";
import type { Files } from "./project";

const MAX_TOTAL = 64 << 20;
const MAX_FILES = 1000;

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const zipOf = (files: Files): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** The project's files among these, and in any zip file among them; and the names of the rest. It throws past a limit. */
export async function readChosen(chosen: readonly File[]): Promise<{ files: Files; skipped: string[] }> {
  const files = new Map<string, string>();
  const skipped: string[] = [];
  let [total, count] = [0, 0];
  const wanted = (name: string, size: number): boolean => {
    if (!isProjectPath(name) || files.has(name)) {
      if (!name.endsWith("/")) skipped.push(name);
      return false;
    }
    total += size;
    if (size > bytesAllowed(name))
      throw new Error(`${name} is larger than the limit of ${bytesAllowed(name) >> 20} MB.`);
    if (total > MAX_TOTAL || ++count > MAX_FILES)
      throw new Error(`An import may have ${MAX_FILES} files and ${MAX_TOTAL >> 20} MB.`);
    return true;
  };
  for (const file of chosen) {
    const bytes = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
    if (/\.zip$/i.test(file.name)) {
      if (file.size > MAX_TOTAL) throw new Error(`${file.name} is larger than the limit of ${MAX_TOTAL >> 20} MB.`);
      const inside = unzipSync(await bytes(), { filter: ({ name, originalSize }) => wanted(name, originalSize) });
      for (const [name, content] of Object.entries(inside)) files.set(name, decodeText(content));
    } else if (wanted(file.name, file.size)) files.set(file.name, decodeText(await bytes()));
  }
  // A text file that is chosen by itself is meant as a script. One in a zip file may be a note.
  const kept = new Set(
    withoutNotes(
      [...files.keys()],
      (path) => files.get(path),
      chosen.map(({ name }) => name),
    ),
  );
  skipped.push(...[...files.keys()].filter((path) => !kept.has(path)));
  return { files: Object.fromEntries([...files].filter(([path]) => kept.has(path))), skipped };
}
