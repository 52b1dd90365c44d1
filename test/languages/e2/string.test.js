import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";

test("repeating a string infinitely exceeds the memory quota, as it exceeds the game's", async () => {
  await expect(valueInE2("string", '"a":repeat(1 / 0)')).rejects.toThrow(/may hold/);
});

test.each([
  ['"hello":sub(2, -2) + "hello":left(2) + "hello":right(2) + "hello":sub(1, -9)', "ellhelo"],
  ['"hello"[-1] + "hello"[0] + "hello":index(1)', "oh"],
  ['" a b ":trim():upper():reverse():repeat(2)', "B AB A"],
  ['"a.b":replace(".", "$&")', "a$&b"],
  ['"a,,b":explode(",")[3, string] + "a1b22c":explodeRE("%d+")[3, string]', "bc"],
  ['1 + "a" + 0.5 + vec(1, 2.5, 1234567) + ang(0, 90, 0)', "1a0.5vec(1,2.5,1.23457e+06)ang(0,90,0)"],
  ['"hello world":replaceRE("(%w+)", "%1 %1")', "hello hello world world"],
  ['"hello world from Lua":replaceRE("(%w+)%s*(%w+)", "%2 %1")', "world hello Lua from"],
  ['"abc":replaceRE("%d*", "-")', "-a-b-c-"],
  ['"aaa":replaceRE("^a", "%0%%")', "a%aa"],
  ['"THE (quick) fox":replaceRE("%f[%a]%a", "_")', "_HE (_uick) _ox"],
  ['"f(a(b)c) d":matchFirst("%b()")', "(a(b)c)"],
  ['"<a><b>":matchFirst("<(.-)>", 2)', "b"],
  ['"xabab]":matchFirst("([^]x-z]+)%1%]?$")', "ab"],
  ['"from=world, to=Lua":gmatch("(%w+)=(%w+)")[2, array][2, string]', "Lua"],
  ['format("%5d|%-5d|%05d|%+.3d|%d%%", 42, 42, -42, 7, "3.9")', "   42|42   |-0042|+007|3%"],
  ['format("%x %#X %#o %c", 255, 255, 8, 65)', "ff 0XFF 010 A"],
  ['format("%.2f %08.3f %e %a", _PI, -_PI, 1234.5, 12)', "3.14 -003.142 1.234500e+03 0x1.8p+3"],
  ['format("%g %g %g %#g %.0f", 100000, 1000000, 0.0001, 1, 1e21)', `100000 1e+06 0.0001 1.00000 1${"0".repeat(21)}`],
  ['format("%4.2s|%s|%f", "abc", 1.5, -_INF)', "  ab|1.5|-inf"],
  ['format("%q", toChar(34) + toChar(10) + toChar(0) + "1")', '"\\"\\\n\\0001"'],
  ['format("%d") + format("%y", 1) + "a":replaceRE("[", "")', ""],
  ['hashCRC("123456789")', String(0xcbf43926)],
])("%s", async (expression, expected) => {
  expect(await valueInE2("string", expression)).toBe(expected);
});

test.each([
  ['"a.b.c":find(".", 3) + 10 * "ab1":findRE("%d")', 34],
  ['"flaaap":match("()aa()")[2, number]', 5],
  ['" -1.5e2 ":toNumber() + "0x10":toNumber() + "12abc":toNumber()', -134],
  ['"zz":toNumber(36) + "12":toNumber(2)', 1295],
  ['toByte("AB", -1) + toByte("")', 65],
  ['("B" < "a") + ("a" >= "ab")', 1],
  ["toUnicodeChar(0x20ac):length()", 3],
  ["toByte(toUnicodeChar(0x20ac):upper())", 0xe2],
  ["toUnicodeByte(toUnicodeChar(0x1f600))", 0x1f600],
  ["toUnicodeChar(65, 0xe9, 0x20ac):unicodeLength()", 3],
  ["toUnicodeChar(array(65, 0xe9, 0x20ac)):toUnicodeByte(2, -1)[2, number]", 0x20ac],
  ["toChar(255):unicodeLength(1, 1)", -1],
])("%s is %d", async (expression, expected) => {
  expect(await valueInE2("number", expression)).toBe(expected);
});

test.each(["MD5", "SHA1", "SHA256"])("hash%s agrees with node:crypto at block boundaries", async (name) => {
  const lengths = [0, 55, 56, 64, 130];
  const expression = lengths.map((length) => `hash${name}(toChar(200):repeat(${length}))`).join(" + ");
  const expected = lengths.map((length) => createHash(name).update(Buffer.alloc(length, 200)).digest("hex"));
  expect(await valueInE2("string", expression)).toBe(expected.join(""));
});

test("foreach iterates over a string's bytes as strings or as numbers", async () => {
  const loops = `S = ""
    foreach (I:number, C:string = "ab") { S += I + C }
    foreach (I:number, B:number = "ab") { S = S + B }`;
  expect(await valueInE2("string", "S", loops)).toBe("1a2b9798");
});

test("a malformed pattern is an error under @strict", async () => {
  await expect(valueInE2("number", '"a":findRE("(a")', "@strict")).rejects.toThrow("unfinished capture");
});
