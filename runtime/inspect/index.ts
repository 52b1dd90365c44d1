export { type BodyLayout, type DeviceLayout, type Layout, layoutOf } from "./layout";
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
export { bodyInputsOf, settingsInEffect } from "./settings-in-effect";
export { type WireTarget, wireTargetsOf } from "./wire-sources";
