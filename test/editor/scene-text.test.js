import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { removed, renamed } from "../../editor/build/refactor/scene-references";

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
  expect(renamed(TEXT, "cart", "sled").text).toBe(TEXT.replace(/(?<!\/\/ "|"material": "|"source": ")cart/g, "sled"));
});

test("removing takes along whatever depended on it", () => {
  const { text, others } = removed(TEXT, "cart");
  expect(others).toEqual([
    "the axis pin",
    "the thruster jet",
    "the wire to jet.A",
    "the push at 1 s",
    "the setting of cart.mass at 2 s",
    "an expectation on cart.pos.z",
  ]);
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

test("removing a body leaves the other actions of a timeline entry, and `vary` keeps to the entries that it meant", () => {
  const scene = {
    bodies: { cart: {}, pole: {} },
    vary: { "timeline.0.at": [1], "timeline.1.at": [2], "bodies.cart.mass": [3] },
    timeline: [
      { at: 1, set: { "cart.mass": 5 } },
      { at: 2, push: "cart", impulse: [1, 0, 0], set: { "pole.mass": 6 } },
    ],
  };
  expect(parse(removed(JSON.stringify(scene), "cart").text)).toEqual({
    bodies: { pole: {} },
    vary: { "timeline.0.at": [2] },
    timeline: [{ at: 2, set: { "pole.mass": 6 } }],
  });
});
