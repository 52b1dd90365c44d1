/** What the command line and the editor need beyond the library. The package does not export it, so it may change. */

export { MATERIAL_NAMES } from "../engine/materials";
export { matchesPattern } from "../engine/name-pattern";
export type { Triple } from "../engine/settings";
export { ticksIn } from "../engine/units";
export { explainAt, signaturesAt } from "./e2/assist/calls";
export { type Completion, completionsAt } from "./e2/assist/completion";
export { type Diagnostic, diagnose, diagnoseProgram, syntaxErrorsOf } from "./e2/assist/diagnostics";
export type { Position } from "./e2/assist/draft";
export { e2Manual } from "./e2/assist/manual";
export { type Subject, subjectIn } from "./e2/assist/subject";
export { CommentStripper } from "./e2/syntax/comments";
export { KEYWORDS as E2_KEYWORDS } from "./e2/syntax/lexer";
export { TYPES as E2_TYPES } from "./e2/types";
export { API_HELP } from "./generated/help";
export * from "./inspect/panel";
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
} from "./inspect/probes";
export {
  type Beam,
  type DeviceView,
  pointOn,
  viewDevices,
  viewWorkings,
  type Workings,
  watchBeams,
} from "./inspect/scenery";
export { bodyInputsOf, settingsInEffect } from "./inspect/settings-in-effect";
export { describeStretch, type Goal, goalsOf, mainSignals, unitOf } from "./lab/chart-data";
export { csvRow } from "./lab/csv";
export { type Outcome, runTrial, type Values } from "./lab/trial";
export { type Knob, knobsOf, type Tuning, tune } from "./lab/tuner";
export { tableOf, verdictOf } from "./lab/tuning-table";
export { MAX_VARIATIONS, type Variation, type Varied, variationsOf } from "./lab/variations";
export { withParams } from "./lab/write-params";
export { describeProblem, InputError, type Problem } from "./scene/error";
export * from "./scene/index";
export { suggest } from "./scene/nearest";
export { benchScene, parseScene } from "./scene/parse";
export { sceneJsonSchema } from "./scene/schema";
export { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "./script/compiler-options";
export { IncludeMap, isTextName, withoutNotes } from "./script/e2-files";
export { decodeText, encodeLike, hasByteOrderMark } from "./script/encoding";
export {
  type FileReader,
  isE2Name,
  isModelName,
  isModuleName,
  isRecordingName,
  isSceneName,
  isScriptName,
  joinPath,
  type Language,
  type ListingReader,
  languageOf,
  MAX_SCRIPT_BYTES,
  normaliseText,
  readerFor,
} from "./script/files";
export { importCandidates } from "./script/module-program";
export { bytesAllowed, isProjectFile, isProjectPath, MAX_MODEL_BYTES, MAX_SCENE_BYTES } from "./script/project-files";
export { compileScript } from "./sim/compile-check";
export { Pacer } from "./sim/pacer";
export { type Input, MAX_RECORDING_BYTES, parseRecording } from "./sim/recording";
