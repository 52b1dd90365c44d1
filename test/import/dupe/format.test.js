import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeDupe } from "../../../runtime/import/dupe/format/container";
import { decodeValues } from "../../../runtime/import/dupe/format/values";
import { readPhy } from "../../../runtime/import/dupe/models/phy";
import { importScene } from "../../../runtime/import/index";
import { compressLzma } from "../../../runtime/text/lzma";
import { expectNear, SEEDED } from "../../support/simulation";
import { runLength } from "../../support/soak";
import {
  ang,
  car,
  chip,
  dupe,
  encodeDupe,
  encodePhy,
  encodeValues,
  entity,
  fileOf,
  packed,
  vec,
  withCrLf,
} from "./encoder";
import { imported, importRoot } from "./importing";

const REVISIONS = [3, 4, 5];
const RUNS = { ...SEEDED, numRuns: runLength({ quick: 25, soak: 500 }) };

/** Each case is a value to encode, and the value that must be read back. */
function casesFor(revision) {
  // Before revision 5, a zero byte ends a long string.
  const byte = fc.integer({ min: revision === 5 ? 0 : 1, max: 255 });
  const length = fc.oneof(fc.nat(8), fc.integer({ min: 244, max: 248 }));
  const text = fc.tuple(byte, byte, length).map(([p, q, n]) => "".padEnd(n, String.fromCharCode(p, q)));
  const triple = fc
    .tuple(fc.boolean(), fc.double(), fc.double(), fc.double())
    .map(([isAngle, x, y, z]) => [(isAngle ? ang : vec)(x, y, z), { kind: isAngle ? "angle" : "vector", x, y, z }]);
  const key = fc.oneof(text, fc.integer(), fc.boolean());
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(key, fc.double()).map((each) => [each, each]),
      triple,
      tie("array"),
      tie("table"),
    ),
    // Every item appears twice, so that each table among them is also a reference.
    array: fc
      .array(tie("value"), { maxLength: 3 })
      .map((items) => [...items, ...items])
      .map((items) => [items.map(([given]) => given), new Map(items.map(([, read], i) => [i + 1, read]))]),
    table: fc
      .array(fc.tuple(key, tie("value")), { maxLength: 4 })
      .map((pairs) => [0, 1].map((side) => new Map(pairs.map(([name, both]) => [name, both[side]])))),
  })).array;
}

test.each(REVISIONS)("revision %i reads back every value that was written", (revision) => {
  fc.assert(
    fc.property(casesFor(revision), ([given, wanted]) => {
      expect(decodeDupe(encodeDupe(given, { revision, pack: compressLzma })).root).toEqual(wanted);
    }),
    RUNS,
  );
});

test("an independent compressor's stream gives the same scene in every revision, and in revision 3's text mode", async () => {
  const { Entities, Constraints } = car();
  const { text } = await imported(Entities, Constraints);
  const files = REVISIONS.map((revision) => encodeDupe(dupe(Entities, Constraints), { revision }));
  for (const file of [...files, withCrLf(files[0])])
    expect((await importScene(file)).files["machine.scene.json"]).toBe(text);
});

test("a table can contain itself in revision 5, and before that the reference is nil", () => {
  const table = { name: "a" };
  table.self = table;
  const [old, current] = [4, 5].map((revision) => decodeValues(encodeValues(table, revision), revision));
  expect([...old.keys()]).toEqual(["name"]);
  expect(current.get("self")).toBe(current);
});

const fileOfBody = (body, options) => fileOf(compressLzma(body), options);
const fileOfRoot = (root) => fileOfBody(encodeValues(root));
const GOOD = fileOfRoot(dupe({ 1: entity() }));

function withStatedSize(size) {
  const stream = Buffer.from(packed(encodeValues(dupe({ 1: entity() }))));
  stream.writeBigUInt64LE(size, 5);
  return fileOf(stream);
}

test.each([
  ["Advanced Duplicator 1", () => Buffer.from("[Info]\nType:AdvDupe File\n"), /Advanced Duplicator 1/],
  ["revision 1", () => fileOf(GOOD, { revision: 1 }), /revision 1, and only revisions 3 to 5/],
  ["revision 2", () => fileOf(GOOD, { revision: 2 }), /revision 2, and only/],
  ["revision 6", () => fileOf(GOOD, { revision: 6 }), /unknown revision 6/],
  ["a cut header", () => GOOD.subarray(0, 5), /cut short: it ends in its header/],
  ["a cut info block", () => GOOD.subarray(0, 30), /cut short: it ends in its info block/],
  ["a cut stream", () => GOOD.subarray(0, -20), /cut short: its compressed data has \d+ of \d+ bytes/],
  ["cut values", () => fileOfBody(encodeValues(dupe({})).subarray(0, -9)), /ends inside a value/],
  ["line feeds made CR LF", () => withCrLf(GOOD), /text-mode transfer/],
  ["CR LF made line feeds", () => fileOfBody(encodeValues({}), { check: "\n\t\n" }), /text-mode transfer/],
  ["zeros made spaces", () => GOOD.map((byte) => byte || 32), /a text editor has damaged it/],
  ["a stated size past the limit", () => withStatedSize(32_000_001n), /too large.*32 MB/],
  ["an unknown size", () => withStatedSize(2n ** 64n - 1n), /too large/],
  ["a stream that ends before its stated size", () => withStatedSize(31_000_000n), /not a valid LZMA stream/],
  ["a string longer than the data", () => fileOfBody(Uint8Array.of(248, 255, 255, 255, 255)), /ends inside a value/],
  ["deep nesting", () => fileOfBody(new Uint8Array(10_000).fill(254)), /nested too deeply/],
  ["too many entities", () => fileOfRoot(dupe(Array(16_001).fill(true))), /16001 entities, and the limit is 16000/],
  ["no entities", () => fileOfRoot("text"), /no entities/],
])("%s: the refusal names the file and the cause", async (_, bytes, cause) => {
  await expect(importScene(bytes(), { path: "car.txt" })).rejects.toThrow(new RegExp(`^car.txt.*${cause.source}`));
});

test("a cycle in a key that the import ignores does no harm, and one in a variable loses only that variable", async () => {
  const table = { stypes: { Self: "t" }, s: {} };
  table.s.Self = table;
  const root = dupe({ 1: chip("@persist T:table N", { _vars: { T: table, N: 2 } }) });
  root.Entities[1].BaseClass = root;
  const { json, dropped } = await importRoot(root);
  expect(json.chips.chip_1.duped).toEqual({ N: 2 });
  expect(dropped).toEqual(['variable "T" of chip_1: The saved value is left out, because it contains itself.']);
});

test("a .phy file gives back its pieces, its mass and its material", () => {
  const point = fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 3, maxLength: 3 });
  const pieces = fc.array(fc.array(point, { minLength: 4, maxLength: 9 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 9999 }), (given, mass) => {
      const model = readPhy(encodePhy(given, { mass, surface: "wood" }));
      expect(model).toMatchObject({ mass, material: "wood", pieces: { length: given.length } });
      expectNear(model.pieces.flat().map(Object.values), given.flat(), 1e-4);
    }),
    RUNS,
  );
});
