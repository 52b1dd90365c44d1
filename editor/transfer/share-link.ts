/** A share link's fragment: `share=`, the format's version, a dot, and gzipped JSON in base64url. */

import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { Gunzip, gzipSync, strToU8 } from "fflate";
import { isProjectPath } from "../../runtime/text/index";
import type { Files } from "../project/project";

export interface SharedProject {
  /** The path, among `files`, of the scene or the lone script. */
  readonly entry: string;
  readonly files: Files;
  readonly recording?: string;
}

const VERSION = 1;

/** Browsers accept addresses of up to about 2 MB. */
const MAX_LINK_LENGTH = 1_500_000;
const MAX_CONTENT_BYTES = 32 << 20;
const MAX_FILES = 1000;

/** Throws if the files do not fit in a share link. */
export function toFragment(shared: SharedProject): string {
  const content = strToU8(JSON.stringify(shared));
  const packed = content.length > MAX_CONTENT_BYTES ? undefined : toBase64url(gzipSync(content, { mtime: 0 }));
  if (!packed || packed.length > MAX_LINK_LENGTH || Object.keys(shared.files).length > MAX_FILES)
    throw new Error("This is too large for a share link. Export the files instead.");
  return `#share=${VERSION}.${packed}`;
}

function unpack(packed: string): SharedProject {
  // A link that was pasted from a message may have line breaks.
  const bytes = fromBase64url(packed.replace(/\s/g, ""), { padding: "both" });
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  const stream = new Gunzip((chunk) => {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MAX_CONTENT_BYTES) throw new RangeError("too large");
  });
  // Gzip can expand a thousandfold, so small chunks let the size check stop it early.
  for (let at = 0; at < bytes.length; at += 4096) stream.push(bytes.subarray(at, at + 4096), at + 4096 >= bytes.length);
  const { entry, files, recording } = JSON.parse(text);
  const all = Object.entries(files);
  const isValid =
    all.length <= MAX_FILES && all.every(([path, each]) => isProjectPath(path) && typeof each === "string");
  if (
    !isValid ||
    typeof entry !== "string" ||
    !Object.hasOwn(files, entry) ||
    !["string", "undefined"].includes(typeof recording)
  )
    throw new TypeError("malformed");
  return { entry, files, recording };
}

/** Returns undefined if the fragment is not a share link. Throws for a share link that cannot be read. */
export function fromFragment(fragment: string): SharedProject | undefined {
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
