import { expect, test } from "vitest";
import { internalsOf } from "../../runtime/simulation/internals";
import { SPACE, simulate } from "../support/simulation";

test("chips with the same script share their base image, whatever the number of digits in their carriers' ids", async () => {
  const source = `const table = Array.from({ length: 500 }, (_, i) => ({ i })); onTick(() => body().applyForce(vec(table.length)));`;
  const bodies = Object.fromEntries(
    Array.from({ length: 1000 }, (_, i) => [`b${i}`, { sphere: 1, pos: [5 * i, 0, 0] }]),
  );
  const chips = Object.fromEntries([0, 1, 10, 100, 999].map((i) => [`c${i}`, { on: `b${i}`, source }]));
  const sim = await simulate({ world: SPACE, bodies, chips });
  const images = internalsOf(sim)
    .live.runtime.save()
    .chips.map(({ image }) => image);
  // The chips differ in their random seeds, their carriers and their body windows, which is less than ten 64-byte blocks.
  for (const { base, patchBytes } of images) {
    expect(base).toBe(images[0].base);
    expect(patchBytes).toBeLessThan(1024);
  }
});
