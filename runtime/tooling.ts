/** What the command line and the editor need beyond the library. The package does not export it, so it may change. */

export { ticksIn } from "../engine/units";
export { type Goal, goalsOf, mainSignals, unitOf } from "./lab/chart-data";
export { nameOf, showFigure } from "./lab/step-response";
export { type Outcome, runTrial, type Values } from "./lab/trial";
export { knobsOf, type Tuning, tune } from "./lab/tuner";
export { MAX_VARIATIONS, type Variation, type Varied, variationsOf } from "./lab/variations";
export { withParams } from "./lab/write-params";
export { describeProblem, InputError, type Problem } from "./scene/error";
export type { Metric } from "./scene/expect-schema";
export { isModelName, MAX_MODEL_BYTES } from "./scene/obj";
export { benchScene, MAX_SCENE_BYTES, parseScene } from "./scene/parse";
export { sceneJsonSchema } from "./scene/schema";
export { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "./script/compiler-options";
export { type FileReader, isSceneName, joinPath, MAX_SCRIPT_BYTES, normaliseText } from "./script/files";
export { isScriptName, type Language, languageOf } from "./script/program";
export { compileScript } from "./sim/compile-check";
export { Pacer } from "./sim/pacer";
export { MAX_RECORDING_BYTES } from "./sim/recording";
