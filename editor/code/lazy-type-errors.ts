import type { LineMarker } from "../status/line-marker";

/** A type checker that takes longer than this is treated as hung. */
const TIMEOUT_MS = 30_000;

/** Loads Monaco on demand. If Monaco fails to load or its checker hangs, nothing is underlined, so no error is reported. */
export function typeErrorsIn(paths: readonly string[]): Promise<LineMarker[]> {
  const found = import("./type-errors").then((checker) => checker.typeErrorsIn(paths));
  const timeout = new Promise<LineMarker[]>((resolve) => setTimeout(resolve, TIMEOUT_MS, []));
  return Promise.race([found.catch(() => []), timeout]);
}
