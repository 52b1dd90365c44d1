import type { ChipRuntime } from "../chip/chip-runtime";
import { openProgram } from "../chip/open-program";
import type { ChipSettings } from "../chip/settings";
import type { Program } from "../languages/program";
import { createFileReader } from "../text/files";

/**
 * Rebuilds the sealed program of a saved chip from its files. Only the compiler knows the lines of an E2 script's faults,
 * so an E2 script whose saved image will run needs `withLines`.
 */
export function restoreProgram(
  runtime: ChipRuntime,
  settings: ChipSettings,
  sources: ReadonlyMap<string, string>,
  { withLines = false } = {},
): Program {
  const compiles = withLines && settings.language === "e2";
  // The script has loaded before, and `setQuota` may have lowered the limit since.
  const quota = compiles ? { ...settings.quota, size: Infinity } : settings.quota;
  const program = openProgram(
    { ...settings, quota, api: runtime.functions.api.schema },
    sources.get(settings.file) as string,
    createFileReader(Object.fromEntries(sources)),
  );
  if (compiles) program.javaScriptOf(program.entry, () => {});
  for (const [path, text] of sources) program.sources.set(path, text);
  program.seal();
  return program;
}
