/** HTTP, as on a server that forbids requests. No function raises an error, even under `@strict`. */
import { warnOnce } from "../core/errors";

function warnOfHttp(): void {
  warnOnce("HTTP is forbidden in Tickchip: no request is sent, and the http functions return default values.");
}

/**
 * Sends no request, and logs one warning.
 * @e2 httpRequest(string)
 * @e2 runOnHTTP(number)
 * @forbidden
 */
export function forbiddenHttpRequest(): void {
  warnOfHttp();
}

/**
 * Returns 0, and logs one warning.
 * @e2 httpCanRequest(): number
 * @e2 httpClk(): number
 * @e2 httpSuccess(): number
 * @forbidden
 */
export function forbiddenHttpNumber(): number {
  warnOfHttp();
  return 0;
}

/**
 * Returns an empty string, and logs one warning.
 * @e2 httpData(): string
 * @e2 httpRequestUrl(): string
 * @forbidden
 */
export function forbiddenHttpText(): string {
  warnOfHttp();
  return "";
}
