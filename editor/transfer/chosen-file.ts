/**
 * A file that the user has chosen or dropped. A file from a folder is named by its path. Such a file is not wrapped in a
 * new `File`, because creating thousands of those blocks the page for seconds.
 */
export type ChosenFile = File | { readonly name: string; readonly blob: Blob };

export const blobOf = (file: ChosenFile): Blob => ("blob" in file ? file.blob : file);
