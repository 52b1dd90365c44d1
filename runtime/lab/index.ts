export { annotateTransient, annotationsOf, type PlotAnnotation } from "./annotations";
export { csvRow } from "./csv";
export { type Evaluation, evaluateParams, type ParamValues } from "./evaluation";
export { DEFAULT_PARAM_MARGIN } from "./param-margin";
export { mainSignals, unitOf } from "./plotted-signals";
export { type TunableParam, type TuningProgress, tunableParamsOf, tune } from "./tuner";
export { describeEvaluation, describeOutcome, percentOf, tuningTable } from "./tuning-table";
export { MAX_VARIATIONS, type Variation, type VariedSettings, variationsOf } from "./variations";
export { type ChipFiles, type ParamEdit, withParamInFiles, withParams } from "./write-params";
