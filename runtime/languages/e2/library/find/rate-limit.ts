import { softError } from "../core/errors";

/**
 * As in Wiremod, searches are limited by a token bucket. These are its capacity, and the seconds to refill one token.
 */
const MAX_FINDS = 10;
const FIND_INTERVAL = 0.05;

const findBucket = { tokens: MAX_FINDS, updatedAt: 0 };

/**
 * The number of searches that the chip may make now.
 * @e2 findCount(): number
 */
export function findsLeft(): number {
  findBucket.tokens = Math.min(MAX_FINDS, findBucket.tokens + (curtime() - findBucket.updatedAt) / FIND_INTERVAL);
  findBucket.updatedAt = curtime();
  return Math.floor(findBucket.tokens);
}

/**
 * 1 if the chip may search now.
 * @e2 findCanQuery(): number
 */
export function findIsReady(): number {
  return Math.min(findsLeft(), 1);
}

/**
 * The maximum of `findCount()`, which is 10.
 * @e2 findMax(): number
 */
export function findCapacity(): number {
  return MAX_FINDS;
}

/**
 * The time in which `findCount()` recovers by one, which is 0.05 seconds.
 * @e2 findUpdateRate(): number
 */
export function findRefillInterval(): number {
  return FIND_INTERVAL;
}

export function takeFindToken(): boolean {
  if (!findIsReady()) return softError("You cannot send a new find request yet!", false);
  findBucket.tokens--;
  return true;
}
