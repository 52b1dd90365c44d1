/**
 * Addresses within the pinned QuickJS binary, and the plan of the sandbox's memory:
 *
 *     constants | statics | heap … break | zeros … | stack ↓
 *               └──── a chip's image ────┘
 */

/** The first writable static. It is also where the allocator keeps the break, the heap's current end. */
export const IMAGE_START = 86_864;
export const HEAP_START = 90_208;

/** The largest memory quota that a chip can be given. */
export const MAX_IMAGE_BYTES = 64 << 20;

/** A function that calls nothing may use this much below the stack pointer without moving it. */
export const RED_ZONE = 256;
export const STACK_TOP = MAX_IMAGE_BYTES + (2 << 20);
export const STACK_FLOOR = STACK_TOP - (1 << 20);

/** Fields of QuickJS's `JSRuntime`, in bytes. */
export const RUNTIME = { liveBytes: 20, gcThreshold: 108, currentFrame: 148, rejectionTracker: 160, stripFlags: 228 };
export const STRIP_SOURCE_AND_LINES = 3;

/** A value is 8 bytes: a payload and one of these tags, or else a double with its high word shifted. */
export const TAG = { first: -9, string: -7, rope: -6, int: 0, bool: 1, exception: 6, float: 8 };
export const FLOAT_SHIFT = 0x7ff80000 - TAG.first + 1;

export const EVAL = { script: 0, module: 1, compileOnly: 32 };
