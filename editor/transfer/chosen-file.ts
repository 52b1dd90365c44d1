/**
 * A file that the user has chosen or dropped. A file from a folder is named by its path. Such a file is not wrapped in a
 * new `File`, because creating thousands of those blocks the page for seconds.
 */
export type ChosenFile = File | { readonly name: string; readonly blob: Blob };

export const blobOf = (file: ChosenFile): Blob => ("blob" in file ? file.blob : file);

/** A zip file inside a chosen folder is not unpacked. */
export const isChosenZip = (name: string): boolean => /^[^/]*\.zip$/i.test(name);

/** Reads a file, or its first `length` bytes. */
export async function readBytes(file: ChosenFile, length?: number): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blobOf(file).slice(0, length).arrayBuffer());
  } catch {
    throw new Error(`${file.name} could not be read.`);
  }
}
