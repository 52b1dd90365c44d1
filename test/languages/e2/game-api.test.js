import { describe, expect, test } from "vitest";
import { compileScript } from "../../../runtime/chip/index";
import { defineApi, Simulation } from "../../../runtime/index";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { ChipRuntime } from "../../../runtime/standalone/index";
import { blocksIn } from "../../support/manual";
import { shopGame } from "../../support/shop-api";
import { simulate } from "../../support/simulation";
import { faultIn, logOf, runtimeWith } from "../../support/standalone";

const standalone = (source, api, chip) => runtimeWith({ chip: { source, language: "e2", ...chip } }, { api });

const simulation = (source, api, chip) =>
  simulate(
    {
      world: { tickrate: 60 },
      bodies: { crate: { box: [10, 10, 10], mass: 7 } },
      chips: { chip: { source, language: "e2", on: "crate", ...chip } },
    },
    { api },
  );

/** The log of a script that must not fault. */
async function printed(source, api, create = standalone) {
  const chips = await create(source, api);
  expect(faultIn(chips)).toBeFalsy();
  return logOf(chips);
}

const named = (objects) => ({ find: (id) => objects.find((each) => each.id === id), id: (each) => each.id });

/** An API whose function `echo` returns its argument. `received` holds what the game saw. */
function echoGame(type) {
  const received = [];
  const lamps = [{ id: 1 }, { id: 2 }];
  const query = ({ value }) => received[received.push(value) - 1];
  const api = defineApi({
    functions: {
      echo: { params: { value: type }, returns: type, query },
      lamp: { params: { id: "number" }, returns: "Lamp?", query: ({ id }) => lamps[id - 1] },
    },
    handles: { Lamp: named(lamps) },
  });
  return { api, received };
}

describe.each([
  ["a standalone runtime", standalone],
  ["a simulation", simulation],
])("in %s", (_, create) => {
  test("a script calls queries, commands and methods", async () => {
    const game = shopGame();
    const source = `earn(price("pear") * 2)
      North = door("north")
      North:turn(30)
      print(North:id(), North:angle(), North, stock()[2, table]["item", string])`;
    expect(await printed(source, game.api, create)).toEqual(['north\t0\tDoor("north")\tpear']);
    expect([game.gold.chip, game.doors.get("north").angle]).toEqual([10, 30]);
  });

  test("an event block gets the fields in order", async () => {
    const game = shopGame();
    const source = `@outputs Count
      event opened(By:string) { Count++, print(By, By:length()) }
      event knocked(Door:door, At:vector) { Door:turn(At:length()) }`;
    const chips = await create(source, game.api);
    chips.emit("chip", "opened", { by: "é" });
    chips.emit("chip", "knocked", { at: [3, 4, 0], door: game.doors.get("south") });
    chips.step();
    expect([logOf(chips), chips.signal("chip.Count"), game.doors.get("south").angle]).toEqual([["é\t2"], 1, 5]);
  });

  test("handles survive a hot reload in variables, arrays and tables", async () => {
    const game = shopGame();
    const head = "@persist D:door R:array T:table\n";
    const chips = await create(`${head}D = door("north") R = array(D) T["d", door] = door("south")`, game.api);
    chips.reload("chip", `${head}D:turn(1) R[1, door]:turn(2) T["d", door]:turn(4) print(D == door("north"))`);
    expect([...game.doors.values()].map(({ angle }) => angle)).toEqual([3, 4]);
    expect(logOf(chips).at(-1)).toBe("1");
  });

  test("a disabled family does nothing, unless the script is @strict", async () => {
    const game = shopGame();
    const source = 'earn(1) print(price("pear"), door("north"), stock():count())\nevent opened(By:string) {}';
    const disable = ["host", "event"];
    const lenient = await create(source, game.api, { disable });
    expect([faultIn(lenient) || undefined, logOf(lenient), game.gold]).toEqual([undefined, ["0\t(null)\t0"], {}]);
    for (const [family, line] of [
      ["host", 2],
      ["event", 3],
    ]) {
      const strict = await create(`@strict\n${source}`, game.api, { disable: [family] });
      expect(faultIn(strict)).toMatchObject({ line, message: expect.stringContaining(`"${family}"`) });
    }
  });
});

test.each([
  ["exact", true],
  ["portable", false],
])("handles and event blocks work after a save's %s resume", async (resumed, trusted) => {
  const game = shopGame();
  const source = `@persist D:door
    event knocked(Door:door, At:vector) { D = Door }
    event opened(By:string) { D:turn(5) }`;
  const before = await standalone(source, game.api);
  before.emit("chip", "knocked", { door: game.doors.get("south"), at: [0, 0, 0] });
  before.step();
  const chips = await ChipRuntime.resume(before.save(), { api: game.api, trusted });
  chips.emit("chip", "opened", { by: "red" });
  chips.step();
  expect([chips.resumed, game.doors.get("south").angle]).toEqual([resumed, 5]);
});

test("a recording of an E2 chip replays without the game", async () => {
  const source = 'event opened(By:string) { print(By, price("pear"), door("north"):isValid()) }';
  const sim = await simulate({ chips: { chip: { source, language: "e2" } } }, { api: shopGame().api, record: true });
  sim.emit("chip", "opened", { by: "red" });
  sim.step();
  const replay = await Simulation.replay(sim.recording());
  replay.step();
  expect(logOf(replay)).toEqual(["red\t5\t1"]);
});

test("the manual's script runs with the manual's API", async () => {
  const gate = { id: "gate", angle: 0 };
  const methods = {
    angle: { returns: "number", query: (door) => door.angle },
    turn: { params: { degrees: "number" }, command: (door, { degrees }) => (door.angle += degrees) },
  };
  const api = defineApi({
    functions: { doors: { returns: ["Door"], query: () => [gate] } },
    handles: { Door: { ...named([gate]), methods } },
    events: { knocked: { door: "Door", by: "string" } },
  });
  const chips = await standalone(
    blocksIn("docs/e2-api.md", "e2").find((block) => block.includes("knocked")),
    api,
  );
  const angles = ["friend", "foe"].map((by) => {
    chips.emit("chip", "knocked", { door: gate, by });
    chips.step();
    return gate.angle;
  });
  expect([logOf(chips), angles]).toEqual([["gate"], [90, 0]]);
});

describe("values", () => {
  test.each([
    ["number", "-2.5", -2.5, "V", "-2.5"],
    ["boolean", "7", true, "V", "1"],
    ["boolean", "0", false, "V", "0"],
    ["string", '"añ😀"', "añ😀", "V, V:length()", "añ😀\t7"],
    ["string", "toChar(233)", "é", "V:length()", "2"],
    ["vector", "vec(1, 2, 3)", [1, 2, 3], "V:z()", "3"],
    ["angle", "ang(1, 2, 3)", [1, 2, 3], "V:yaw()", "2"],
    [["boolean"], "array(1, 0)", [true, false], "V", "array(1, 0)"],
    [["string"], "array()", [], "V:count()", "0"],
    [["Lamp?"], "array(lamp(2), nolamp())", [{ id: 2 }, null], "V[1, lamp]:id(), V:count()", "2\t2"],
    [[["number"]], "table(array(1), array(2, 3))", [[1], [2, 3]], "V[2, array][2, number]", "3"],
    [
      [{ on: "boolean", lamp: "Lamp" }],
      'table(table("lamp" = lamp(1), "on" = 1, "extra" = 5))',
      [{ on: true, lamp: { id: 1 } }],
      'V[1, table]["lamp", lamp], V[1, table]:keys()',
      'Lamp(1)\tarray("on", "lamp")',
    ],
  ])("the type %j passes both ways", async (type, argument, seen, expression, text) => {
    const { api, received } = echoGame(type);
    expect(await printed(`V = echo(${argument}) print(${expression})`, api)).toEqual([text]);
    expect(received).toEqual([seen]);
  });

  test("a body is an entity, and the chip stands for its carrier", async () => {
    const { api, received } = echoGame("body");
    const source = "print(echo(entity()):mass(), echo(noentity()):isValid())";
    expect([await printed(source, api, simulation), received]).toEqual([["7\t0"], ["crate", ""]]);
  });

  test.each([
    ["number", "0 / 0", "Value must be a finite number"],
    [["number"], 'array(1, "2")', "Value[2] must have the type number"],
    [["Lamp"], "array(entity())", "Value[1] must have the type Lamp"],
    [[{ x: "number" }], 'table(table("X" = 1))', 'Value[1]["x"] is missing; it must have the type number'],
  ])("an argument that does not fit %j is an error that names the part", async (type, argument, message) => {
    const { api, received } = echoGame(type);
    const chips = await standalone(`\necho(${argument})`, api);
    expect(faultIn(chips)).toMatchObject({ line: 2, message: `In the call of echo, ${message}` });
    expect(received).toEqual([]);
  });
});

describe("a handle type", () => {
  test.each([
    ['N == door("north"), N == S, N != S, Unset == nodoor(), N == Unset', "1 0 1 1 0"],
    ["N ? 1 : 0, !Unset, (Unset ?: S):id(), Unset:isValid(), Unset:id():length()", "1 1 south 0 0"],
    ["other(N):id(), N:isNorth(), (F(N)[door]):id()", "south 1 north"],
    ["R[1, door]:id(), R[1, entity]:isValid(), R[2, door], R[3, door], R:indexOf(S)", "north 0 (null) (null) 4"],
    ["R:popDoor():id(), select(2, N, S):id(), changed(N)", "south south 1"],
    ["table(N)[1, door]:id(), table(N)[1, entity], table(N):typeids()[1, string]", "north (null) <Door>"],
    ['toString(N), format("%s", S), array(N):concat()', 'Door("north") Door("south") Door("north")'],
    ['"price"("pear")[number], ("an" + "gle")(N)[number]', "5 0"],
  ])("gives %s", async (expressions, expected) => {
    const source = `@persist Unset:door
      N = door("north") S = door("south") R = array(N, entity(), vec2(), S)
      function door other(D:door) { return D == N ? S : N }
      function number door:isNorth() { switch (This) { case N, return 1 default, return 0 } }
      F = function(D:door) { return D }
      print(${expressions})`;
    expect(await printed(source, shopGame().api)).toEqual([expected.replaceAll(" ", "\t")]);
  });

  test("is an item type of foreach", async () => {
    const source = `foreach (I, D:door = array(door("north"))) { print(D:id()) }
      foreach (K, D:door = table("a" = 1, "b" = door("south"))) { print(K, D:id()) }`;
    expect(await printed(source, shopGame().api)).toEqual(["north", "b\tsouth"]);
  });

  test("is left out of what a table sends through a port or to JSON", async () => {
    const source = `@outputs T:table
      T = table("n" = 1, "d" = door("north"), "r" = array(door("south")))
      print(jsonEncode(T), vonEncode(T), vonError())`;
    const chips = await standalone(source, shopGame().api);
    chips.add("reader", { source: '@inputs T:table\nprint(T:keys(), T["r", array]:count())', language: "e2" });
    chips.set("reader.T", chips.signal("chip.T"));
    chips.step();
    expect(logOf(chips)).toEqual(['{"n":1,"r":[]}\t\tvON: a value of this type cannot be encoded']);
    expect(logOf(chips, "reader").at(-1)).toBe('array("n", "r")\t0');
  });
});

describe("errors", () => {
  const STALE = `@persist D:door
    if (first()) { D = door("north") D:destroy() }
    event tick() { print(D ? 1 : 0, D:id(), D:angle(), nodoor():angle()) D:turn(1) }`;

  test("a stale or null handle is a soft error", async () => {
    const chips = await standalone(STALE, shopGame().api);
    chips.step();
    expect([faultIn(chips) || undefined, logOf(chips)]).toEqual([undefined, ["0\tnorth\t0\t0"]]);
    const strict = await standalone(`@strict\n${STALE}`, shopGame().api);
    strict.step();
    expect(faultIn(strict)).toMatchObject({ line: 4, message: 'The Door "north" no longer exists' });
  });

  const fail = () => {
    throw new Error("Fermé");
  };
  const failing = defineApi({
    functions: {
      ask: { returns: "number", query: fail },
      Order: { command: fail },
      lamp: { returns: "Lamp", query: () => ({ id: 1 }) },
    },
    handles: { Lamp: { ...named([{ id: 1 }]), methods: { ask: { returns: "number", query: fail } } } },
  });

  test.each(["ask()", "lamp():ask()", "order()"])("%s throws, and faults a script without @strict", async (call) => {
    const fault = faultIn(await standalone(`# ${call}\n${call}`, failing));
    expect(fault).toMatchObject({ kind: "error", line: 2, message: expect.stringMatching(/Fermé$/) });
  });

  test("try catches a query's error", async () => {
    expect(await printed('try { ask() } catch (E) { print(E == "Fermé") }', failing)).toEqual(["1"]);
  });

  test.each([
    ['A = 1\nB = prise("pear")', "2:5", 'This game does not have prise(string). Did you mean "price"?'],
    ["price(1)", "1:1", "price(number). Its signature is price(Item:string): number."],
    ['door("a"):trun(1)', "1:11", 'door:trun(number). Did you mean "turn"?'],
    ['door("a"):paint()', "1:11", "door:paint(). There are: angle, turn, destroy, isValid, id, toString."],
    ['turn(door("a"), 1)', "1:1", "It has the method door:turn(Degrees:number)."],
    ['door("a"):Turn(1)', "1:11", "a method name, which begins with a lower-case letter"],
    ["event opend(By:string) {}", "1:1", 'event opend. Did you mean "opened"?'],
    ["event knocked(D:door) {}", "1:1", "must be declared as knocked(Door:door, At:vector)"],
    ["event knocked(D:Door) {}", "1:17", "a type, which begins with a lower-case letter"],
    ["@persist D:dor", "1:10", 'the type "dor". Did you mean "door"?'],
    ["@outputs D:door", "1:10", "A port cannot carry a handle of the type door"],
    ['D = door("a")\nD = entity()', "2:1", "must have the type door, not entity"],
    ["A = earn(1)", "1:5", "This expression has no value"],
    ["eanr(1)\nstok()", "1:1", 'Did you mean "earn"? At line 2: This game does not have stok(). Did you mean "stock"?'],
  ])("%j does not compile", async (source, place, message) => {
    const fault = await compileScript("a.e2", source, "e2", () => undefined, shopGame().api.schema);
    expect([fault.kind, `${fault.line}:${fault.column}`]).toEqual(["syntax", place]);
    expect(fault.message).toContain(message);
  });
});

describe("names", () => {
  const constants = (...names) =>
    Object.fromEntries(names.map((name) => [name, { returns: "string", query: () => name }]));

  test("every name has a spelling in E2", async () => {
    const spellings = { GetPos: "getPos", NPCCount: "npcCount", _hidden: "hidden", _1: "x1", local: "local_" };
    Object.assign(spellings, { Tell: "tell_", tell: "tell", valueOf: "valueOf" });
    const api = defineApi({ functions: constants(...Object.keys(spellings)) });
    const source = Object.values(spellings).map((name) => `print(${name}())`);
    expect(await printed(source.join("\n"), api)).toEqual(Object.keys(spellings));
    expect(faultIn(await standalone("GetPos()", api)).message).toContain("write getPos(…)");
  });

  test("a game's function replaces E2's functions of that name, but no method or syntax", async () => {
    const api = defineApi({ functions: constants("vec", "curtime", "count", "table", "onTick", "persist") });
    const source = `function number rest(...T:table) { return T:count() }
      print(vec(), curtime(), count(), table(), onTick(), table("a" = 1):count(), rest(1, 2))`;
    expect(await printed(source, api)).toEqual(["vec\tcurtime\tcount\ttable\tonTick\t1\t2"]);
    expect(faultIn(await standalone("vec(1, 2, 3)", api)).message).toContain("Its signature is vec(): string.");
  });

  test("a script's function replaces the game's, and #ifdef finds the game's", async () => {
    const source = `function number price(Item:string) { return 99 }
      #ifdef door:turn(number)
      print(price("pear"))
      #endif
      #ifdef door:paint()
      print("painted")
      #endif`;
    expect(await printed(source, shopGame().api)).toEqual(["99"]);
  });

  test("a game's event replaces E2's, and is heard once after reset()", async () => {
    const api = defineApi({ events: { tick: { round: "number" }, removed: {}, Restart: {} } });
    const source = 'event tick(Round) { print(Round) } event removed() { print("no") } event restart() { reset() }';
    const chips = await standalone(source, api);
    chips.emit("chip", "Restart");
    chips.step(3);
    chips.emit("chip", "tick", { round: 4 });
    chips.step(3);
    expect(logOf(chips)).toEqual(["4"]);
  });

  test("a handle type takes the name of E2's type, which gets a prefix", async () => {
    const orc = { id: 5 };
    const api = defineApi({
      functions: { orc: { returns: "Entity", query: () => orc } },
      handles: { Entity: { ...named([orc]), methods: { pos: { returns: "string", query: () => "cave" } } } },
    });
    const source = `@persist Orc:entity Base:e2entity
      Orc = orc() Base = entity() R = array(Orc, Base)
      print(Orc:pos(), Base:mass(), R[1, entity]:id(), R[2, entity], R[2, e2entity]:mass(), Orc == noentity())`;
    expect(await printed(source, api, simulation)).toEqual(["cave\t7\t5\t(null)\t7\t0"]);
    expect(faultIn(await standalone("@persist E:entity\nE = entity()", api)).message).toContain("entity, not e2entity");
  });
});

test("the code and the fuel of a compilation do not grow with the parts of the API that the script leaves unused", () => {
  const measure = (count, source) => {
    const many = (prefix, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [prefix + i, value]));
    const get = { params: { key: "string" }, returns: "Type0", query() {} };
    const handles = many("Type", { ...named([]), methods: { get } });
    const api = defineApi({ functions: many("get", get), handles }).schema;
    let fuel = 0;
    const { code } = compileE2("a.e2", source, { read() {}, api, charge: (cost) => (fuel += cost) });
    return { fuel, code };
  };
  const source = 'A = get0("a"):get("b") T = table(A) if (A:isValid() & changed(T[1, type0])) { A:get("c") }';
  expect(measure(300, source)).toEqual(measure(1, source));
  const byName = 'Name = "get0" Name("a")[type0]';
  expect(measure(300, byName).fuel).toBeGreaterThan(measure(1, byName).fuel + 299 * 100);
});
