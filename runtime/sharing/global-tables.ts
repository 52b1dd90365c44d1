/** E2's gTables: values that chips store by name, and that outlive the chips. */
import { defineCall } from "../chip/call";
import type { Extension } from "../chip/extension";
import { json, number, numberList, refine, shortText, text } from "../chip/params";
import { SCAN_FUEL } from "../chip/quota";
import type { Run } from "../chip/run";
import { HostCallError } from "../sandbox/fault";
import { TableDraft } from "./table-draft";
import { TableStore } from "./table-store";
import { PARSE_FUEL } from "./values";

const ITEM_CALL = { family: "share", fuel: 60 } as const;
/** The library makes these calls around a run, where no script could catch an error. */
const COLLECTION_CALL = { family: "share", ignoredWhenDisabled: true, fuel: 20 } as const;
/** A write also pays for its commit, and for the item's later removal by any chip. */
const WRITE_FUEL = 300;

/** A `TableScope` digit, and then any text. */
const table = shortText(4096, "The gTable's name is too long");

const key = refine(json, (value) => {
  if (typeof value !== "string") throw new HostCallError("Expected a string");
  return value;
});

const typeId = shortText(3, "Expected a type id");

const valueText = refine(text, (value, draft: TableDraft) => {
  draft.run.charge(WRITE_FUEL + PARSE_FUEL * value.length);
  return value;
});

/** A key begins with the id of its value's type. */
export const GLOBAL_TABLE_CALLS = {
  readGlobal: defineCall({
    ...ITEM_CALL,
    params: [table, key],
    returns: "string?",
    handle: (draft: TableDraft, name, itemKey) => draft.read(name, itemKey),
  }),

  /** Returns 0 if there is no room. */
  writeGlobal: defineCall({
    ...ITEM_CALL,
    params: [table, key, valueText],
    returns: "number",
    handle: (draft: TableDraft, name, itemKey, value) => Number(draft.write(name, itemKey, value)),
  }),

  removeGlobal: defineCall({
    ...ITEM_CALL,
    params: [table, key],
    handle: (draft: TableDraft, name, itemKey) => void draft.write(name, itemKey, undefined),
  }),

  countGlobals: defineCall({
    ...ITEM_CALL,
    params: [table],
    returns: "number",
    handle: (draft: TableDraft, name) => draft.count(name),
  }),

  /** An empty type id stands for every type. */
  listGlobals: defineCall({
    ...ITEM_CALL,
    params: [table, typeId],
    returns: "json",
    handle: (draft: TableDraft, name, prefix) => draft.keys(name, prefix),
  }),

  /** An empty name stands for every table that is not public, and an empty type id for every type. */
  clearGlobals: defineCall({
    ...ITEM_CALL,
    params: [table, typeId],
    handle: (draft: TableDraft, name, prefix) => (name ? draft.clear(name, prefix) : draft.clearAll(prefix)),
  }),

  newCollectionId: defineCall({
    ...ITEM_CALL,
    params: [],
    returns: "number",
    handle: (draft: TableDraft) => draft.newCollectionId(),
  }),

  readCollection: defineCall({
    ...COLLECTION_CALL,
    params: [number],
    returns: "string?",
    handle: (draft: TableDraft, id) => draft.collection(id)?.text,
  }),

  /** Returns 0 if there is no room. */
  writeCollection: defineCall({
    ...COLLECTION_CALL,
    params: [number, valueText],
    returns: "number",
    handle: (draft: TableDraft, id, value) => Number(draft.writeCollection(id, value)),
  }),

  collectionsVersion: defineCall({
    ...COLLECTION_CALL,
    params: [],
    returns: "number",
    handle: (draft: TableDraft) => draft.version,
  }),

  /** Those of the ids whose collections have changed since a version, and the negated ids of those that have gone. */
  selectChangedCollections: defineCall({
    ...COLLECTION_CALL,
    params: [numberList, number],
    returns: "json",
    handle(draft: TableDraft, ids, since) {
      draft.run.charge(SCAN_FUEL * ids.length);
      return ids.flatMap((id) => {
        const collection = draft.collection(id);
        return collection ? (collection.version > since ? id : []) : -id;
      });
    },
  }),
};

export const GLOBAL_TABLES = "globalTables";

/** The tables belong to the runtime, so a chip has no state. */
export class GlobalTables implements Extension<null, TableDraft> {
  readonly name = GLOBAL_TABLES;
  readonly calls = GLOBAL_TABLE_CALLS;
  readonly initial = null;
  readonly shared = new TableStore();

  begin(run: Run, _: null, from?: TableDraft): TableDraft {
    return new TableDraft(run, this.shared, from);
  }

  stateAfter(): null {
    return null;
  }

  commit(draft: TableDraft): void {
    draft.commit();
  }
}
