/** The root of the bundle that runs inside QuickJS. It installs the API, and exports what the host calls. */
import * as api from "./api";
import { bodyById, setCarrier } from "./body";
import { host, parse, shared } from "./bridge";
import { deliverEvents } from "./events";
import { defineHostFunction } from "./host-functions";
import { importPersisted } from "./persist";
import { Slot, type Start } from "./protocol";
import { runSchedule } from "./schedule";
import { Vec } from "./vec";

export { exportPersisted } from "./persist";
export * from "./services";

/** The interpreter knows vectors by this one. */
export const specimen = new Vec(0, 0, 0);

Object.assign(globalThis, api);

// The first two show when the collector ran; the third is for threads, and there are none.
for (const name of ["WeakRef", "FinalizationRegistry", "SharedArrayBuffer"]) Reflect.deleteProperty(globalThis, name);

shared[Slot.Due] = Number.POSITIVE_INFINITY;

export function start(json: string): void {
  const { carrier, forE2, persisted, functions }: Start = parse(json);
  setCarrier(carrier);
  if (forE2) Object.assign(globalThis, { e2Bridge: { host, shared, bodyById } });
  importPersisted(persisted);
  for (const [name, signature] of Object.entries(functions)) defineHostFunction(name, signature);
}

export function run(): void {
  if (shared[Slot.HasEvents]) deliverEvents();
  runSchedule();
}
