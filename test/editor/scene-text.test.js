import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { removed, renamed } from "../../editor/build/scene-text";

const TEXT = `{
  "version": 1, // "cart" carries it all
  "bodies": { "cart": { "box": [9, 9, 9], "material": "cart" }, "pole": { "sphere": 1 } },
  "joints": { "pin": { "type": "axis", "a": "cart", "b": "pole" } },
  "parts": { "jet": { "type": "thruster", "on": "cart" } },
  "chips": { "pilot": { "source": "cart", "on": "pole" } },
  "wires": { "jet.A": "pilot.Out" },
  "timeline": [{ "at": 1, "push": "cart" }, { "at": 2, "set": { "cart.mass": 5, "pole.mass": 6 } }],
  "expect": [{ "signal": "cart.pos.z" }, { "signal": "pole.pos.z" }]
}`;

test("renaming changes every mention, and no other text", () => {
  expect(renamed(TEXT, "cart", "sled")).toBe(TEXT.replace(/(?<!\/\/ "|"material": "|"source": ")cart/g, "sled"));
});

test("removing takes along whatever depended on it", () => {
  const text = removed(TEXT, "cart");
  expect(text).toContain("carries it all");
  expect(parse(text)).toEqual({
    version: 1,
    bodies: { pole: { sphere: 1 } },
    joints: {},
    parts: {},
    chips: { pilot: { source: "cart", on: "pole" } },
    wires: {},
    timeline: [{ at: 2, set: { "pole.mass": 6 } }],
    expect: [{ signal: "pole.pos.z" }],
  });
});
