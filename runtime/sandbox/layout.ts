/**
 * Addresses within the pinned QuickJS binary, and the plan of the sandbox's memory:
 *
 *     constants | statics | heap … break | zeros … | stack ↓ | template | the base's patches | patches | sources | marks
 *               └──── a chip's image ────┘
 */

const MB = 1 << 20;

/** Images are compared and copied in blocks. A patch is a block and its address. */
export const BLOCK = 64;
export const PATCH = BLOCK + 4;

/** The first writable static, where the allocator keeps the break: the heap's current end. */
export const BREAK = 86_864;
export const IMAGE_START = BREAK - (BREAK % BLOCK);
export const HEAP_START = 90_208;

/** The allocator's chunks: where one has its size, that word's bit for "in use", and the bytes that a free one needs. */
export const CHUNK = { size: 4, inUse: 2, freeHeader: 32 };

/** No chip's image can be larger, whatever its quota. */
export const MAX_IMAGE_BYTES = 64 * MB;

/** A function that calls nothing may use this much below the stack pointer without moving it. */
export const RED_ZONE = 256;
export const STACK_FLOOR = MAX_IMAGE_BYTES + MB;
export const STACK_TOP = STACK_FLOOR + MB;

/** An image is stored as patches up to here, and whole beyond. */
const PATCHED_BYTES = MB;
export const PATCHED_END = IMAGE_START + PATCHED_BYTES;

/** How far above a block its copy in the template is. */
export const TO_TEMPLATE = STACK_TOP - IMAGE_START;

export const BASE_PATCHES = STACK_TOP + PATCHED_BYTES;
export const PATCHES = BASE_PATCHES + 2 * MB;

/** A word for each block: where its bytes in the base are, counted from its copy in the template. */
export const SOURCES = PATCHES + 2 * MB;

/** A byte for each block, which every store sets. A block with no mark is as it is in the base. */
export const MARKS = SOURCES + MB;
export const MARK = 0xff;

export const MEMORY_BYTES = MARKS + 2 * MB;

/** Fields of QuickJS's `JSRuntime`, in bytes. */
export const RUNTIME = { liveBytes: 20, gcThreshold: 108, currentFrame: 148, rejectionTracker: 160, stripFlags: 228 };
export const STRIP = { nothing: 0, source: 1, sourceAndLines: 3 };

/** A value is 8 bytes: a payload and one of these tags, or else a double with its high word shifted. */
export const TAG = { first: -9, string: -7, rope: -6, object: -1, int: 0, bool: 1, unset: 4, exception: 6, float: 8 };
export const FLOAT_SHIFT = 0x7ff80000 - TAG.first + 1;

export const EVAL = { script: 0, module: 1 };

/** The methods of the script API's vector that the interpreter does itself, for vectors that hold only numbers. */
export const VECTOR_METHODS = ["add", "sub", "mul", "div", "cross", "dot", "length"] as const;
