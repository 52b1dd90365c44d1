/**
 * Addresses within the pinned QuickJS binary, and the layout of the sandbox's memory:
 *
 *     constants | statics | heap … break | zeros … | stack ↓ | baseline | deltas | patches | fuel | marks
 *               └──── a chip's image ────┘
 *               └────────── QuickJS can write here ──────────┘
 */

const KB = 1 << 10;
const MB = 1 << 20;

/** Images are compared and copied in blocks. A patch is a block and its address. */
export const BLOCK = 64;
export const PATCH = BLOCK + 4;

/** A base image mostly changes single words of the template. A delta is an address, and this many bytes to XOR there. */
export const DELTA_BYTES = 16;
export const DELTA = DELTA_BYTES + 4;

/** The first writable static, where the allocator keeps the break: the heap's current end. */
export const BREAK = 86_864;
export const IMAGE_START = BREAK - (BREAK % BLOCK);
export const HEAP_START = 90_208;

/**
 * The allocator's chunk header: the offset of the size word, its "in use" bit, and the header length of a free chunk.
 */
export const CHUNK = { size: 4, inUse: 2, freeHeader: 32 };

/** No chip's image can be larger, whatever its quota. */
export const MAX_IMAGE_BYTES = 64 * MB;

/** A leaf function may use this many bytes below the stack pointer without moving the pointer. */
export const RED_ZONE = 256;
export const STACK_FLOOR = IMAGE_START + MAX_IMAGE_BYTES + MB;
export const STACK_TOP = STACK_FLOOR + MB;

/** QuickJS traps if it writes at or above this address, or below `IMAGE_START`. See `MARKS`. */
export const FENCE = STACK_TOP + 4 * KB;

/** An image is stored as patches up to this size, and as a plain copy beyond it. */
const PATCHED_BYTES = 2 * MB;
export const PATCHED_END = IMAGE_START + PATCHED_BYTES;

/**
 * The offset from a block to its copy in the baseline, which is the template with the current base image applied. The gap
 * is for a store that begins just below the fence, and keeps a block and its copy in different cache sets.
 */
export const TO_BASELINE = FENCE + 2 * KB - IMAGE_START;

export const DELTAS = PATCHED_END + TO_BASELINE;
export const PATCHES = DELTAS + 3 * MB;

/** The word that holds the fuel that is left. The host reads memory much faster than a global. */
export const FUEL = PATCHES + 3 * MB;

export const MEMORY_BYTES = 76 * MB;

/**
 * One dirty mark for each block from `IMAGE_START` to `FENCE`, which a store sets before it writes. The marks end where
 * the memory ends, so the mark of any other address is out of bounds. An unmarked block equals its copy in the baseline.
 */
export const MARKS = MEMORY_BYTES - (FENCE - IMAGE_START) / BLOCK;
export const MARK = 0xff;

/** The reference count of the template's objects and strings, which no chip can bring to zero. */
export const IMMORTAL = 0x1dea_d1e5;

/** Field offsets in QuickJS's `JSRuntime`, in bytes. */
export const RUNTIME = { liveBytes: 20, gcThreshold: 108, currentFrame: 148, rejectionTracker: 160, stripFlags: 228 };
export const STRIP = { nothing: 0, source: 1, sourceAndLines: 3 };

/**
 * A QuickJS value is NaN-boxed in 8 bytes: a payload and one of these tags, or a double with an offset in its high
 * word.
 */
export const TAG = { first: -9, string: -7, rope: -6, object: -1, int: 0, bool: 1, unset: 4, exception: 6, float: 8 };
export const FLOAT_SHIFT = 0x7ff80000 - TAG.first + 1;

export const EVAL = { script: 0, module: 1 };

/** The methods of the script API's vector that have a fast path in the interpreter, if all components are numbers. */
export const VECTOR_METHODS = ["add", "sub", "mul", "div", "cross", "dot", "length"] as const;

/** The script API's functions that create a vector, and that have a fast path. */
export const VECTOR_FUNCTIONS = ["vec", "vecAt", "readVec"] as const;

/** The methods of the script API's body that read a vector, and that have a fast path. */
export const BODY_METHODS = ["pos", "vel", "angVelVector", "inertia", "massCenter", "forward", "up"] as const;
