import type { ApiExtension } from "../api/extension";
import { CORE_EXTENSION } from "../chip/calls/extension";
import type { Extension } from "../chip/extension";
import { HOLOGRAMS } from "../drawing/holograms";
import { MARKERS } from "../drawing/markers";
import type { ChipRuntimeOptions } from "./options";

/** The extensions of a runtime in another game. */
export const extensionsFor = (_options: ChipRuntimeOptions, api: ApiExtension): Extension[] => [
  CORE_EXTENSION,
  api,
  MARKERS,
  HOLOGRAMS,
];
