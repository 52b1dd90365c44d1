import { effect, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Builder } from "../build/builder";
import type { JsonSchema } from "../build/schema";
import { remembered } from "../storage/preferences";
import { Tuner } from "../tuning/tuner";
import type { Workbench } from "../workbench/workbench";

export type DialogName = "gallery" | "share" | "new" | "keys";

/** All that the panels work with. */
export interface Tools {
  readonly bench: Workbench;
  readonly builder: Builder;
  readonly tuner: Tuner;
  readonly dialog: Signal<DialogName | undefined>;
  readonly showsFiles: Signal<boolean>;
  /** It arrives once the world is running. */
  readonly schema: Signal<JsonSchema | undefined>;
}

export function createTools(bench: Workbench): Tools {
  const schema = signal<JsonSchema | undefined>(undefined);
  const tuner = new Tuner(bench);
  effect(() => {
    if (schema.value || (!bench.world.value && bench.status.value.ok)) return;
    bench.worker
      .call((service) => service.sceneSchema())
      .then((found) => {
        schema.value ??= found;
      });
  });
  effect(() => {
    document.title = `${bench.entry.value || bench.workspace.project.name} · Tickchip`;
    tuner.stop();
    tuner.progress.value = undefined;
  });
  return {
    bench,
    builder: new Builder(bench),
    tuner,
    schema,
    dialog: signal(undefined),
    showsFiles: remembered("files", innerWidth >= 1600),
  };
}

export const ToolsContext = createContext<Tools>(undefined as never);

export const useTools = (): Tools => useContext(ToolsContext);
