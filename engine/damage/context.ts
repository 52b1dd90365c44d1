import type { Body } from "../body/body";
import type { BodyTable } from "../body/body-table";
import type { Contacts } from "../collision/contacts";
import type { Water } from "../fluids/volumes";
import type { Trace, TraceQuery } from "../queries/trace";
import type { Damage } from "./damage";

/** The part of the world that the damage laws use. `World` implements it. */
export interface DamageContext {
  readonly settings: { readonly gravity: number; readonly seed: number; readonly water: readonly Water[] };
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly tickCount: number;
  readonly bodyTable: BodyTable;
  readonly contacts: Contacts;
  readonly damage: Damage;
  readonly devices: { notifyDestroyed(body: Body): void };
  body(id: number): Body | undefined;
  bodies(): Iterable<Body>;
  trace(query: TraceQuery): Trace;
  edit(change: () => void): void;
  removeBody(body: Body): void;
}
