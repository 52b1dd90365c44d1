import fc from "fast-check";
import { expect, test } from "vitest";
import { readPhy } from "../../../runtime/import/dupe/models/phy";
import { importScene } from "../../../runtime/import/index";
import { SceneError, Simulation } from "../../../runtime/index";
import { InputError } from "../../../runtime/text/errors";
import { compressLzma } from "../../../runtime/text/lzma";
import { SEEDED } from "../../support/simulation";
import {
  ang,
  CUBE,
  car,
  chip,
  constraint,
  dupe,
  encodePhy,
  encodeValues,
  entity,
  fileOf,
  vec,
  wireEntity,
} from "./encoder";
import { imported } from "./importing";

const CONSTRAINTS =
  "Weld NoCollide Axis Ballsocket AdvBallsocket Rope Elastic Slider Keepupright Motor WireMotor WireHydraulic Hydraulic Muscle Winch";
const KINDS =
  "thruster vectorthruster hoverball forcer turret ranger target_finder button input value gate pod cameracontroller egp egp_hud explosive clutch latch hydraulic motor adv_emarker";

/** A dupe with every constraint and most classes. Each saves more keys than it reads. */
function busyDupe() {
  const { Entities, Constraints } = car();
  const numbers = {
    force: 1,
    range: 9,
    strength: 1,
    mode: 0,
    keygroup: 12,
    MyId: 1,
    maxtargets: 1,
    action: "+",
    value: ["1"],
  };
  for (const [i, kind] of KINDS.split(" ").entries()) {
    const links = { pod: 2, Ent1: 1, Ent2: 5, marks: [1], constrained_pairs: [{ Ent1: 1, Ent2: 6 }] };
    Entities[21 + i] = wireEntity(kind, {
      ...numbers,
      at: [0, 50 + 20 * i, 0],
      links,
      wires: { A: [4, "Go"] },
      mass: 3,
    });
  }
  Entities[50] = chip('@inputs A\n@persist R:array\n#include "a"', {
    inc_files: { a: "" },
    _vars: { R: [1, vec()] },
    _name: "a",
  });
  Entities[51] = entity({
    Class: "primitive_shape",
    DT: { PrimTYPE: "tube", PrimSIZE: vec(4, 4, 9) },
    mods: { fin2: { ang: ang() } },
  });
  Entities[52] = entity({ Class: "gmod_balloon", force: 5, mods: { colour: { Color: { r: 1, a: 9 } } } });
  for (const [i, type] of CONSTRAINTS.split(" ").entries()) {
    const BuildDupeInfo = { EntityPos: vec(0, -20, 0), Ent1Ang: ang(), Ent2Ang: ang() };
    const saved = {
      BuildDupeInfo,
      MyCrtl: 1,
      length: 20,
      xmin: -9,
      forcelimit: 0,
      friction: 0,
      constant: 9,
      Length1: 9,
      key: 12,
    };
    Constraints.push(constraint(type, 21 + i, 22 + i, { ...saved, from: [1, 0, 0] }));
  }
  return dupe(Entities, Constraints);
}

/** Every place in the dupe that holds a value, as its table and its key. */
const slotsOf = (table) =>
  Object.entries(table).flatMap(([key, value]) => [
    [table, key],
    ...(typeof value === "object" && !value.tag ? slotsOf(value) : []),
  ]);

const NUMBERS = [0, -1, 1, 2, 22, 0.5, 1e-9, 400, 9e5, 1e300, -1e300, Number.NaN, Infinity];
const TEXTS = [
  "",
  "__proto__",
  "constructor",
  "world",
  "../../x",
  '"\n*/',
  "\xff\xfe",
  CUBE,
  "gmod_wire_wheel",
  "prop_vehicle_prisoner_pod",
  "gmod_wire_expression2",
  "models/sprops/rect_0x0x0.mdl",
  "models/hunter/plate99999x.mdl",
];
const oddValue = fc.oneof(
  fc.constantFrom(...NUMBERS),
  fc.constantFrom(...TEXTS, ...CONSTRAINTS.split(" "), true, false),
  fc.array(fc.constantFrom(...NUMBERS), { minLength: 3, maxLength: 3 }).map((each) => vec(...each)),
);

/** The import must refuse the file, or write a scene that loads, inside its own folder. */
async function expectRefusalOrScene(bytes, models) {
  const result = await importScene(bytes, { models }).catch(
    (error) => expect(error).toBeInstanceOf(SceneError) && undefined,
  );
  if (!result) return;
  for (const path of Object.keys(result.files)) expect(path).toMatch(/^([\w-]+\/)*[\w-]+\.(scene\.json|e2|obj)$/);
  for (const line of [...result.dropped, ...result.guessed]) expect(line).not.toMatch(/\p{Cc}/u);
  (await Simulation.create(result.files[result.scene], { files: result.files })).dispose();
}

const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });

function damaged(original, changes) {
  const bytes = Uint8Array.from(original);
  for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
  return bytes;
}

const fileOfValues = (values) => fileOf(compressLzma(values));

test(
  "a dupe with odd values anywhere is refused, or gives a scene that loads",
  () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 60, maxLength: 120 }), async (changes) => {
        const root = busyDupe();
        const slots = slotsOf(root);
        for (const [at, value] of changes) Reflect.set(...slots[at % slots.length], value);
        await expectRefusalOrScene(fileOfValues(encodeValues(root)));
      }),
      { ...SEEDED, numRuns: 120, endOnFailure: true },
    ),
  120_000,
);

test("damaged bytes, before or after compression, give a refusal or a scene that loads", async () => {
  const values = encodeValues(busyDupe());
  const file = fileOfValues(values);
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      await expectRefusalOrScene(fileOfValues(damaged(values, changes)));
      await expectRefusalOrScene(damaged(file, changes));
    }),
    { ...SEEDED, numRuns: 60, endOnFailure: true },
  );
}, 120_000);

test("a damaged .phy file is read or refused, and never stops an import", async () => {
  const phy = encodePhy(
    [0, 9].map((x) => [
      [x, 0, 0],
      [x + 6, 0, 0],
      [x, 6, 0],
      [x, 0, 6],
      [x + 5, 5, 5],
    ]),
  );
  const file = fileOfValues(encodeValues(dupe([entity()])));
  const outcomeOf = (bytes) => {
    try {
      return readPhy(bytes).pieces.length > 0;
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(
    fc.property(damage, (changes) => outcomeOf(damaged(phy, changes))),
    { ...SEEDED, numRuns: 3000 },
  );
  await fc.assert(
    fc.asyncProperty(damage, (changes) => expectRefusalOrScene(file, () => damaged(phy, changes))),
    { ...SEEDED, numRuns: 150 },
  );
}, 120_000);

/** An E2 table whose 2^levels leaves are one shared table. */
function doubled(levels) {
  let table = { stypes: {} };
  for (let i = 0; i < levels; i++) table = { n: [table, table], ntypes: ["t", "t"], stypes: {} };
  return table;
}

const sharedChip = () => Array(3000).fill(chip("#".repeat(5000), { inc_files: { ["x".repeat(900_000)]: "" } }));

test.each([
  ["a variable", () => ({ 1: chip("@persist T:table", { _vars: { T: doubled(30) } }) })],
  ["the entities", sharedChip],
])("shared references that blow up in %s are refused", async (_, entities) => {
  await expect(imported(entities())).rejects.toThrow(/too large once its shared references and cycles are expanded/);
});
