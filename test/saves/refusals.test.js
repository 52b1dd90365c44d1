import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SceneError, Simulation } from "../../runtime/index";
import { ChipRuntime } from "../../runtime/standalone/index";
import { portableOf, saveFrom, sectionsOf, withChecksum, withImage, withPortable } from "../support/save-files";
import { worldOfEveryDevice } from "../support/saves";
import { SEEDED } from "../support/simulation";
import { IS_SOAK, runLength } from "../support/soak";
import { runtimeWith } from "../support/standalone";

const SOURCE = `const kept = persist({ n: 0 }), N = output("N", 0), gain = param("Gain", 1);
onTick(() => { N.value = kept.n += gain; });`;

const SCENE = {
  version: 1,
  bodies: { base: { box: [8, 8, 8], pos: [0, 0, 4] }, bob: { sphere: 3, pos: [0, 0, 40] } },
  joints: { spring: { type: "elastic", a: "bob", b: "base" } },
  parts: { gps: { type: "gps", on: "bob", delay: 0.1 } },
  chips: { chip: { source: SOURCE, on: "base" } },
};

/** The paths of every value in a JSON document. */
const pathsIn = (value) =>
  Object(value) === value
    ? Object.entries(value).flatMap(([key, each]) => [[key], ...pathsIn(each).map((path) => [key, ...path])])
    : [];

const WRONG_VALUES = [undefined, null, true, -1, 0, 1, 0.5, 1e9, -1e300, "", "world", "__proto__", [], {}, [0, 0, 0]];

/** A save that a stranger has edited either gets an error with its name, or opens and runs. */
async function expectMutationsHandled(kind, save, numRuns) {
  const mutations = [fc.constantFrom(...pathsIn(portableOf(save))), fc.constantFrom(...WRONG_VALUES)];
  const check = async (path, value) => {
    const mutated = withPortable(save, (layer) => {
      path.slice(0, -1).reduce((parent, key) => parent[key], layer)[path.at(-1)] = value;
    });
    const run = await kind.resume(mutated, { name: "a.save" }).catch((error) => {
      if (!(error instanceof SceneError && error.message.startsWith("a.save"))) throw error;
    });
    try {
      run?.step(2);
      expect(Object.values(run?.signals() ?? {}).filter(Number.isNaN)).toEqual([]);
    } finally {
      run?.dispose();
    }
  };
  await fc.assert(fc.asyncProperty(...mutations.map(fc.noBias), check), { ...SEEDED, numRuns, endOnFailure: true });
}

describe.each([
  ["ChipRuntime", ChipRuntime, () => runtimeWith({ chip: SOURCE })],
  ["Simulation", Simulation, () => Simulation.create(SCENE)],
])("%s.resume", (_, kind, create) => {
  let save;
  beforeAll(async () => {
    const run = await create();
    run.step(3);
    save = run.save();
    run.dispose();
  });

  async function expectRefusal(bytes, cause, options) {
    const error = await kind.resume(bytes, { name: "a.save", ...options }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SceneError);
    expect(error.message).toMatch(/^a\.save/);
    expect(error.message).toMatch(cause);
  }

  async function expectPortable(bytes) {
    const run = await kind.resume(bytes);
    onTestFinished(() => run.dispose());
    run.step();
    expect([run.resumed, run.signal("chip.N")]).toEqual(["portable", 4]);
  }

  test("refuses a save that is cut anywhere, or has any bit changed", async () => {
    const place = fc.oneof(fc.integer({ min: 1, max: 48 }), fc.integer({ min: 1, max: save.length - 1 }));
    const property = fc.asyncProperty(place, fc.nat(7), async (at, bit) => {
      await expectRefusal(save.subarray(0, at), /cut short/);
      const flipped = save.map((byte, i) => (i === at ? byte ^ (1 << bit) : byte));
      await expectRefusal(flipped, /damaged|cut short|not a Tickchip save/);
    });
    await fc.assert(property, { ...SEEDED, numRuns: runLength({ quick: 15, soak: 500 }) });
  });

  const withText = (text) => saveFrom([Buffer.from(text), ...sectionsOf(save).slice(1)]);

  test.each([
    ["an empty file", () => new Uint8Array(0), /The file is empty/],
    ["a scene", () => Buffer.from(JSON.stringify(SCENE)), /not a Tickchip save/],
    ["a save that was stored as text", () => Buffer.from(Buffer.from(save).toString()), /stored or sent as text/],
    ["a save with more bytes after it", () => Buffer.concat([save, Buffer.from("\n")]), /and should have/],
    ["an oversized file", () => new Uint8Array(257 << 20), /larger than the limit of 256 MB/],
    ["an oversized section", () => saveFrom(sectionsOf(save), { sizes: [129 << 20, 0, 0] }), /limit of 128 MB/],
    ["a section that is larger than stated", () => saveFrom(sectionsOf(save), { sizes: [9, 0, 0] }), /header states/],
    ["a later container", () => saveFrom(sectionsOf(save), { version: 2 }), /needs a newer Tickchip/],
    ["a later portable layer", () => withPortable(save, (layer) => (layer.version = 2)), /newer/],
    ["a portable layer that is not JSON", () => withText("{"), /not JSON/],
    ["a chip with no script", () => withPortable(save, (layer) => layer.sources.pop()), /chips\[0\]\.files.*lacks/],
    [
      "the other runtime's save",
      () => withPortable(save, (layer) => (layer.kind = layer.kind === "chips" ? "simulation" : "chips")),
      /Open it with (ChipRuntime|Simulation)\.resume/,
    ],
  ])("refuses %s", (_, bytes, cause) => expectRefusal(bytes(), cause));

  test.runIf(IS_SOAK)("refuses a small file that expands to millions of values", () =>
    expectRefusal(withText(`[${"[],".repeat(5e6)}0]`), /limit of 8000000 values/),
  );

  test("never reads the exact layer of an untrusted save", async () => {
    const bytes = Buffer.from(save);
    const ruined = withChecksum(bytes.fill(0xff, 40 + bytes.readUInt32LE(16)));
    await expectRefusal(ruined, /exact layer is invalid/, { trusted: true });
    await expectPortable(ruined);
  });

  test.each([
    ["a patch below the chip's memory", ({ patches }) => patches.writeUInt32LE(0), /address out of range/],
    ["a patch above the chip's memory", ({ patches }) => patches.writeUInt32LE(0xffffffc0), /address out of range/],
    ["a base image with such a patch", ({ base }) => base.writeUInt32LE(0), /address out of range/],
    ["a heap that is too large", ({ setNumber }) => setNumber("size", 2 ** 31), /size out of range/],
    ["a heap that ends past its break", ({ size, setNumber }) => setNumber("size", size + 64), /heap's break/],
    ["more patches than bytes", ({ setNumber }) => setNumber("patchBytes", 2 ** 24), /size out of range/],
  ])("refuses a trusted save that has %s", (_, change, cause) =>
    expectRefusal(withImage(save, change), cause, { trusted: true }),
  );

  test("refuses or runs a portable layer in which any value is wrong", () =>
    expectMutationsHandled(kind, save, runLength({ quick: 12, soak: 600 })));
});

test("a save is refused if an encoder or a gear names a joint that is missing, or is no hinge", async () => {
  const save = (await worldOfEveryDevice()).save();
  const weld = portableOf(save).world.devices.find(({ type }) => type === "weld").name;
  for (const [type, key] of Object.entries({ encoder: "joint", gear: "driven" }))
    for (const name of ["missing", weld]) {
      const mutated = withPortable(save, ({ world }) => {
        world.devices.find((device) => device.type === type).settings[key] = name;
      });
      await expect(Simulation.resume(mutated)).rejects.toThrow(`The save has no hinge or slider "${name}"`);
    }
});

test.runIf(IS_SOAK)("a save of every type of device is refused or runs, with any value wrong", async () =>
  expectMutationsHandled(Simulation, (await worldOfEveryDevice()).save(), 200),
);
