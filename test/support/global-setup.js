import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureChromium } from "./chromium";

export default function setup() {
  ensureChromium();
  // The editor's server keeps drafts under this folder, which must not be the user's own.
  const state = mkdtempSync(join(tmpdir(), "tickchip-state-"));
  process.env.XDG_STATE_HOME = state;
  return () => rmSync(state, { recursive: true, force: true });
}
