import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Workbench } from "./workbench";

export const WorkbenchContext = createContext<Workbench>(undefined as never);

export const useWorkbench = (): Workbench => useContext(WorkbenchContext);
