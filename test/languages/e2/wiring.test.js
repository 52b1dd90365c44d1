import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withE2 } from "../../support/e2";
import { faultOf, logOf, SEEDED } from "../../support/simulation";

const e2 = (source, rest) => ({ source, language: "e2", ...rest });

describe("ports", () => {
  test.each([
    ["vector2", "vec2(1, 2)", "X == vec2(1, 2)"],
    ["quaternion", "quat(1, 2, 3, 4)", "X == quat(1, 2, 3, 4)"],
    ["matrix", "identity()", "X == identity()"],
    ["array", 'array(1, "é", vec(1, 2, 3), entity())', 'X[2, string] == "é" & X[3, vector]:z() == 3 & X[4, entity]'],
    [
      "table",
      'table("a" = array(7), 2 = table("c" = comp(1, 2)))',
      'X["a", array][1, number] == 7 & X[2, table]:count()',
    ],
    ["ranger", "rangerOffset(99, vec(50, 0, 40), vec(0, 0, -1))", "X:hit() & round(X:distance()) == 40"],
    ["wirelink", "wirelink()", 'X:hasOutput("X")'],
    ["entity", "entity()", 'X:name() == "base"'],
  ])("a wire carries a %s from one chip to another", async (type, value, check) => {
    const sim = await withE2(`@outputs X:${type}\nX = ${value}`, {
      chips: { other: e2(`@inputs X:${type}\n@outputs Right\nif (~X) { Right = ${check} }`) },
      wires: { "other.X": "chip.X" },
    });
    sim.step();
    expect([sim.signal("other.Right"), logOf(sim), logOf(sim, "other")]).toEqual([1, [], []]);
  });

  test("a scene sets an array input as JSON, and no input text can fault the chip", async () => {
    const source =
      "@inputs R:array T:table G:ranger V:vector4\n@outputs Sum\nSum = R:sum() G:pos() T:toString() R:concat()";
    const sim = await withE2(source, { chip: { inputs: { R: "[1, 2, 4]" } } });
    expect(sim.signal("chip.Sum")).toBe(7);
    const key = fc.constantFrom(
      "vector",
      "table",
      "array",
      "entity",
      "ranger",
      "pos",
      "number",
      "function",
      "wirelink",
    );
    const { data } = fc.letrec((tie) => ({
      data: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie("data"), { maxLength: 4 }),
        fc.dictionary(key, tie("data"), { maxKeys: 1 }),
      ),
    }));
    const texts = fc.oneof(
      fc.string(),
      data.map((each) => JSON.stringify(each).slice(0, 1000)),
    );
    const property = fc.property(texts, (text) => {
      for (const name of "RTGV") sim.set(`chip.${name}`, text);
      sim.step();
      expect(faultOf(sim)).toBeUndefined();
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });

  test("a value that is too long for a port logs a warning and does not fault", async () => {
    const sim = await withE2(
      `@outputs S:string R:array T:table
      S = "x":repeat(70000) R[40000, number] = 1 T["self", table] = T`,
    );
    expect(["S", "R", "T"].map((name) => sim.signal(`chip.${name}`))).toEqual(["x".repeat(65_536), "", ""]);
    expect([faultOf(sim), logOf(sim).length]).toEqual([undefined, 3]);
  });

  test("ports past the 256th are plain variables", async () => {
    const sim = await withE2(
      `@outputs ${Array.from({ length: 258 }, (_, i) => `P${i}`).join(" ")}\nP257 = 3 P255 = P257`,
    );
    expect(sim.signal("chip.P255")).toBe(3);
    expect(logOf(sim)).toEqual([expect.stringContaining("P256 P257")]);
  });

  test("an output that has an input's name is the signal Name_out", async () => {
    const sim = await withE2("@inputs A\n@outputs A\nA *= 2", { chip: { inputs: { A: 4 } } });
    sim.step(2);
    expect([sim.signal("chip.A"), sim.signal("chip.A_out")]).toEqual([4, 8]);
  });

  test("an input fires once when it is given a value or a wire, or loses its wire; not at a reload", async () => {
    const source =
      '@inputs A B C E:entity\n@outputs Out\nprint(inputClkName() + ":" + ->A + ->B + ->C + ->Out + E:isValid())';
    const sim = await withE2(source, {
      chip: { inputs: { A: 0 } },
      chips: { other: e2("@inputs P Q\n@outputs Zero") },
      wires: { "chip.B": "other.Zero", "other.P": "chip.Out", "other.Q": "chip.Out" },
    });
    sim.step(2);
    sim.reload("chip", source);
    sim.step();
    sim.remove("chip.B");
    sim.step(2);
    expect(logOf(sim)).toEqual([":10000", "A:11020", "B:11020", ":11020", "B:10020"]);
  });
});

describe("wirelinks", () => {
  const linked = (source, { chip, ...rest } = {}) =>
    withE2(`@inputs W:wirelink G:wirelink\n${source}`, {
      parts: { lift: { type: "thruster", on: "base" }, gps: { type: "gps", on: "base" } },
      chip: { inputs: { W: "lift", G: "gps" }, ...chip },
      ...rest,
    });

  test("a wirelink reads and writes a part's ports, by name and type", async () => {
    const sim = await linked(`W["A", number] = 0.5 W["A", string] = "x" W[3] = 1
      print(round(G["Z", number]), G["Z", string], W:inputs():concat(), W:entity():name(), W[3], W == G, !nowirelink())`);
    expect([sim.signal("lift.A"), logOf(sim)]).toEqual([0.5, ["12\t\tA\tbase\t0\t0\t1"]]);
  });

  test("a body's wirelink targets its first part", async () => {
    expect(logOf(await linked("print(entity():isWeldedTo():wirelink() == W, !holoCreate(1):wirelink())"))).toEqual([
      "1\t1",
    ]);
  });

  test("a run that faults writes nothing", async () => {
    const sim = await linked('W["A", number] = 1 error("no")');
    expect([faultOf(sim).message, sim.signal("lift.A")]).toEqual(["no", 0]);
  });

  test("a wirelink cannot access another owner's part", async () => {
    const sim = await linked('W["A", number] = 1 print(!W)', { chip: { owner: "eve" } });
    expect([sim.signal("lift.A"), logOf(sim)]).toEqual([0, [expect.stringContaining("another owner"), "1"]]);
  });

  test.each(["push", "find"])("a write needs the %s family", async (family) => {
    const sim = await linked('W["A", number] = 1', { chip: { disable: [family] } });
    expect([faultOf(sim).message, sim.signal("lift.A")]).toEqual([expect.stringContaining(family), 0]);
  });

  test("a write triggers another chip", async () => {
    const sim = await linked('if (~W) { W["V", vector2] = vec2(3, 4) }', {
      chip: { inputs: { W: "other" } },
      chips: { other: e2("@inputs V:vector2\n@outputs Length\nLength = V:length()") },
    });
    sim.step();
    expect(sim.signal("other.Length")).toBe(5);
  });
});
