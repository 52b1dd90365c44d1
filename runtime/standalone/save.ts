/** The part of a save that only the standalone runtime has, and how the options of `resume` change it. */
import type { z } from "zod";
import type { ChipRuntime } from "../chip/chip-runtime";
import { DEFAULT_QUOTA, type Quota, withQuotas } from "../chip/quota";
import { savedBodyIds } from "../game-physics/body-ids";
import type { ExactChips } from "../saves/exact-chips";
import { commonSchema } from "../saves/schema";
import { type ChipRuntimeOptions, type RuntimeSettings, settingsSchema } from "./options";

const { tickRate, quota, disable, seed } = settingsSchema.shape;

export const standaloneSchema = commonSchema.extend({
  tickRate,
  quota,
  disable,
  seed,
  bodyIds: savedBodyIds.optional(),
});

export type StandaloneLayer = z.output<typeof standaloneSchema>;
export type WrittenStandaloneLayer = z.input<typeof standaloneSchema>;

export interface StandaloneExactLayer {
  readonly runtime: ExactChips;
  readonly warnings: readonly string[];
}

/** The options of `create`, with the save's value for each one that is not given. */
export function withSavedSettings(options: Partial<ChipRuntimeOptions>, saved: StandaloneLayer): ChipRuntimeOptions {
  const { tickRate = saved.tickRate, budget = saved.budget, seed = saved.seed, disable = saved.disable } = options;
  return { ...options, tickRate, budget, seed, disable, quota: { ...saved.quota, ...options.quota } };
}

/**
 * Applies the runtime's `quota` and `disable` to the saved chips. A quota that differs from the save's default is the
 * chip's own, and stays if it is within `ceiling`.
 */
export function applyDefaults(
  runtime: ChipRuntime,
  settings: RuntimeSettings,
  saved: StandaloneLayer,
  ceiling: Partial<Quota> = {},
): void {
  const [before, now] = [saved, settings].map(({ quota }) => withQuotas(DEFAULT_QUOTA, quota));
  const keys = Object.keys(now) as (keyof Quota)[];
  for (const chip of runtime.chips.values()) {
    const { quota, disabled } = chip.settings;
    const isReplaced = (key: keyof Quota): boolean =>
      quota[key] === before[key] || quota[key] > (ceiling[key] ?? Infinity);
    const defaults = keys.filter(isReplaced).map((key) => [key, now[key]]);
    chip.settings = {
      ...chip.settings,
      quota: withQuotas(quota, Object.fromEntries(defaults)),
      disabled: new Set([...disabled, ...settings.disable]),
    };
  }
}
