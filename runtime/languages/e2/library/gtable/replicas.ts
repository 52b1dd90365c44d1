/**
 * An array or a table in a gTable is shared by reference. The host has its contents, and each chip that holds it has a
 * replica. Before a run, the replicas that other chips have changed are refilled. After the run, those that the script
 * has changed are sent to the host. One chip runs at a time, so no two changes can conflict.
 */
import type { SharedValue } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { setWriteBarrier } from "../core/collections";
import { lifecycleHooks } from "../core/run";
import type { TypedValue } from "../core/values";
import { type Decoding, decodeShared, fillCollections } from "../shared-value/decoding";
import { type E2Collection, encodeCollection } from "../shared-value/encoding";

const replicasById = new Map<number, E2Collection>();
const replicaIds = startReplication();
const changedReplicas = new Set<E2Collection>();

/** The values of other owners that this run has read, by table and key. The host limits how much a run reads. */
export const foreignValues = new Map<string, TypedValue | undefined>();

function replicaDecoding(unfilled: number[]): Decoding {
  const fetch = (id: number) => JSON.parse(host.readCollection(id) ?? "[[]]");
  return { known: replicasById, unfilled, isForeign: false, fetch };
}

function fillReplicas(decoding: Decoding): void {
  fillCollections(decoding);
  for (const id of decoding.unfilled) replicaIds.set(replicasById.get(id) as E2Collection, id);
}

function pullReplicas(): void {
  const [seen, version] = [replication.version, host.collectionsVersion()];
  replication.version = version;
  if (version === seen || replicasById.size === 0) return;
  const changed: number[] = JSON.parse(host.selectChangedCollections(`[${[...replicasById.keys()]}]`, seen) ?? "[]");
  // A negative id has left every gTable, and its replica becomes an ordinary array or table.
  for (const id of changed) if (id < 0) forgetReplica(-id);
  fillReplicas(replicaDecoding(changed.filter((id) => id > 0)));
}

function forgetReplica(id: number): void {
  const replica = replicasById.get(id) as E2Collection;
  replicasById.delete(id);
  replicaIds.delete(replica);
  changedReplicas.delete(replica);
}

function pushReplicas(): void {
  if (foreignValues.size > 0) foreignValues.clear();
  if (changedReplicas.size === 0) return;
  let wereAllStored = true;
  // The loop also visits the collections that `idOfReplica` adds.
  for (const replica of changedReplicas) {
    const text = JSON.stringify(encodeCollection(replica, idOfReplica));
    if (!host.writeCollection(idOfReplica(replica), text)) wereAllStored = false;
  }
  changedReplicas.clear();
  // After a refusal, the next run refills every replica, so that all chips see the same contents.
  replication.version = wereAllStored ? host.collectionsVersion() : -1;
}

/** Returns the id of each replica. A script that links the result in therefore gets the hooks too. */
function startReplication(): Map<E2Collection, number> {
  setWriteBarrier((collection) => replicaIds.has(collection) && changedReplicas.add(collection));
  lifecycleHooks.beforeRun = pullReplicas;
  lifecycleHooks.afterRun.push(pushReplicas);
  return new Map();
}

/** `version` is that of the owner's collections when the replicas were last up to date. */
const replication = { version: -1 };

/** Makes the collection a replica, if it is not one yet. */
export function idOfReplica(collection: E2Collection): number {
  const known = replicaIds.get(collection);
  if (known) return known;
  const id = host.newCollectionId();
  replicasById.set(id, collection);
  replicaIds.set(collection, id);
  changedReplicas.add(collection);
  return id;
}

export function decodeOwnValue(data: SharedValue): TypedValue | undefined {
  if (typeof data !== "object") return [typeof data as "number" | "string", data];
  const decoding = replicaDecoding([]);
  const entry = decodeShared(data, decoding);
  fillReplicas(decoding);
  return entry;
}
