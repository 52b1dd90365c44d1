/** A share link's fragment: `share=`, the format's version, a dot, and gzipped JSON in base64url. */
import { Gunzip, gzipSync, strFromU8, strToU8 } from "fflate";
import { isProjectPath } from "../../runtime/text/index";
import type { Files } from "../project/project";

export interface Shared {
  /** The scene, or the script for the bench. It is one of the files. */
  readonly entry: string;
  readonly files: Files;
  readonly recording?: string;
}

const VERSION = 1;

/** Browsers take addresses of about 2 MB. */
const MAX_LINK = 1_500_000;
const MAX_CONTENT = 32 << 20;
const MAX_FILES = 1000;

/** It throws if they do not fit in a link. */
export function toFragment(shared: Shared): string {
  const content = strToU8(JSON.stringify(shared));
  const packed = content.length > MAX_CONTENT ? undefined : btoa(strFromU8(gzipSync(content, { mtime: 0 }), true));
  if (!packed || packed.length > MAX_LINK || Object.keys(shared.files).length > MAX_FILES)
    throw new Error("This is too large for a link. Export the files instead.");
  return `#share=${VERSION}.${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function unpack(packed: string): Shared {
  const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  const stream = new Gunzip((chunk) => {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MAX_CONTENT) throw new RangeError("too large");
  });
  // In small pieces, since one can swell a thousandfold.
  for (let at = 0; at < bytes.length; at += 4096) stream.push(bytes.subarray(at, at + 4096), at + 4096 >= bytes.length);
  const { entry, files, recording } = JSON.parse(text);
  const all = Object.entries(files);
  const sound = all.length <= MAX_FILES && all.every(([path, each]) => isProjectPath(path) && typeof each === "string");
  if (
    !sound ||
    typeof entry !== "string" ||
    !Object.hasOwn(files, entry) ||
    !["string", "undefined"].includes(typeof recording)
  )
    throw new TypeError("malformed");
  return { entry, files, recording };
}

/** Undefined for an address that is no share link. It throws for one that cannot be read. */
export function fromFragment(fragment: string): Shared | undefined {
  if (!fragment.startsWith("#share=")) return undefined;
  const [version, packed = ""] = fragment.slice("#share=".length).split(".");
  if (Number(version) > VERSION)
    throw new Error(`This link has version ${Number(version)}, and needs a newer Tickchip.`);
  try {
    return unpack(packed);
  } catch {
    throw new Error("This link is damaged, or was cut short. Nothing was changed.");
  }
}
