/** The console, as on a server that forbids it. No function raises an error, even under `@strict`. */
import { warnOnce } from "../core/errors";

/**
 * Runs no command, returns 0, and logs one warning.
 * @e2 concmd(string): number
 * @forbidden
 */
export function runConsoleCommand(): number {
  warnOnce("concmd does nothing: there is no console.");
  return 0;
}

function warnOfConsoleVariables(): void {
  warnOnce("The console is forbidden in Tickchip: each console variable reads as 0 or as an empty string.");
}

/**
 * Returns an empty string, and logs one warning.
 * @e2 convar(string): string
 * @forbidden
 */
export function consoleText(): string {
  warnOfConsoleVariables();
  return "";
}

/**
 * Returns 0, and logs one warning.
 * @e2 convarnum(string): number
 * @e2 maxOfType(string): number
 * @e2 playerDamage(): number
 * @forbidden
 */
export function consoleNumber(): number {
  warnOfConsoleVariables();
  return 0;
}
