export { type DesignSignals, designSignalsOf } from "./design-signals";
export { candidateDriver, type DriverView, seatNameOf, viewOfDriver } from "./driving";
export type { JointTravel } from "./joint-travel";
export { type DeviceLayout, type Layout, type Layouts, layoutOf, layoutsOf } from "./layout";
export * from "./panel";
export {
  ownerOf,
  ownersOf,
  PERSISTED,
  type Probe,
  persistedOf,
  probesOf,
  type Reading,
  readingsOf,
  revisionOf,
} from "./probes";
export {
  type Beam,
  type DebugGeometry,
  type DeviceView,
  pointOn,
  viewDebugGeometry,
  viewDevices,
  watchBeams,
} from "./scenery";
export { type ScreenState, screenNamesOf, screenStatesOf } from "./screens";
export { bodyInputsOf, settingsInEffect } from "./settings-in-effect";
export { type WireTarget, wireTargetsOf } from "./wire-sources";
