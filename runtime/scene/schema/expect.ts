import { z } from "zod";
import { seconds } from "../../../engine/math/value-schemas";

export const timeKeys = {
  at: seconds.optional().describe("Seconds from the start."),
  tick: z.int().min(0).optional().describe("Steps from the start, in place of `at`."),
};

const limit = z.number().min(0).optional();

const response = {
  from: seconds.optional().describe("The start of a span of time, in seconds. For a step response, when the step is."),
  to: seconds.optional().describe("Its end, in seconds."),
  target: z
    .number()
    .optional()
    .describe("The set-point of a step response. The step is from the signal's value at `from`../index"),
  within: limit.describe(
    "How far from `near` it may be; without it, 0. Or how near `target` counts as settled; without it, 2% of the step.",
  ),
};

export const expectSchema = z.strictObject({
  signal: z.string().describe("The signal to check."),
  ...timeKeys,
  ...response,
  near: z.number().optional().describe("The wanted value."),
  min: z.number().optional().describe("The least that it may be."),
  max: z.number().optional().describe("The most that it may be."),
  settlingTime: limit.describe("The most seconds from `from` until it is within `within` of `target` for good."),
  overshoot: limit.describe("The most by which it may pass `target`, in percent of the step."),
  riseTime: limit.describe("The most seconds from 10% of the step to 90%."),
  steadyError: limit.describe("The most that its mean distance from `target` may be, over the last tenth of the span."),
  effort: limit.describe("The most that its root mean square may be. Use it on a controller's output."),
});

export const METRICS = ["settlingTime", "overshoot", "riseTime", "steadyError", "effort"] as const;
const MEASURES = [...METRICS, "meanError"] as const;

export const costSchema = z.strictObject({
  signal: z.string().describe("The signal to measure."),
  measure: z
    .enum(MEASURES)
    .default("meanError")
    .describe(
      "`meanError`, the mean distance from `target`; or `settlingTime`, `overshoot`, `riseTime`, `steadyError` or `effort`.",
    ),
  ...response,
  within: limit.describe("How near `target` counts as settled; without it, 2% of the step."),
  weight: z.number().min(0).max(1e12).default(1).describe("What the measure is multiplied by."),
});

export type ExpectEntry = z.output<typeof expectSchema>;
export type CostEntry = z.output<typeof costSchema>;
export type Metric = (typeof METRICS)[number];
export type Measure = (typeof MEASURES)[number];
