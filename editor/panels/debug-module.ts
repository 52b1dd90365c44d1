import { useEffect, useState } from "preact/hooks";
import { useWorkbench } from "../workbench/context";

/** Downloads a part of the debugger's interface when the user first debugs. Undefined until that part has loaded. */
export function useDebugModule<Module>(load: () => Promise<Module>): Module | undefined {
  const workbench = useWorkbench();
  const [module, setModule] = useState<Module | undefined>(undefined);
  const isWanted = workbench.debugging.isActive.value;
  useEffect(() => {
    if (!isWanted || module) return;
    load().then(setModule, (error) => workbench.report(`The debugger could not be loaded: ${error.message}`, false));
  }, [isWanted]);
  return module;
}
