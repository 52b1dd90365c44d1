import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHROMIUM } from "./chromium";
import { ensureBrowser } from "./find-browser";

export default async function setup() {
  await ensureBrowser(CHROMIUM);
  // The editor's server keeps drafts under this folder, which must not be the user's own.
  const state = mkdtempSync(join(tmpdir(), "tickchip-state-"));
  process.env.XDG_STATE_HOME = state;
  return () => rmSync(state, { recursive: true, force: true });
}
