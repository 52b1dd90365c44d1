/**
 * The entry module of the bundle that runs inside QuickJS. This module installs the API, and exports the entry points.
 */

import { Slot, type Start } from "../protocol/index";
import * as api from "./api";
import { Body, bodiesByIds, bodyById, readVec, setCarrier, vecAt } from "./core/body";
import { host, parse, shared } from "./core/bridge";
import { onGameEvent } from "./core/event-queue";
import { createApi, Handle } from "./core/game-api";
import { defineHostFunction } from "./core/host-functions";
import { importPersisted, persistVariables } from "./core/persist";
import { Vec } from "./math/vec";

export { exportPersisted } from "./core/persist";
export { run } from "./core/schedule";
export * from "./core/services";
export { vec } from "./math/vec";
export { readVec, vecAt };

/** The interpreter's fast paths recognise a vector or a body by comparing its shape (hidden class) with one of these. */
export const vectorSpecimen = new Vec(0, 0, 0);
export const bodySpecimen = new Body(0);

Object.assign(globalThis, api);

// WeakRef and FinalizationRegistry would reveal when the garbage collector runs. SharedArrayBuffer needs threads.
for (const name of ["WeakRef", "FinalizationRegistry", "SharedArrayBuffer"]) Reflect.deleteProperty(globalThis, name);

shared[Slot.Due] = Number.POSITIVE_INFINITY;

/** E2's library is given this object when the template is built. */
export const e2Bridge = {
  host,
  shared,
  bodyById,
  bodiesByIds,
  readVec,
  vecAt,
  persistVariables,
  onGameEvent,
  apiFunctions: {},
  Handle,
};

/** The build fills this array with the library's shared declarations. */
export const e2Library: unknown[] = [];

export function start(json: string): void {
  const { forE2, persisted, functions, api: arities }: Start = parse(json);
  setCarrier(shared[Slot.Carrier] | 0);
  importPersisted(persisted);
  // The embedder's functions replace globals of the same names. E2's library needs the originals.
  Object.assign(forE2 ? e2Bridge.apiFunctions : globalThis, createApi(arities));
  if (forE2) Object.assign(globalThis, { e2Library });
  else for (const [name, signature] of Object.entries(functions)) defineHostFunction(name, signature);
}
