/** The library. Every name here is kept in later releases. */

export type { SignalValue } from "../engine/settings";
export type { Fault } from "./sandbox/fault";
export { SceneError } from "./scene/error";
export type { SimulationEvents } from "./sim/events";
export { type HostFunction, scriptTypes } from "./sim/host-functions";
export type { BodyView, MarkerView, Report } from "./sim/report";
export { type ReloadResult, Simulation, type SimulationOptions, type Snapshot } from "./sim/simulation";
