import fc from "fast-check";
import { expect, test } from "vitest";
import { toBaseImage } from "../../runtime/sandbox/base-image";
import { BLOCK, DELTA, DELTA_BYTES, IMAGE_START, TO_BASELINE } from "../../runtime/sandbox/layout";

const LENGTH = 64 * BLOCK;
const FREE_START = IMAGE_START + LENGTH / 4;
const END = IMAGE_START + LENGTH;

const words = new Int32Array((END + TO_BASELINE) / 4);
const live = words.subarray(IMAGE_START / 4, END / 4);
const template = words.subarray((IMAGE_START + TO_BASELINE) / 4);
template.set(Array.from({ length: (FREE_START - IMAGE_START) / 4 }, (_, i) => Math.imul(i + 1, 0x9e3779b1)));

/** The base image of the template with a bit flipped in the word at each address. */
function baseImageWith(addresses) {
  live.set(template);
  for (const address of new Set(addresses)) words[address / 4] ^= 1 << (address % 31);
  const blocks = new Set(addresses.map((address) => address - (address % BLOCK)).sort((a, b) => a - b));
  return toBaseImage(words, [...blocks], FREE_START);
}

const toWords = (bytes) => new Int32Array(bytes.slice().buffer);

test("the template with the dense part copied and the deltas applied is the memory", () => {
  const address = fc.integer({ min: IMAGE_START / 4, max: END / 4 - 1 }).map((word) => 4 * word);
  const law = fc.property(fc.array(address, { maxLength: 300, size: "max" }), (addresses) => {
    const base = baseImageWith(addresses);
    const [rebuilt, deltas] = [template.slice(), toWords(base.deltas)];
    rebuilt.set(toWords(base.dense), (FREE_START - IMAGE_START) / 4);
    for (let at = 0; at < deltas.length; at += DELTA / 4)
      for (let word = 0; word < DELTA_BYTES / 4; word++)
        rebuilt[(deltas[at] - IMAGE_START) / 4 + word] ^= deltas[at + 1 + word];
    expect(rebuilt.join()).toBe(live.join());
  });
  fc.assert(law, { seed: 1 });
});

test("a run of changes at the start of the free memory is dense, and each other change is one delta", () => {
  const run = Array.from({ length: 8 }, (_, i) => FREE_START + DELTA_BYTES * i);
  const { dense, deltas } = baseImageWith([IMAGE_START + 4, ...run, END - 4]);
  expect(dense.length).toBe(run.length * DELTA_BYTES);
  expect([...toWords(deltas).filter((_, i) => i % (DELTA / 4) === 0)]).toEqual([IMAGE_START, END - DELTA_BYTES]);
});
