/** What the editor keeps of the past: 256 MB in all. */

export const HISTORY_SECONDS = 120;

/** How far "Rewind and compare" goes back from the present, in seconds. */
export const REWIND_SECONDS = 10;

/** For snapshots. Past it they are thinned, which makes a jump slower and the past no shorter. */
export const SNAPSHOT_BYTES = 176 << 20;

/** For the signals of this run, and as much again for those of the ghost. */
export const TAPE_BYTES = 40 << 20;
