import { effect, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Builder } from "../build/builder";
import type { Schema } from "../build/schema";
import { remembered } from "../state/preferences";
import { Tuner } from "../state/tuning";
import type { Workbench } from "../state/workbench";

export type DialogName = "gallery" | "share" | "new" | "keys";

/** All that the panels work with. */
export interface Tools {
  readonly bench: Workbench;
  readonly builder: Builder;
  readonly tuner: Tuner;
  readonly dialog: Signal<DialogName | undefined>;
  readonly showsFiles: Signal<boolean>;
  /** It arrives once the world is running. */
  readonly schema: Signal<Schema | undefined>;
}

export function createTools(bench: Workbench): Tools {
  const schema = signal<Schema | undefined>(undefined);
  const tuner = new Tuner(bench);
  effect(() => {
    if (schema.value || (!bench.world.value && bench.status.value.ok)) return;
    bench.link
      .ask((service) => service.sceneSchema())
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
