import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { JsonSchema } from "../../runtime/scene/index";
import type { Workbench } from "../workbench/workbench";
import type { Builder } from "./builder";

export interface BuildServices {
  readonly workbench: Workbench;
  readonly builder: Builder;
  /** The scene's annotated JSON Schema, once the worker has sent it. */
  readonly schema: ReadonlySignal<JsonSchema | undefined>;
}

export const BuildContext = createContext<BuildServices>(undefined as never);

export const useBuild = (): BuildServices => useContext(BuildContext);
