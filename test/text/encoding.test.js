import { expect, test } from "vitest";
import { decodeText, encodeLike } from "../../runtime/text/index";

test("Windows-1252 has the euro sign, quotes and dashes at 0x80 to 0x9F, and its five unassigned bytes are kept", () => {
  const bytes = Uint8Array.of(0x80, 0x85, 0x91, 0x92, 0x93, 0x94, 0x96, 0x99, 0x9f, 0xe9, 0x81, 0x8d, 0x8f, 0x90, 0x9d);
  expect(decodeText(bytes)).toBe("€…‘’“”–™Ÿé\x81\x8d\x8f\x90\x9d");
});

const TEXT = "a € “b” 🚁";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte order mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", Buffer.from(TEXT, "utf16le")],
  ["UTF-16LE with a byte order mark", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(TEXT, "utf16le").swap16()],
  ["UTF-16BE with a byte order mark", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
])("%s is read, and written again byte for byte", (_, bytes) => {
  expect([decodeText(bytes), [...encodeLike(bytes, TEXT)]]).toEqual([TEXT, [...bytes]]);
});

test("every byte of Windows-1252 survives a round trip", () => {
  const bytes = Uint8Array.from({ length: 255 }, (_, i) => i + 1);
  expect([...encodeLike(bytes, decodeText(bytes))]).toEqual([...bytes]);
});
