/** The names and units of step response metrics and stability margins, as users read them. */
import type { Margin, Measure } from "../scene/schema/expect";
import { formatNumber } from "../text/numbers";

const LABELS: Record<Measure | Margin, [name: string, unit: string]> = {
  settlingTime: ["settling time", " s"],
  overshoot: ["overshoot", "%"],
  riseTime: ["rise time", " s"],
  steadyError: ["steady-state error", ""],
  effort: ["effort", ""],
  meanError: ["mean error", ""],
  phaseMargin: ["phase margin", "°"],
  gainMargin: ["gain margin", " dB"],
  delayMargin: ["delay margin", " s"],
};

export const metricLabel = (measure: Measure | Margin): string => LABELS[measure][0];

/** Formats a metric with its unit, such as `12.5%`. */
export const formatMetric = (measure: Measure | Margin, value: number | null | undefined): string =>
  typeof value === "number" ? `${formatNumber(value)}${LABELS[measure][1]}` : "none";
