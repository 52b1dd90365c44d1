/**
 * Makes the template's objects and strings immortal, as CPython does for the objects that its processes share. A chip's
 * garbage collections then visit only its own objects, and do not write to the template's blocks.
 */
import { GC_HEADER, GC_TYPE, RUNTIME_TABLES } from "../runtime/debug/heap-layout";
import { BREAK, IMAGE_START, IMMORTAL } from "../runtime/sandbox/layout";
import type { Pointer, Vm } from "../runtime/sandbox/vm";

/**
 * Takes every object off the garbage collector's list, and returns the objects. The collector treats a reference from
 * an object that is not on its list as a root. Each node is left as a list of its own, so QuickJS can still unlink it.
 */
function unlinkObjects({ words }: Vm, runtime: Pointer): Pointer[] {
  const head = runtime + RUNTIME_TABLES.gcObjects;
  const next = (link: Pointer): Pointer => words[(link + GC_HEADER.next) / 4];
  const links: Pointer[] = [];
  for (let link = next(head); link !== head; link = next(link)) links.push(link);
  for (const link of [head, ...links]) words.fill(link, link / 4, link / 4 + 2);
  return links.map((link) => link - GC_HEADER.link);
}

/** The table's free entries are odd numbers. */
function atomStrings({ words }: Vm, runtime: Pointer): Pointer[] {
  const first = words[(runtime + RUNTIME_TABLES.atoms) / 4] / 4;
  const capacity = words[(runtime + RUNTIME_TABLES.atomCapacity) / 4];
  return [...words.subarray(first, first + capacity)].filter((entry) => entry % 2 === 0);
}

/** Shapes keep their true counts, because QuickJS changes a shape in place if it has only one reference. */
export function makeImmortal(vm: Vm, runtime: Pointer): void {
  const { bytes, words } = vm;
  if (words.subarray(IMAGE_START / 4, words[BREAK / 4] / 4).includes(IMMORTAL))
    throw new Error("The template has a word that equals IMMORTAL. Choose another value in runtime/sandbox/layout.ts.");
  const objects = unlinkObjects(vm, runtime).filter((at) => (bytes[at + GC_HEADER.type] & 15) !== GC_TYPE.shape);
  for (const counted of [...objects, ...atomStrings(vm, runtime)]) words[counted / 4] = IMMORTAL;
}
