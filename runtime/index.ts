/** The library's public API. Later releases keep every name that is exported here. */

export { CapacityError } from "../engine/math/capacity-error";
export type { SignalValue } from "../engine/math/value-schemas";
export { type HostFunction, scriptTypes } from "./chip/host-functions";
export type { Fault } from "./sandbox/fault";
export type { Controller } from "./simulation/controllers";
export type { SimulationEvents } from "./simulation/events";
export type { SimulationOptions } from "./simulation/options";
export type { PushOptions } from "./simulation/push";
export type { Report } from "./simulation/report";
export { type ReloadResult, Simulation } from "./simulation/simulation";
export type { Snapshot } from "./simulation/snapshots";
export type { BodyView, MarkerView, ShapeView } from "./simulation/views";
export { SceneError } from "./text/errors";
