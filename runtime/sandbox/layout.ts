/**
 * Addresses within the pinned QuickJS binary, and the layout of the sandbox's memory:
 *
 *     constants | statics | heap … break | zeros … | stack ↓ | template | base patches | patches | sources | marks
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

/**
 * The allocator's chunk header: the offset of the size word, its "in use" bit, and the header length of a free chunk.
 */
export const CHUNK = { size: 4, inUse: 2, freeHeader: 32 };

/** No chip's image can be larger, whatever its quota. */
export const MAX_IMAGE_BYTES = 64 * MB;

/** A leaf function may use this many bytes below the stack pointer without moving the pointer. */
export const RED_ZONE = 256;
export const STACK_FLOOR = MAX_IMAGE_BYTES + MB;
export const STACK_TOP = STACK_FLOOR + MB;

/** An image is stored as patches up to this size, and as a plain copy beyond it. */
const PATCHED_BYTES = MB;
export const PATCHED_END = IMAGE_START + PATCHED_BYTES;

/** The offset from a block to its copy in the template. */
export const TO_TEMPLATE = STACK_TOP - IMAGE_START;

export const BASE_PATCHES = STACK_TOP + PATCHED_BYTES;
export const PATCHES = BASE_PATCHES + 2 * MB;

/** One word per block: the address of its bytes in the base image, relative to its copy in the template. */
export const SOURCES = PATCHES + 2 * MB;

/** One dirty mark per block, which every store sets. An unmarked block equals its copy in the base image. */
export const MARKS = SOURCES + MB;
export const MARK = 0xff;

export const MEMORY_BYTES = MARKS + 2 * MB;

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
