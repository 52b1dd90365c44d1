import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { withoutValueAt, withValueAt } from "../../runtime/scene/edit-text";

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

test("a new thing gets a line of its own, and a new setting does not", () => {
  const added = withValueAt(TEXT, ["bodies", "c"], { box: [1, 1, 1] });
  expect(added).toBe(TEXT.replace("} // fourth", '}, // fourth\n    "c": { "box": [1, 1, 1] }'));
  expect(withValueAt(TEXT, ["bodies", "a", "frozen"], true)).toBe(TEXT.replace("5 }", '5, "frozen": true }'));
});

test("any series of changes does what it would do to the data, and keeps every comment", () => {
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
