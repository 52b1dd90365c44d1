import type { ByteReader } from "./files";

/** The file to import, with all that a format's importer may read. */
export interface ImportSource {
  readonly bytes: Uint8Array;
  /** The file's path among the files of `readFile`. */
  readonly path: string;
  /** The scene's name: the file's name without its extension, made safe for any file system. */
  readonly name: string;
  /** Reads from the robot's package. */
  readonly readFile: ByteReader;
  /** Readers of other ROS packages, by name. */
  readonly packages: ReadonlyMap<string, ByteReader>;
  /** Reads from the folder of Garry's Mod models. Undefined if the user gave no such folder. */
  readonly readModel: ByteReader | undefined;
  readonly base: "fixed" | "free" | undefined;
}
