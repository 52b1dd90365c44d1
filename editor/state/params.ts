/** Keeping a param's value in the files, so that it outlasts a restart. */
import { parse } from "jsonc-parser";
import { isSceneName, type Values, withParams } from "../../runtime/tooling";
import type { Workbench } from "./workbench";

const NUMBER = String.raw`-?(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?`;

/**
 * It changes the number in the script's own `param` call, where the user can see it. If the scene gives
 * that param, or the call has no plain number, or other chips share the script, the scene takes it.
 */
function keep({ workspace, player, entry: { value: entry }, folder }: Workbench, signal: string, value: number): void {
  const [chip, name] = signal.split(".");
  const scene = isSceneName(entry) ? (workspace.text(entry) as string) : undefined;
  const meters = player.readouts.value?.meters ?? [];
  const call = new RegExp(String.raw`(?<=^[^/\n]*\bparam\(\s*["']${name}["']\s*,\s*)${NUMBER}(?=\s*[,)])`, "m");
  const file = meters
    .find((each) => each.chip === chip)
    ?.files.find((path) => call.test(workspace.text(folder + path) ?? ""));
  const isShared = meters.filter(({ files }) => file && files.includes(file)).length > 1;
  const own = scene === undefined ? undefined : parse(scene)?.chips?.[chip];
  if (file && !isShared && own?.params?.[name] === undefined)
    workspace.edit(folder + file, (workspace.text(folder + file) as string).replace(call, String(value)));
  else if (scene !== undefined && own) workspace.edit(entry, withParams(scene, { [signal]: value }));
}

/** Sets params in the running world, and writes them into the files as unsaved edits. */
export async function commitParams(bench: Workbench, values: Values): Promise<void> {
  for (const [signal, value] of Object.entries(values)) {
    const refusal = await bench.link.ask((service) => service.set(signal, value, "param"));
    if (refusal) return bench.report(refusal, false);
    keep(bench, signal, value);
  }
  const [[signal, value], ...more] = Object.entries(values);
  bench.report(
    `${more.length ? "The params are" : `${signal} is ${value},`} in flight and in your files. Ctrl+S saves.`,
  );
}
