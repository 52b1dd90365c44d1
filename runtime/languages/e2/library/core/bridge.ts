/** The way to the host, for what the script API lacks or does too slowly. No E2 script can name any of it. */
import type { Call } from "../../../../protocol/index";

interface Bridge {
  host(call: Call, ...args: unknown[]): unknown;
  readonly shared: Float64Array;
  bodyById(id: number): Body | null;
}

const bridge = (globalThis as unknown as { e2Bridge: Bridge }).e2Bridge;

export const callHost = bridge.host;
export const sharedNumbers = bridge.shared;
export const bodyWithId = bridge.bodyById;

export function idOfBody(target: Body): number {
  return (target as unknown as { id: number }).id;
}
