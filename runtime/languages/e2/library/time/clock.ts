/**
 * The simulated time since the scene began, in seconds.
 * @e2 curtime(): number
 * @e2 realtime(): number
 * @e2 systime(): number
 */
export function secondsNow(): number {
  return curtime();
}

/**
 * The length of a tick, in seconds.
 * @e2 tickInterval(): number
 */
export function secondsInTick(): number {
  return tickInterval();
}
