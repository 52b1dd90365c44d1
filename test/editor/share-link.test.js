import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fromFragment, toFragment } from "../../editor/transfer/share-link";

const shareLinkTo = (content) => `#share=1.${gzipSync(JSON.stringify(content)).toString("base64url")}`;
const SOUND = { entry: "a.ts", files: { "a.ts": "print(1);" } };

test("any text comes back as it went", () => {
  const anyText = fc.string({ unit: fc.nat(0xffff).map((code) => String.fromCharCode(code)) });
  const property = fc.property(anyText, (text) => {
    const shared = { entry: "a.ts", files: { "a.ts": `\ufeff${text}\r\n` }, recording: text };
    expect(fromFragment(toFragment(shared))).toEqual(shared);
  });
  fc.assert(property, { seed: 7 });
});

test("a link is gzipped JSON, and says if it is too new", () => {
  expect(fromFragment(shareLinkTo(SOUND))).toEqual(SOUND);
  expect(() => fromFragment(shareLinkTo(SOUND).replace("=1.", "=2."))).toThrow("needs a newer Tickchip");
});

test.each([
  ["is cut short", () => shareLinkTo(SOUND).slice(0, -20)],
  ["is empty", () => "#share=1."],
  ["leaves its folder", () => shareLinkTo({ ...SOUND, files: { ...SOUND.files, "../b.ts": "" } })],
  ["lacks its entry", () => shareLinkTo({ ...SOUND, entry: "b.ts" })],
  ["holds no text", () => shareLinkTo({ ...SOUND, files: { "a.ts": 1 } })],
  ["swells past the limit", () => shareLinkTo({ ...SOUND, recording: " ".repeat(33 << 20) })],
])("a link that %s is refused", (_, link) => {
  expect(() => fromFragment(link())).toThrow("This link is damaged");
});
