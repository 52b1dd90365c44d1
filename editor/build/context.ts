import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Workbench } from "../workbench/workbench";
import type { Builder } from "./builder";

export interface BuildServices {
  readonly workbench: Workbench;
  readonly builder: Builder;
}

export const BuildContext = createContext<BuildServices>(undefined as never);

export const useBuild = (): BuildServices => useContext(BuildContext);
