import { type BuildServices, useBuild } from "../build/context";

export function useTools(): BuildServices & { readonly bench: BuildServices["workbench"] } {
  const services = useBuild();
  return { ...services, bench: services.workbench };
}
