// Constants, select, lambdas' signatures, checksums, compression, and the calls that Tickchip forbids.
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { e2Manual } from "../../../runtime/languages/e2/assist/manual";
import { compressLzma, decompressLzma } from "../../../runtime/text/lzma";
import { valueInE2, withE2 } from "../../support/e2";
import { SEEDED } from "../../support/simulation";

const logOf = (sim) => sim.inspect("chip").log.map(({ text }) => text);

async function printed(source, options) {
  const sim = await withE2(source, options);
  expect(sim.inspect("chip").fault).toBeUndefined();
  return logOf(sim);
}

test.each([
  ["select(0, 10, 20, 30)", 10],
  ["select(9, 10, 20, 30)", 30],
  ["select(2.9, 10, 20, 30)", 20],
  ["select(0 / 0, 10, 20)", 10],
  ["select(5, 10)", 10],
  ['select(9, 10, "a")', 0],
  ["select(2, 1, select(1, 7, 8), 3)", 7],
  ['"select"(9, 10, 20, 30)[number] + "select"(-1, 1, 2)[number]', 31],
  ["_DMG_BLAST + _DMG_GENERIC", 64],
  ["_DMG_MISSILEDEFENSE", 2147483648],
  ["_COLLISION_GROUP_WORLD * _SOLID_VPHYSICS", 120],
  ["_EF_NODRAW + _BLOOD_DONT_BLEED + _FILE_404", 34],
])("%s is %d", async (expression, expected) => {
  expect(await valueInE2("number", expression)).toBe(expected);
});

test("select evaluates only the argument that it returns", async () => {
  const source = `function number say(N:number) { print(N) return N }\nselect(2, say(1), say(2), say(3))`;
  expect(await printed(source)).toEqual(["2"]);
});

test("a lambda reports its signature", async () => {
  const source = `F = function(A:number, B:vector2) { return "" }
    print(F:getParameterTypes():concat(","), F:getReturnType(), F:toString())`;
  expect(await printed(source)).toEqual(["n,xv2\ts\tfunction(nxv2): s"]);
});

test("each of the game's types works in directives and indexes", async () => {
  const types = ["bone", "damage", "usercmd", "movedata"];
  const source = `@persist G:gtable ${types.map((type, i) => `V${i}:${type}`).join(" ")}
    T = table() R = array() ${types.map((type, i) => `T[${i}, ${type}] = R[1, ${type}]`).join(" ")} print(T:count())`;
  expect(await printed(source)).toEqual(["4"]);
});

test("hash() is the CRC-32 of the script, and hashNoComments() ignores comments", async () => {
  const source = "print(hash()) print(hashNoComments())";
  const [plain, commented] = [await printed(source), await printed(`# a remark\n${source} #[ another ]#`)];
  expect(plain[0]).toBe(String(crc32(source)));
  expect([commented[0] === plain[0], commented[1] === plain[1]]).toEqual([false, true]);
});

describe("compression", () => {
  const TEXT = `${"the quick brown fox ".repeat(3)}${Array.from({ length: 40 }, (_, i) => `item ${(i * i) % 97},`).join("")}\0\xff`;
  /** The text as liblzma compresses it, with its size in the header. */
  const FROM_LIBLZMA = Buffer.from(
    "5d000080007701000000000000003a1a08ce76c7e5e9d60734c3d10ebfce55e1aabde117ea53946c75459d5df372d9e825ba88cee0b98d4ff26e3c2d4bc178d2ca5f3080471d178cd37c6e07be6d2fcc8d5b4216207ff00264fd972830f65f3c40a8655e4fad9fe708105be74655446f02482308ec0441ceb97294df9bb4ec0593fbe377734c228c82e3ffffe53dc500",
    "hex",
  );
  const unpack = (packed) => decompressLzma(packed, () => {});

  test("the decoder reads another encoder's output, and refuses it when cut", () => {
    expect(Buffer.from(unpack(FROM_LIBLZMA)).toString("latin1")).toBe(TEXT);
    expect(unpack(FROM_LIBLZMA.subarray(0, 60))).toBeUndefined();
  });

  test("decoding reverses encoding", () => {
    const bytes = fc.oneof(fc.uint8Array({ size: "medium" }), fc.uint8Array({ max: 2, size: "large" }));
    fc.assert(
      fc.property(bytes, (data) => Buffer.from(unpack(compressLzma(data))).equals(data)),
      { ...SEEDED, numRuns: 50 },
    );
  });

  test("a script gets every byte back, and nothing for invalid or oversized data", async () => {
    const source = `S = "" for (I = 0, 255) { S += toChar(I) } S = S:repeat(8) C = compress(S)
      print(decompress(C) == S, C:length() < 400, decompress("not compressed at all, no"):length())
      print(decompress(C:left(8) + toChar(9) + C:sub(10)):length(), compress("a":repeat(32769)):length())`;
    expect(await printed(source)).toEqual(["1\t1\t0", "0\t0"]);
  });
});

describe("HTTP, files and the console", () => {
  test("calls return defaults even under @strict, and each kind warns once", async () => {
    const log = await printed(`@strict
      event httpLoaded(Body:string, Size:number, Url:string) { print("never") }
      event fileList(Path:string, Names:array) { print("never") }
      for (I = 1, 2) { httpRequest("page") fileLoad("a.txt") }
      print(httpCanRequest(), httpData(), fileWrite("a.txt", "x"), fileReadList():count(), convarnum("a"), convar("b"))`);
    expect(log).toEqual([
      expect.stringContaining("HTTP is forbidden"),
      expect.stringContaining("Files are forbidden"),
      expect.stringContaining("console is forbidden"),
      "0\t\t-1\t0\t0\t",
    ]);
  });

  test("the help of each such function says that it is forbidden", () => {
    const isSuch = (signature) => /^(http(?!Url)|file|concmd|convar|runOn(HTTP|File|List))/.test(signature);
    const entries = e2Manual().filter(({ signatures }) => signatures.some(isSuch));
    expect(new Set(entries.map(({ help }) => help.split(".")[0]))).toEqual(new Set(["Forbidden in Tickchip"]));
  });

  test("URL encoding needs no network", async () => {
    const source = 'print(httpUrlEncode("a b&é~\\n"), httpUrlDecode("a+b%26%c3%A9%zz"))';
    expect(await printed(source)).toEqual(["a+b%26%C3%A9~%0A\ta b&é%zz"]);
  });
});

test("event entityDamage reports damage to the chip's contraption", async () => {
  const sim = await withE2(
    `event entityDamage(Victim:entity, D:damage) { print(Victim:name(), D:getAmount(), D:isType(_DMG_BLAST)) }`,
    { chips: { attacker: { source: 'after(0.02, () => body("base").damage(7))' } } },
  );
  sim.step(6);
  expect(logOf(sim)).toEqual(["base\t7\t0"]);
});

test("event playerMove gives a player's keys in every tick", async () => {
  const sim = await withE2(
    `event playerMove(Player:entity, Move:movedata, Command:usercmd) { print(Command:getForwardMove(), Move:getSideSpeed()) }`,
    { parts: { you: { type: "player", at: [300, 0, 0] } } },
  );
  sim.step(1);
  sim.set("you.Forward", 1);
  sim.set("you.Left", 1);
  sim.step(1);
  expect(logOf(sim)).toEqual(["0\t0", "10000\t-10000"]);
});

test("an array holds lambdas, which match no other type", async () => {
  const source = `let R = array(function(X:number) { return X + 1 }, 5)
    R:pushFunction(function(X:number) { return X * 2 })
    print(R[3, function](4)[number], R[2, function] ? 1 : 0, R[1, number], R[1, wirelink] ? 1 : 0)
    foreach (_:number, F:function = R) { print(F(7)[number]) }`;
  expect(await printed(source)).toEqual(["8\t0\t0\t0", "8"]);
});
