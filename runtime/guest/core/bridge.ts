import type { HostStubs } from "../../protocol/index";

// The parameters of the function that the build wraps the API in. No script can name them.
declare const hostFunction: HostStubs;
declare const sharedBuffer: ArrayBuffer;

/** The host calls. Always write a call as `host.NAME(…)`: the build rewrites that form to pass the call's id. */
export const host = hostFunction;

/** Never pass this to a method, because a script could have replaced the method. */
export const shared = new Float64Array(sharedBuffer);

export const { parse, stringify } = JSON;
