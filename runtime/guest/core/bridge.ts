import type { HostStubs } from "../../protocol/index";

// The parameters of the function that the build wraps the API in. No script can name them.
declare const hostFunction: HostStubs;
declare const sharedBuffer: ArrayBuffer;

/** The host calls. The build replaces each `host.NAME(…)` with a call of one function by id, so always write it so. */
export const host = hostFunction;

/** Never pass this to a method, because a script could have replaced the method. */
export const shared = new Float64Array(sharedBuffer);

export const { parse, stringify } = JSON;
