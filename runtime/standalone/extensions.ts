import type { ApiExtension } from "../api/extension";
import { CORE_EXTENSION } from "../chip/calls/extension";
import type { Extension } from "../chip/extension";
import { HOLOGRAMS } from "../drawing/holograms";
import { MARKERS } from "../drawing/markers";
import type { PhysicsExtension } from "../game-physics/extension";
import { GlobalTables } from "../sharing/global-tables";
import { MESSAGES } from "../sharing/messages";

/** The extensions of a runtime in another game. */
export const extensionsFor = (api: ApiExtension, physics: PhysicsExtension | undefined): Extension[] => [
  CORE_EXTENSION,
  api,
  ...(physics ? [physics] : []),
  MARKERS,
  HOLOGRAMS,
  new GlobalTables(),
  MESSAGES,
];
