import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { removeEntity, renameEntity } from "../../../editor/build/refactor/scene-edits";
import { annotatedSceneJsonSchema } from "../../../runtime/scene/index";

const context = { schema: annotatedSceneJsonSchema(), bodyInputs: ["pilot.Target"] };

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
  expect(renameEntity(context, TEXT, "cart", "sled").text).toBe(
    TEXT.replace(/(?<!\/\/ "|"material": "|"source": ")cart/g, "sled"),
  );
});

test("removing a body also removes everything that depends on it", () => {
  const { text, others } = removeEntity(context, TEXT, "cart");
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

test("removing a body keeps the other actions of a timeline entry, and renumbers the entries that `vary` names", () => {
  const scene = {
    bodies: { cart: {}, pole: {} },
    vary: { "timeline.0.at": [1], "timeline.1.at": [2], "bodies.cart.mass": [3] },
    timeline: [
      { at: 1, set: { "cart.mass": 5 } },
      { at: 2, push: "cart", impulse: [1, 0, 0], set: { "pole.mass": 6 } },
    ],
  };
  expect(parse(removeEntity(context, JSON.stringify(scene), "cart").text)).toEqual({
    bodies: { pole: {} },
    vary: { "timeline.0.at": [2] },
    timeline: [{ at: 2, set: { "pole.mass": 6 } }],
  });
});

const withNamesInValues = (body) => ({
  bodies: { [body]: {} },
  parts: { radar: { type: "targetFinder", match: body } },
  chips: { pilot: { inputs: { Target: body, Label: "cart" } } },
  timeline: [{ at: 1, set: { "pilot.Target": body, "pilot.Label": "cart" } }],
  vary: { "pilot.on": [body], "chips.pilot.inputs.Target": [body], "pilot.Label": ["cart"], "radar.on": [body] },
});

test("renaming changes a port's or a setting's value only if that value is a body", () => {
  const { text } = renameEntity(context, JSON.stringify(withNamesInValues("cart")), "cart", "sled");
  expect(parse(text)).toEqual(withNamesInValues("sled"));
});

test("removing a body removes the values that name it, but keeps a target finder's pattern", () => {
  expect(parse(removeEntity(context, JSON.stringify(withNamesInValues("cart")), "cart").text)).toEqual({
    bodies: {},
    parts: { radar: { type: "targetFinder", match: "cart" } },
    chips: { pilot: { inputs: { Label: "cart" } } },
    timeline: [{ at: 1, set: { "pilot.Label": "cart" } }],
    vary: { "pilot.Label": ["cart"] },
  });
});
