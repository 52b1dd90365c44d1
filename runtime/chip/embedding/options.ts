/** The checks that `Simulation` and the standalone runtime share for their arguments. */
import { z } from "zod";
import { validateOptions } from "../../text/validate";
import { quota } from "../entry/schema";
import type { Quota } from "../quota";

export const budgetSchema = z.int().min(1).max(1e12);

/** Throws `SceneError`. */
export const checkQuota = (changes: Partial<Quota>): Partial<Quota> => validateOptions("quota", changes, quota);

export function checkTickCount(ticks: number): void {
  if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError("step takes a whole number of ticks, 0 or more.");
}
