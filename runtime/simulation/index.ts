export { ticksIn } from "../../engine/math/units";
export type { Triple } from "../../engine/math/value-schemas";
export { Pacer } from "./pacer";
export { type Input, MAX_RECORDING_BYTES, parseRecording, savedStartOf } from "./recording";
export { initialFilesOf, resumeExactly, saveEdited, type UnpackedSave, unpackSave } from "./save-project";
export { SignalReader, setSignals } from "./signal-access";
