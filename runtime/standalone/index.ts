/** The public API of "tickchip/chips". Later releases keep every name that is exported here. */

export type { SignalValue } from "../../engine/math/value-schemas";
export type { Api } from "../api/declaration";
export { defineApi } from "../api/define";
export { scriptTypes } from "../api/script-types";
export type { ChipView } from "../chip/embedding/chip-view";
export type { ReloadResult } from "../chip/embedding/report";
export type { Snapshot } from "../chip/embedding/snapshots";
export type { HostFunction } from "../chip/host-functions";
export type { MarkerView } from "../drawing/markers";
export type {
  Physics,
  PhysicsBody,
  PhysicsHit,
  PhysicsMotion,
  PhysicsRay,
  PhysicsVector,
} from "../game-physics/physics";
export type { ApiSchema } from "../protocol/index";
export type { Fault } from "../sandbox/fault";
export { SceneError } from "../text/errors";
export type { ChipOptions, ChipRuntimeOptions } from "./options";
export { StandaloneRuntime as ChipRuntime } from "./standalone-runtime";
