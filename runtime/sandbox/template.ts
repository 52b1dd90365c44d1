import type { RealmAddresses } from "./realm";
import type { Pointer, Value } from "./vm";

/** The functions that the script API must provide to the sandbox, besides its own entry points. */
export const SERVICES = [
  "newError",
  "describe",
  "currentStack",
  "noteThrow",
  "noteRejection",
  "throwUnhandled",
] as const;
export type Service = (typeof SERVICES)[number];

/** Addresses in the template, which are the same in every image. */
export interface TemplateAddresses<Entry extends string> {
  readonly realm: RealmAddresses;
  readonly entries: Readonly<Record<Entry | Service, Value>>;
  readonly shared: { readonly start: Pointer; readonly count: number };
  /** The first block of the free memory at the template's end, where a chip's own objects go. */
  readonly freeStart: Pointer;
  /** The objects that `adoptVector` and `adoptVectorSources` take. */
  readonly vector: readonly Pointer[];
  readonly vectorSources: readonly Pointer[];
}

/** The image of a chip that has the script API and no script. build/template.ts creates it. */
export interface Template<Entry extends string> extends TemplateAddresses<Entry> {
  readonly bytes: Uint8Array;
}
