/** The checks that `Simulation` and the standalone runtime share for their arguments. */
import { z } from "zod";
import { JsonDocument } from "../../text/json-document";
import { validate } from "../../text/validate";
import { quota } from "../entry/schema";
import type { Quota } from "../quota";

export const budgetSchema = z.int().min(1).max(1e12);

/** Throws `SceneError`. */
export const checkQuota = (changes: Partial<Quota>): Partial<Quota> =>
  validate(new JsonDocument("quota", { ...changes }, 0), quota);

export function checkTickCount(ticks: number): void {
  if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError("step takes a whole number of ticks, 0 or more.");
}
