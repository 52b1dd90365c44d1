/** The maximum number of files in one script, counting its imports or includes. */
export const MAX_FILES = 256;

/** The default `load` quota: the fuel for compiling a script and running its top-level code. */
export const DEFAULT_LOAD_FUEL = 10_000_000;

/** The default `size` quota: the maximum number of characters in all of a script's files. */
export const DEFAULT_MAX_SIZE = 2 << 20;
