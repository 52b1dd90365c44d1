/**
 * The frame's script and its workers. Each is shipped as a string in a module of its own, so that a game's bundler needs
 * no rule for workers, style sheets or fonts, and so that a page downloads only the ones that it uses.
 */

import { fromBase64 } from "@exodus/bytes/base64.js";
import type { WorkerName } from "./frame/protocol";

type ScriptName = "frame" | WorkerName;

const PACKED: Record<ScriptName, () => Promise<{ default: string }>> = {
  frame: () => import("./frame/frame.tsx?packed"),
  editor: () => import("monaco-editor/editor/editor.worker?packed"),
  typescript: () => import("monaco-editor/languages/features/typescript/ts.worker?packed"),
  e2: () => import("../e2-assist/e2.worker.ts?packed"),
};

async function unpack(name: ScriptName): Promise<string> {
  const bytes = fromBase64((await PACKED[name]()).default);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "text/javascript;charset=utf-8" };
  return URL.createObjectURL(await new Response(stream, { headers }).blob());
}

const urls = new Map<ScriptName, Promise<string>>();

/** A blob URL, which all the editors on the page share. A download that fails is tried again at the next call. */
export function scriptUrl(name: ScriptName): Promise<string> {
  const url = urls.get(name) ?? unpack(name);
  urls.set(name, url);
  url.catch(() => urls.delete(name));
  return url;
}
