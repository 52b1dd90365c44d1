/** Control design: linear models, regulators and stability margins. */
export { withRegulator } from "./chip-in-scene";
export { type LinearizeOptions, type LinearModel, linearize } from "./linearize";
export { type LqrDesign, type LqrOptions, lqr } from "./lqr";
export { formatNumber, formatPole, type Pole } from "./poles";
export { type RegulatorChip, regulatorChip } from "./regulator-chip";
