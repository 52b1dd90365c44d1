/** The public API of "tickchip/rapier". Later releases keep every name that is exported here. */

export type { RapierOptions } from "./options";
export { type RapierPhysics, rapierPhysics } from "./rapier-physics";
