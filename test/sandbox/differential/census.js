import { FIELDS } from "../../../build/quickjs/symbols";
import { GC_HEADER, RUNTIME_TABLES } from "../../../runtime/debug/heap-layout";
import { BREAK, CHUNK, HEAP_START, IMMORTAL, TAG } from "../../../runtime/sandbox/layout";

/** `JSGCObjectTypeEnum` */
const TYPES = ["object", "bytecode", "shape", "variable", "async call", "context", "module"];

/** Field offsets in `JSShape` that only this file reads, and the class id of an array. */
const SHAPE = { count: 32, properties: 48, propertyBytes: 8, kindShift: 30 };
const ARRAY = 2;

/** A corrupt list may have no end. */
const MAX_OBJECTS = 1e6;

/**
 * Counts a heap's contents, in a form that does not depend on addresses. Each key of `counts` names a kind of thing and its
 * reference count, so one reference too many or too few changes two entries.
 * `immortals` has the addresses of the template's objects and strings, which are not in the collector's list.
 */
export function censusOf(words, runtime, immortals) {
  const word = (address) => words[address / 4];
  const counts = new Map();
  const shapes = new Set();
  const add = (key, amount = 1) => counts.set(key, (counts.get(key) ?? 0) + amount);

  /** Strings, symbols and big integers are not in the collector's list, and are found through their owners. */
  function addValue(address) {
    const tag = word(address + 4);
    if (tag >= TAG.first && tag < TAG.object) add(`value with tag ${tag} and ${word(word(address))} references`);
  }

  function addProperties(object) {
    const [shape, values] = [word(object + FIELDS.object.shape), word(object + FIELDS.object.values)];
    shapes.add(shape);
    for (let i = 0; i < Math.min(word(shape + SHAPE.count), MAX_OBJECTS); i++) {
      const isData = word(shape + SHAPE.properties + i * SHAPE.propertyBytes) >>> SHAPE.kindShift === 0;
      if (isData) addValue(values + 8 * i);
    }
  }

  const list = runtime + RUNTIME_TABLES.gcObjects;
  for (let node = word(list + GC_HEADER.next), seen = 0; node !== list; node = word(node + GC_HEADER.next)) {
    if (++seen > MAX_OBJECTS || word(word(node + GC_HEADER.next)) !== node)
      throw new Error("The list of objects is corrupt.");
    const object = node - GC_HEADER.link;
    const header = word(object + GC_HEADER.type);
    const [type, classId] = [TYPES[header & 15], header >>> 16];
    add(`${type === "object" ? `object of class ${classId}` : type} with ${word(object)} references`);
    if (type !== "object") continue;
    addProperties(object);
    const items = classId === ARRAY ? Math.min(word(object + FIELDS.object.count), MAX_OBJECTS) : 0;
    for (let i = 0; i < items; i++) addValue(word(object + FIELDS.object.items) + 8 * i);
  }

  // The template's shapes are not in the list either.
  for (const shape of shapes) add(`shape in use with ${word(shape)} references`);
  for (const at of immortals)
    if (word(at) !== IMMORTAL) add(`references to the immortal at ${at}`, word(at) - IMMORTAL);

  // A free entry of the table of atoms is odd.
  for (let i = 0; i < word(runtime + RUNTIME_TABLES.atomCapacity); i++) {
    const atom = word(word(runtime + RUNTIME_TABLES.atoms) + 4 * i);
    if (atom % 2 === 0) add("references to atoms", word(atom));
  }

  let bytes = 0;
  for (let chunk = HEAP_START, size = 1; size > 0 && chunk < word(BREAK); chunk += size) {
    const head = word(chunk + CHUNK.size);
    size = head & ~7;
    if (!(head & CHUNK.inUse)) continue;
    add("allocations");
    bytes += size;
  }
  return { counts, bytes };
}

/** A line for each entry in which two censuses differ. */
export const differences = (actual, expected) =>
  [...new Set([...actual.keys(), ...expected.keys()])]
    .filter((key) => actual.get(key) !== expected.get(key))
    .map((key) => `${key}: ${actual.get(key) ?? 0}, and ${expected.get(key) ?? 0} expected`);
