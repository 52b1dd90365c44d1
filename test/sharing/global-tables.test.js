import { describe, expect, test } from "vitest";
import { Library } from "../../runtime/languages/e2/compiler/linker";
import { ChipRuntime } from "../../runtime/standalone/index";
import { withE2 } from "../support/e2";
import { addE2, e2Chips, outputOf } from "../support/e2-chips";

/** Gives a script two gTables of the same name: `Own`, and `Public`, which all owners share. */
const script = (source) =>
  source.replace(/^(@.*\n)*/, '$&@persist [Own Public]:gtable\nOwn = gTable("g") Public = gTable("g", 1)\n');

const chipWithTables = (chip) => (typeof chip === "string" ? script(chip) : { ...chip, source: script(chip.source) });

const chipsWithTables = (chips) =>
  e2Chips(Object.fromEntries(Object.entries(chips).map(([name, chip]) => [name, chipWithTables(chip)])));

/** The output of a new chip. */
function ask(runtime, source, owner) {
  addE2(runtime, "probe", { source: script(source), owner });
  const output = outputOf(runtime, "probe");
  runtime.remove("probe");
  return output;
}

describe("values", () => {
  test("each type passes unchanged, and has keys of its own", async () => {
    const values = {
      number: "1 / 0",
      string: '"a" + toChar(0) + toChar(200)',
      vector: "vec(1, 2, -1 / 0)",
      angle: "ang(1, 2, 3)",
      quaternion: "quat(1, 2, 3, 4)",
      vector2: "vec2(1, 2)",
      complex: "comp(1, 2)",
      matrix: "identity()",
    };
    const each = (line) => Object.entries(values).map(line).join("\n");
    const runtime = await chipsWithTables({ a: each(([type, value]) => `Own[1.5, ${type}] = ${value}`) });
    const reads = each(([type, value]) => `print(Own["1.5", ${type}] == ${value})`);
    expect(ask(runtime, `${reads} print(Own:count())`)).toEqual([...Array(8).fill("1"), "8"]);
  });

  test("bodies, chips and rangers pass in a world", async () => {
    const reader = `print(Own["body", entity]:name(), Own["hit", ranger]:distance(), Own["holo", entity]:isValid())
      Other = Own["chip", entity]
      print(Other:getClass(), round(Other:pos():z()), Other:id() == Own["id", number], Other != entity(), entity(Other:id()) == Other)`;
    const sim = await withE2(
      script(`Own["body", entity] = entity():isWeldedTo() Own["chip", entity] = entity() Own["id", number] = entity():id()
      Own["hit", ranger] = rangerOffset(99, vec(50, 0, 30), vec(0, 0, -1)) Own["holo", entity] = holoCreate(1)
      print(Own["holo", entity] == holoEntity(1), Own["chip", entity] == entity())`),
      { chips: { reader: { language: "e2", source: script(reader) } } },
    );
    expect(outputOf(sim, "chip")).toEqual(["1\t1"]);
    expect(outputOf(sim, "reader")).toEqual(["base\t30\t0", "gmod_wire_expression2\t12\t1\t1\t1"]);
  });

  test("listing and removing", async () => {
    const runtime = await chipsWithTables({
      a: `T = Own T["x", number] = 1 T["s", string] = "a" T["y", number] = 2 H = gTable("h") H["x", number] = 3`,
    });
    const source = `T = Own foreach (K:string, V:number = T) { print(K, V) } print(T:toTable():keys():concat())
      print(T:removeNumber("x"), T:count()) gRemoveAllNumbers("g") print(T:count(), gTable("h"):count())
      gRemoveAll() print(T:count(), gTable("h"):count()) T["z", number] = 5`;
    expect(ask(runtime, source)).toEqual(["nx\t1", "ny\t2", "xsy", "1\t2", "1\t1", "0\t0"]);
    expect(ask(runtime, `print(Own:toTable():keys():concat())`)).toEqual(["z"]);
  });

  test("the older functions use the chosen group's gTable", async () => {
    const runtime = await chipsWithTables({
      a: 'gSetGroup("g") gSetVec(1, vec(7)) gShare(1) gSetStr("k", "v") gSetNum("k", 2)',
    });
    const source = `print(Own[1, vector]:x(), Public["k", string], gGetNum("k"), gGetGroup())
      gSetGroup("g") gShare(1) gDeleteAllStr() print(gDeleteNum("k"), Public:count())`;
    expect(ask(runtime, source)).toEqual(["7\tv\t0\tdefault", "2\t0"]);
  });

  test("gTableSafe is shared only by chips with the same code", async () => {
    const source = 'T = gTableSafe(1) T["n", number] = T["n", number] + 1 print(T["n", number])';
    const runtime = await chipsWithTables({
      a: source,
      b: { source: `${source} # remark`, owner: "b" },
      c: `${source} X = 1`,
    });
    expect(["a", "b", "c"].flatMap((name) => outputOf(runtime, name))).toEqual(["1", "2", "1"]);
  });
});

describe("arrays and tables", () => {
  test("changes through any reference reach every chip of the owner", async () => {
    const runtime = await chipsWithTables({
      a: `@persist T:table
        if (first()) { T = table("list" = array()) T["self", table] = T Own["t", table] = T }
        event tick() { T["list", array]:pushNumber(1) }`,
      b: `@persist R:array
        if (first()) { R = Own["t", table]["self", table]["list", array] }
        event tick() { R:pushNumber(2) R[-1, string] = "odd" print(R:concat()) }`,
    });
    runtime.step(2);
    expect(outputOf(runtime, "b")).toEqual(["12", "1212"]);
    expect(ask(runtime, `print(Own["t", table]["list", array][-1, string])`)).toEqual(["odd"]);
  });

  test("no library function changes a shared array or table unnoticed", async () => {
    const ARGUMENTS = { number: "2", string: '"k"', array: "array(9)", table: "table(9)" };
    const calls = [...Library.shared.names]
      .filter((name) => /^[a-z]\w*$/.test(name))
      .flatMap((name) => Library.shared.lookup(name))
      .filter(({ receiver, generic }) => ["array", "table"].includes(receiver) && (generic ?? "number") === "number")
      .filter(({ parameters }) => parameters.every((type) => type in ARGUMENTS))
      .map(({ receiver, name, parameters }) => [receiver, `:${name}(${parameters.map((type) => ARGUMENTS[type])})`]);
    const all = [...calls, ["array", "[2, number] = 7"], ["table", '["k", number] = 7']];
    const initial = { array: "array(3, 1, 2)", table: 'table(1 = 3, 2 = 1, 3 = 2, "k" = 4)' };
    const each = (line) => all.map(([type, call], i) => line(`Own[${i}, ${type}]`, type, call)).join("\n");
    const runtime = await chipsWithTables({
      maker: each((value, type) => `${value} = ${initial[type]}`),
      changer: each((value, _, call) => `try { ${value}${call} } catch (E) {} print(${value}:toString())`),
      reader: each((value) => `print(${value}:toString())`),
    });
    expect(outputOf(runtime, "reader")).toHaveLength(all.length);
    expect(outputOf(runtime, "reader")).toEqual(outputOf(runtime, "changer"));
  });

  test("a collection that leaves every gTable is freed, and a chip keeps its own copy", async () => {
    const runtime = await chipsWithTables({
      a: `@persist Kept:table
        event tick() {
          T = table("text" = "x":repeat(30000)) T["self", table] = T Own["t", table] = T
          if (!Kept) { Kept = T } else { Kept["n", number] = 1 }
        }`,
    });
    // Together, these ticks store more than an owner may keep.
    runtime.step(150);
    expect(outputOf(runtime, "a")).toEqual([]);
    expect(ask(runtime, `print(Own["t", table]:count())`)).toEqual(["2"]);
  });
});

describe("owners", () => {
  test("only a public gTable crosses, and another owner's array is a copy", async () => {
    const runtime = await chipsWithTables({ a: `Own["n", number] = 1 Public["r", array] = array(5)` });
    const source = `R = Public["r", array] R:pushNumber(6) print(R:concat(), Own["n", number])`;
    expect(ask(runtime, source, "other")).toEqual(["56\t0"]);
    expect(ask(runtime, `print(Public["r", array]:concat())`)).toEqual(["5"]);
  });

  test("an owner's full memory leaves other owners their own, and is free again after a removal", async () => {
    const fill = `S = "x":repeat(500000) for (I = 1, 9) { Public[I, string] = S } print(Public:count())`;
    const runtime = await chipsWithTables({ a: { source: fill, quota: { load: 1e8 } } });
    expect(outputOf(runtime, "a")).toEqual([expect.stringContaining("may keep 4 MB"), "8"]);
    const store = `@strict\nOwn["s", string] = "x":repeat(300000)`;
    expect(ask(runtime, store).at(-1)).toMatch(/^fault: There is no room/);
    expect(ask(runtime, `${store} Public:clear()`, "other")).toEqual([]);
    expect(ask(runtime, store)).toEqual([]);
  });

  test.each([
    ["a long string", `Public["k", string] = "x":repeat(900000)`],
    ["a long array", `R = array() for (I = 1, 2400) { R[I, number] = 0 } Public["k", array] = R`],
    ["many tables", `T = table() for (I = 1, 130) { T:pushTable(table()) } Public["k", table] = T`],
    ["many keys", `for (I = 1, 3000) { Public[I, number] = I }`],
  ])("%s from another owner takes under half of a reader's soft quota", async (_, source) => {
    const reader = `event tick() { T = Public
      for (I = 1, 10) { S = T["k", string] R = T["k", array] U = T["k", table] } foreach (K:string, V:number = T) {} }`;
    const runtime = await chipsWithTables({ filler: { source, owner: "other", quota: { load: 1e8 } }, reader });
    runtime.step(2);
    expect(outputOf(runtime, "filler")).toEqual([]);
    expect(runtime.inspect("reader").fault).toBeUndefined();
    expect(runtime.signal("reader.quota.fuel")).toBeLessThan(250_000);
  });

  test("a chip without the share family neither reads nor writes", async () => {
    const source = `Own["b", array] = array() print(Own["a", number], Own:count())`;
    const runtime = await chipsWithTables({
      a: `Own["a", number] = 1`,
      b: { source, disable: ["share"] },
      c: { source: `@strict\n${source}`, disable: ["share"] },
    });
    expect(outputOf(runtime, "b")).toEqual(["0\t0"]);
    expect(outputOf(runtime, "c")).toEqual([expect.stringContaining('"share" functions are switched off')]);
  });
});

describe("transactions and saved state", () => {
  const COUNTER = `@persist R:array
    if (first()) { if (!Own:count()) { Own["r", array] = array() } R = Own["r", array] }
    event tick() { R:pushNumber(R:count()) Own["n", number] = R:count() }`;
  const stateOf = (runtime) => ask(runtime, `print(Own["r", array]:concat(), Own["n", number])`)[0];

  test("a faulted run, a refused reload, a trial run and a refused chip change nothing", async () => {
    const spoil = `Own["r", array]:clear() Own["n", number] = 99`;
    const runtime = await chipsWithTables({ a: COUNTER, b: `event tick() { ${spoil} error("stop") }` });
    runtime.step(2);
    expect(runtime.reload("a", script(`${spoil} event tick() { error("stop") }`)).ok).toBe(false);
    expect(() => addE2(runtime, "c", { source: script(spoil), inputs: { Missing: 1 } })).toThrow("Missing");
    expect(runtime.reload("a", script(COUNTER)).ok).toBe(true);
    expect(stateOf(runtime)).toBe("01\t2");
  });

  test("a snapshot can be restored twice", async () => {
    const runtime = await chipsWithTables({ a: COUNTER, b: COUNTER });
    runtime.step(1);
    const snapshot = runtime.snapshot();
    for (let round = 0; round < 2; round++) {
      runtime.step(1);
      expect(stateOf(runtime)).toBe("0123\t4");
      runtime.restore(snapshot);
    }
  });

  test.each([
    ["exact", true],
    ["portable", false],
  ])("the %s layer of a save keeps the gTables", async (layer, trusted) => {
    const runtime = await chipsWithTables({ a: COUNTER, b: COUNTER });
    runtime.step(1);
    const resumed = await ChipRuntime.resume(runtime.save(), { trusted });
    resumed.step(1);
    expect([resumed.resumed, stateOf(resumed)]).toEqual([layer, "0123\t4"]);
  });
});
