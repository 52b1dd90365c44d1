import { HostCallError } from "../sandbox/fault";

/** The groups of host calls that a scene can switch off. */
export const API_FAMILIES = ["push", "edit", "ranger", "find", "marker", "log", "event", "host", "share"] as const;
export type ApiFamily = (typeof API_FAMILIES)[number];

export const disabledError = (family: ApiFamily): HostCallError =>
  new HostCallError(`The "${family}" functions are switched off for this chip`);
