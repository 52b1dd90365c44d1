import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fromFragment, toFragment } from "../../editor/transfer/share-link";

const shareLinkTo = (content) => `#share=1.${gzipSync(JSON.stringify(content)).toString("base64url")}`;
const VALID = { entry: "a.ts", files: { "a.ts": "print(1);" } };

test("any text survives a round trip through a share link", () => {
  const anyText = fc.string({ unit: fc.nat(0xffff).map((code) => String.fromCharCode(code)) });
  const property = fc.property(anyText, (text) => {
    const shared = { entry: "a.ts", files: { "a.ts": `\ufeff${text}\r\n` }, recording: text };
    expect(fromFragment(toFragment(shared))).toEqual(shared);
  });
  fc.assert(property, { seed: 7 });
});

test("a share link may be broken into lines", () => {
  expect(fromFragment(shareLinkTo(VALID).replace(/.{20}/g, "$&\r\n"))).toEqual(VALID);
});

test("a share link is gzipped JSON, and a newer version is reported", () => {
  expect(fromFragment(shareLinkTo(VALID))).toEqual(VALID);
  expect(() => fromFragment(shareLinkTo(VALID).replace("=1.", "=2."))).toThrow("needs a newer Tickchip");
});

test.each([
  ["is cut short", () => shareLinkTo(VALID).slice(0, -20)],
  ["is empty", () => "#share=1."],
  ["leaves its folder", () => shareLinkTo({ ...VALID, files: { ...VALID.files, "../b.ts": "" } })],
  ["lacks its entry", () => shareLinkTo({ ...VALID, entry: "b.ts" })],
  ["has a file that is not text", () => shareLinkTo({ ...VALID, files: { "a.ts": 1 } })],
  ["expands past the size limit", () => shareLinkTo({ ...VALID, recording: " ".repeat(33 << 20) })],
])("a share link that %s is rejected", (_, link) => {
  expect(() => fromFragment(link())).toThrow("This link is damaged");
});
