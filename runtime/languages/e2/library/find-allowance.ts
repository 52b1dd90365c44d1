import { complain } from "./errors";

/** As in the game, a chip saves up so many searches, and earns one more in so many seconds. */
const MOST_FINDS = 10;
const FIND_INTERVAL = 0.05;

const findAllowance = { saved: MOST_FINDS, savedAt: 0 };

/**
 * How many searches the chip may make now.
 * @e2 findCount(): number
 */
export function findsLeft(): number {
  findAllowance.saved = Math.min(MOST_FINDS, findAllowance.saved + (curtime() - findAllowance.savedAt) / FIND_INTERVAL);
  findAllowance.savedAt = curtime();
  return Math.floor(findAllowance.saved);
}

/**
 * 1 if the chip may search now.
 * @e2 findCanQuery(): number
 */
export function findIsReady(): number {
  return Math.min(findsLeft(), 1);
}

/**
 * The most searches that a chip can save up: 10.
 * @e2 findMax(): number
 */
export function findsAtMost(): number {
  return MOST_FINDS;
}

/**
 * The seconds in which a chip earns another search: 0.05.
 * @e2 findUpdateRate(): number
 */
export function findsInterval(): number {
  return FIND_INTERVAL;
}

export function spendFind(): boolean {
  if (!findIsReady()) return complain("You cannot send a new find request yet!", false);
  findAllowance.saved--;
  return true;
}
