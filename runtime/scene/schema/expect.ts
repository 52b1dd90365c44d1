import { z } from "zod";
import { seconds } from "../../../engine/math/value-schemas";

export const timeKeys = {
  at: seconds.optional().describe("The time since the start.").meta({ unit: "seconds" }),
  tick: z.int().min(0).optional().describe("The number of ticks since the start, in place of `at`."),
};

const limit = z.number().min(0).optional();

const response = {
  from: seconds
    .optional()
    .describe("The start of a time window. For a step response, this is the time of the step.")
    .meta({ unit: "seconds" }),
  to: seconds.optional().describe("The end of the time window.").meta({ unit: "seconds" }),
  target: z
    .number()
    .optional()
    .describe("The set-point of a step response. The step starts from the signal's value at `from`."),
  within: limit.describe(
    "With `near`, the tolerance, which defaults to 0. With `target`, the settling band, which defaults to 2% of the step.",
  ),
};

export const expectSchema = z.strictObject({
  signal: z.string().describe("The signal to check.").meta({ refers: "signal" }),
  ...timeKeys,
  ...response,
  near: z.number().optional().describe("The expected value."),
  min: z.number().optional().describe("The signal's lower bound."),
  max: z.number().optional().describe("The signal's upper bound."),
  settlingTime: limit
    .describe("The maximum time from `from` until the signal stays within `within` of `target`.")
    .meta({ unit: "seconds" }),
  overshoot: limit.describe("The maximum overshoot past `target`.").meta({ unit: "percent of the step" }),
  riseTime: limit.describe("The maximum time from 10% of the step to 90%.").meta({ unit: "seconds" }),
  steadyError: limit.describe("The maximum mean distance from `target` over the last tenth of the time window."),
  effort: limit.describe("The maximum root mean square of the signal. Use it on a controller's output."),
  phaseMargin: limit
    .describe("The minimum phase margin of the loop through `signal`, which is a wired input or a push.")
    .meta({ unit: "degrees" }),
  gainMargin: limit
    .describe("The minimum gain margin of that loop, both for a higher gain and for a lower one.")
    .meta({ unit: "dB" }),
  delayMargin: limit.describe("The minimum delay margin of that loop.").meta({ unit: "seconds" }),
});

export const MARGINS = ["phaseMargin", "gainMargin", "delayMargin"] as const;

export const METRICS = ["settlingTime", "overshoot", "riseTime", "steadyError", "effort"] as const;
const MEASURES = [...METRICS, "meanError"] as const;

export const costSchema = z.strictObject({
  signal: z.string().describe("The signal to measure.").meta({ refers: "signal" }),
  measure: z
    .enum(MEASURES)
    .default("meanError")
    .describe(
      "The quantity to minimise: `meanError` (the mean distance from `target`), `settlingTime`, `overshoot`, `riseTime`, `steadyError` or `effort`.",
    ),
  ...response,
  within: limit.describe("The settling band around `target`. The default is 2% of the step."),
  weight: z.number().min(0).max(1e12).default(1).describe("The factor by which the measure is multiplied."),
});

export type ExpectEntry = z.output<typeof expectSchema>;
export type CostEntry = z.output<typeof costSchema>;
export type Metric = (typeof METRICS)[number];
export type Margin = (typeof MARGINS)[number];
export type Measure = (typeof MEASURES)[number];
