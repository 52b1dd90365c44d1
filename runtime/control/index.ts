/** Control design: linear models, regulators and stability margins. */
export { describeMargins, type GainCrossing, type LoopResponse, type PhaseCrossing } from "../measure/loop/response";
export { formatNumber } from "../text/numbers";
export { type BodeOptions, bode, bodeInSlices, loopSignals } from "./bode";
export { withRegulator } from "./chip-in-scene";
export { type LinearizeOptions, type LinearModel, linearize, linearizeWithProgress } from "./linearize";
export { type LqrDesign, type LqrOptions, lqr, lqrWithProgress } from "./lqr";
export { formatPole, type Pole, zeroIfTiny } from "./poles";
export { isRegulatorScript, type RegulatorChip, regulatorChip } from "./regulator-chip";
