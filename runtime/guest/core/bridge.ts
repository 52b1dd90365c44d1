import type { Call } from "../../protocol/index";

// The parameters of the function that the build wraps the API in. No script can name them.
declare const hostFunction: (call: Call, ...args: unknown[]) => unknown;
declare const sharedBuffer: ArrayBuffer;

export const host = hostFunction;

/** Never pass this to a method: a script could have replaced the method. */
export const shared = new Float64Array(sharedBuffer);

export const { parse, stringify } = JSON;
