/** The folders from which an import may read. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { describeSystemError } from "../terminal/exit";
import { readBytes } from "./input-files";
import { isInside } from "./paths";

/** No mesh or model is read if it is larger. */
const MAX_BYTES = 64 << 20;

/** Packages keep their URDF files in folders of these names, beside the folder of meshes. */
const DESCRIPTION_FOLDER = /^(urdfs?|robots?|xacros?)$/i;

/**
 * The root of the package that a URDF file belongs to. That is the nearest folder with a ROS manifest. Without one, it is
 * the file's own folder, or the parent of a folder such as `urdf`.
 */
export function packageFolderOf(file: string): string {
  const own = dirname(resolve(file));
  for (let folder = own; folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "package.xml"))) return folder;
  return DESCRIPTION_FOLDER.test(basename(own)) && existsSync(join(own, "..", "meshes")) ? dirname(own) : own;
}

/** File systems differ in letter case and in Unicode normalisation. */
const folded = (name: string): string => name.normalize("NFC").toLowerCase();

/**
 * Reads files from inside a folder only. A path that matches no file exactly is matched in any letter case. `onRead` gets
 * the path of each file that is read.
 */
export function byteReader(root: string, onRead: (path: string) => void): (path: string) => Uint8Array | undefined {
  const listings = new Map<string, Map<string, string>>();
  const entryIn = (folder: string, name: string): string | undefined => {
    if (existsSync(join(folder, name))) return join(folder, name);
    if (!listings.has(folder)) {
      const names = statSync(folder).isDirectory() && isInside(root, folder) ? readdirSync(folder).sort() : [];
      listings.set(folder, new Map(names.map((each) => [folded(each), join(folder, each)])));
    }
    return listings.get(folder)?.get(folded(name));
  };
  return (relativePath) => {
    try {
      const path = relativePath
        .split("/")
        .reduce<string | undefined>((folder, name) => folder && entryIn(folder, name), root);
      if (!path) return undefined;
      if (!isInside(root, path)) throw new Error("it is a symbolic link that leads out of the folder");
      const bytes = readBytes(path, MAX_BYTES);
      onRead(path);
      return bytes;
    } catch (error) {
      throw new Error(describeSystemError(error));
    }
  };
}
