import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { withoutValueAt, withValueAt } from "../../runtime/scene/text-edits";

const TEXT = `{
  // first
  "version": 1,
  "bodies": {
    "a": { "box": [1, 2, 3] /* second */, "mass": 5 }, // third
    "b": { "sphere": 4, } // fourth
  },
  "parts": { /* fifth */ },
  "joints": { // sixth
  }
}`;

test("a new entity gets a line of its own, and a new setting does not", () => {
  const added = withValueAt(TEXT, ["bodies", "c"], { box: [1, 1, 1] });
  expect(added).toBe(TEXT.replace("} // fourth", '}, // fourth\n    "c": { "box": [1, 1, 1] }'));
  expect(withValueAt(TEXT, ["bodies", "a", "frozen"], true)).toBe(TEXT.replace("5 }", '5, "frozen": true }'));
});

test("any series of changes matches the same changes to the parsed data, and keeps every comment", () => {
  const path = fc.tuple(
    fc.constantFrom("bodies", "parts", "joints", "chips"),
    fc.constantFrom("a", "b", "c"),
    fc.constantFrom("box", "mass", "sphere"),
  );
  const value = fc.option(fc.oneof(fc.integer(), fc.string(), fc.array(fc.integer())), { nil: undefined, freq: 2 });
  const property = fc.property(fc.array(fc.tuple(path, value)), fc.constantFrom("\n", "\r\n"), (changes, newline) => {
    let text = TEXT.replaceAll("\n", newline);
    const data = parse(text);
    for (const [[kind, name, key], given] of changes) {
      text =
        given === undefined ? withoutValueAt(text, [kind, name, key]) : withValueAt(text, [kind, name, key], given);
      if (given === undefined) delete data[kind]?.[name]?.[key];
      else data[kind] = { ...data[kind], [name]: { ...data[kind]?.[name], [key]: given } };
    }
    const errors = [];
    expect([parse(text, errors, { allowTrailingComma: true }), errors]).toEqual([data, []]);
    expect(text).toMatch(/first.*second.*third.*fourth.*fifth.*sixth/s);
    expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([newline]));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

const key = fc.constantFrom("a", "b", "c");
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.integer({ min: 0, max: 3 }), fc.constantFrom(true, "x", "// text")),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(key, tie("json"), { noNullPrototype: true }),
  ),
}));

test("setting or removing a value of any form keeps every comment, wherever the comments are", () => {
  const gaps = fc.infiniteStream(fc.constantFrom("", "", " ", "\n  ", "/* #N */", " // #N\n"));
  const property = fc.property(json, json, fc.option(json, { nil: undefined }), gaps, (old, other, value, stream) => {
    let count = 0;
    const tokens = JSON.stringify({ first: other, own: old, last: other }).match(/"[^"]*"|\w+|./g);
    const text = tokens.map((token) => token + stream.next().value.replace("N", () => count++)).join("");
    const edited = value === undefined ? withoutValueAt(text, ["own"]) : withValueAt(text, ["own"], value);
    const errors = [];
    expect([parse(edited, errors), errors]).toEqual([{ first: other, own: value, last: other }, []]);
    expect(edited.match(/#\d+/g)).toEqual(text.match(/#\d+/g));
  });
  fc.assert(property, { seed: 24, numRuns: 500 });
});

test("setting a whole list rewrites only the number that differs", () => {
  const text = '{ "shapes": [\n  // hull\n  { "box": [1e1, 2, 3] },\n  { "sphere": 4 }, // nose\n] }';
  expect(withValueAt(text, ["shapes"], [{ box: [10, 2, 3] }, { sphere: 5 }])).toBe(text.replace("4", "5"));
});
