/** The library's public API. Later releases keep every name that is exported here. */

export { CapacityError } from "../engine/math/capacity-error";
export type { SignalValue } from "../engine/math/value-schemas";
export type { Api } from "./api/declaration";
export { defineApi } from "./api/define";
export { scriptTypes } from "./api/script-types";
export type { ChipView } from "./chip/embedding/chip-view";
export type { ReloadResult } from "./chip/embedding/report";
export type { Snapshot } from "./chip/embedding/snapshots";
export type { HostFunction } from "./chip/host-functions";
export { type BodeOptions, bode } from "./control/bode";
export { type LinearizeOptions, type LinearModel, linearize } from "./control/linearize";
export { type LqrDesign, type LqrOptions, lqr } from "./control/lqr";
export type { MarkerView } from "./drawing/markers";
export { type ImportFiles, type ImportOptions, type ImportResult, importScene } from "./import/index";
export type { LoopResponse } from "./measure/loop/response";
export type { ApiSchema } from "./protocol/index";
export type { Fault } from "./sandbox/fault";
export type { DisplayItem, ScreenCamera } from "./screens/display-list";
export type { Controller } from "./simulation/controllers";
export type { SimulationEvents } from "./simulation/events";
export type { SimulationOptions } from "./simulation/options";
export type { PushOptions } from "./simulation/push";
export type { Report } from "./simulation/report";
export type { ScreenView } from "./simulation/screen-views";
export { Simulation } from "./simulation/simulation";
export type { BodyView, ShapeView, VisualView } from "./simulation/views";
export { SceneError } from "./text/errors";
