import fc from "fast-check";
import { expect, test } from "vitest";
import { IMAGE_START } from "../../runtime/sandbox/layout";
import { swapNearPointers } from "../../runtime/sandbox/pointer-filter";

const filtered = (words) => [...new Int32Array(swapNearPointers(new Uint8Array(Int32Array.from(words).buffer)).buffer)];

test("the filter is its own inverse, also for words that look like its output", () => {
  const near = (centre) => fc.integer({ min: centre - 600, max: centre + 600 });
  const word = fc.oneof(fc.integer(), near(IMAGE_START), near(filtered([IMAGE_START])[0]));
  const law = fc.property(fc.array(word, { maxLength: 100, size: "max" }), (words) => {
    expect(filtered(filtered(words))).toEqual(words);
  });
  fc.assert(law, { seed: 1 });
});

test("pointers at the same distance from themselves become equal, and other words stay", () => {
  const [first, second, ...others] = filtered([IMAGE_START + 48, IMAGE_START + 4 + 48, 0, -1, 2 * IMAGE_START]);
  expect(first).toBe(second);
  expect(others).toEqual([0, -1, 2 * IMAGE_START]);
});
