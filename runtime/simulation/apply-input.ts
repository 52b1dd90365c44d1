import type { Fault } from "../sandbox/fault";
import type { CheckedScene } from "../scene/check";
import { withErrorPrefix } from "../text/errors";
import type { FileReader } from "../text/files";
import { addContents } from "./add-contents";
import type { LiveScene } from "./live-scene";
import { pushBody } from "./push";
import type { Input } from "./recording";

/** Checks a value for a signal, and returns a function that sets it. */
export function prepareSet(live: LiveScene, signal: string, value: unknown): () => void {
  return withErrorPrefix(`Cannot set ${signal}: `, () => live.runtime.signals.prepareSet(signal, value));
}

/** Returns the fault of a reload that was refused. `base` is the scene whose prefabs and materials an `add` may use. */
export function applyInput(
  live: LiveScene,
  base: Pick<CheckedScene, "scene" | "document">,
  input: Input,
  read: FileReader,
): Fault | undefined {
  const { world, runtime } = live;
  if (input.do === "reload") return runtime.chipNamed(input.chip).reload(input.source, read);
  if (input.do === "set") world.deferRebuild(prepareSet(live, input.signal, input.value));
  else if (input.do === "push") pushBody(world, input.body, input.push);
  else if (input.do === "remove") world.deferRebuild(() => live.remove(input.name));
  else if (input.do === "add") addContents(live, base, input.contents, read);
  else if (input.do === "emit") live.api.prepareEmit(runtime.chipNamed(input.chip), input.event, input.fields)();
  else if (input.do === "setQuota") runtime.setQuota(input.chip, input.quota);
  else runtime.setPaused(input.chip, input.do === "pause");
  return undefined;
}
