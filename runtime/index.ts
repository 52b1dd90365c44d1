/** The library. Every name here is kept in later releases. */

export type { SignalValue } from "../engine/settings";
export type { Fault } from "./sandbox/fault";
export { CapacityError, SceneError } from "./scene/error";
export type { Controller } from "./sim/controllers";
export type { SimulationEvents } from "./sim/events";
export { type HostFunction, scriptTypes } from "./sim/host-functions";
export type { SimulationOptions } from "./sim/options";
export type { PushOptions } from "./sim/push";
export type { Report } from "./sim/report";
export { type ReloadResult, Simulation } from "./sim/simulation";
export type { Snapshot } from "./sim/snapshots";
export type { BodyView, MarkerView, ShapeView } from "./sim/views";
