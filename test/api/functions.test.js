import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defineApi } from "../../runtime/standalone/index";
import { shopGame } from "../support/shop-api";
import { SEEDED, simulate } from "../support/simulation";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

async function shop(source, options) {
  const game = shopGame();
  return { game, chips: await runtimeWith({ chip: source }, { api: game.api, ...options }) };
}

describe("a query", () => {
  test("answers at once, with lists and records", async () => {
    const { chips } = await shop('print(price("pear"), stock())');
    expect(logOf(chips)).toEqual(['5 [{ item: "apple", price: 3 }, { item: "pear", price: 5 }]']);
  });

  test("returns to the script any value that the script gave it", async () => {
    const type = { n: "number", b: "boolean", s: "string", v: "vector", a: "angle", list: [["number"]] };
    const received = [];
    const echo = { params: { value: type }, returns: type, query: ({ value }) => received.push(value) && value };
    const api = defineApi({ functions: { echo } });
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0);
    const triple = fc.tuple(number, number, number);
    const list = fc.array(fc.array(number));
    const value = fc.record({
      n: number,
      b: fc.boolean(),
      s: fc.string({ unit: "binary" }),
      v: triple,
      a: triple,
      list,
    });
    await fc.assert(
      fc.asyncProperty(value, async (sent) => {
        const source = `const { v, a, ...rest } = ${JSON.stringify(sent)};
          const back = echo({ ...rest, v: vec(...v), a: ang(...a) });
          echo({ ...back, v: back.v.mul(1), a: back.a.mul(1) });`;
        expect(faultIn(await runtimeWith({ chip: source }, { api }))).toBeUndefined();
        expect(received.splice(0)).toEqual([{ ...sent }, { ...sent }]);
      }),
      { ...SEEDED, numRuns: 25 },
    );
  });

  test.each([
    ["price(5)", "In the call of price, item: Expected a string, not 5."],
    ["price()", "In the call of price, item: This is missing; it must be a string."],
    ["earn(0 / 0)", "amount: Expected a finite number"],
    ['price("plum")', "The result of price: This is missing; it must be a finite number."],
    ['door("north").turn.call("north", 1)', "Expected a handle of the type Door"],
  ])("%s throws an error that names the cause", async (call, message) => {
    expect(faultIn((await shop(call)).chips).message).toContain(message);
  });

  test("that throws faults only its caller, at the line of the call", async () => {
    const api = defineApi({ functions: { risky: { returns: "number", query: () => [].missing.value } } });
    const counter = 'const n = output("N", 0); onTick(() => n.value++);';
    const chips = await runtimeWith({ chip: "onTick(() => {\n risky();\n});", other: counter }, { api });
    chips.step(3);
    expect([faultIn(chips).line, chips.signal("other.N")]).toEqual([2, 3]);
  });

  test("costs its declared price", async () => {
    const fuels = [];
    for (const fuel of [0, 12_345]) {
      const api = defineApi({ functions: { one: { returns: "number", fuel, query: () => 1 } } });
      const chips = await runtimeWith({ chip: "onTick(() => one())" }, { api });
      chips.step();
      fuels.push(chips.signal("chip.quota.fuel"));
    }
    expect(fuels[1] - fuels[0]).toBe(12_345);
  });

  test("cannot change the runtime", async () => {
    const api = defineApi({ functions: { cheat: { returns: "number", query: () => chips.remove("chip") } } });
    const chips = await runtimeWith({ chip: "onTick(() => cheat())" }, { api });
    chips.step();
    expect(faultIn(chips).message).toContain("may not change");
  });

  test("is switched off with the host family", async () => {
    const { chips } = await shop('price("pear")', { disable: ["host"] });
    expect(faultIn(chips).message).toContain('"host"');
  });
});

describe("a command", () => {
  test("is called when its run commits, and never for a run that faults", async () => {
    const { game, chips } = await shop('let n = 0; onTick(() => { earn(10); if (++n === 3) throw new Error("x"); });');
    chips.step(5);
    expect(game.gold).toEqual({ chip: 20 });
  });

  test("is called once for a reload's top level, and never for a trial run or a refused reload", async () => {
    const { game, chips } = await shop("");
    expect(chips.reload("chip", "earn(1); onTick(() => missing());").ok).toBe(false);
    expect(chips.reload("chip", "earn(10); onTick(() => earn(100));").ok).toBe(true);
    expect(game.gold).toEqual({ chip: 10 });
  });

  test("is not called for a chip whose options are rejected", async () => {
    const { game, chips } = await shop("");
    expect(() => chips.add("other", { source: 'earn(1); param("Kp", 1)', params: { Kd: 1 } })).toThrow("no such param");
    const scene = { chips: { chip: { source: "earn(1)" } }, wires: { "chip.In": "chip.Out" } };
    await expect(simulate(scene, { api: game.api })).rejects.toThrow('no signal "In"');
    const sim = await simulate({}, { api: game.api });
    expect(() => sim.add(scene)).toThrow('no signal "In"');
    expect([game.gold, Object.keys(chips.report().chips)]).toEqual([{}, ["chip"]]);
  });

  test("is called once for a top level that a host function makes run twice", async () => {
    const functions = { roll: { returns: "number", fuel: 0, call: () => 4 } };
    const { game } = await shop("earn(roll())", { functions });
    expect(game.gold).toEqual({ chip: 4 });
  });

  test("has taken effect when the next chip runs", async () => {
    const { chips } = await shop('onTick(() => door("north").turn(5))');
    chips.add("reader", { source: 'onTick(() => print(door("north").angle()))' });
    chips.step(2);
    expect(logOf(chips, "reader")).toEqual(["5", "10"]);
  });

  test("that throws halts only its caller, and cancels that run's later commands", async () => {
    const { game, chips } = await shop("onTick(() => {\n earn(1); earn(-1); earn(2);\n});");
    chips.add("other", { source: "onTick(() => earn(1))" });
    chips.step(3);
    expect(faultIn(chips)).toMatchObject({ line: 2, message: "earn: A chip cannot earn less than nothing" });
    expect(game.gold).toEqual({ chip: 1, other: 3 });
  });

  test("may change the runtime after all chips have run, and an invalid change is only logged", async () => {
    const api = defineApi({ functions: { evict: { command: () => chips.remove("victim") } } });
    const ran = [];
    const chips = await runtimeWith(
      { chip: "onTick(() => { evict(); evict(); })", victim: "onTick(() => print(1))" },
      { api },
    );
    chips.on("log", ({ chip }) => ran.push(chip));
    chips.step();
    expect([ran, Object.keys(chips.report().chips)]).toEqual([["victim", "chip"], ["chip"]]);
    expect(logOf(chips)[0]).toContain('There is no chip "victim"');
  });

  test("cannot step the runtime", async () => {
    const api = defineApi({ functions: { hurry: { command: () => chips.step() } } });
    const chips = await runtimeWith({ chip: "onTick(() => hurry())" }, { api });
    chips.step();
    expect([chips.ticks, faultIn(chips).message]).toEqual([1, expect.stringContaining("A command cannot")]);
  });
});

describe("a handle", () => {
  test("is one object for each of the game's, and is null for none", async () => {
    const { chips } = await shop(
      'print(door("north") === door("north"), door("north") === door("south"), door("up"), door("north"))',
    );
    expect(logOf(chips)).toEqual(['true false null Door("north")']);
  });

  test("goes stale when the game no longer finds its object", async () => {
    const { game, chips } = await shop(`const north = door("north");
      onTick(() => {
        print(north.isValid());
        for (const use of [() => north.angle(), () => north.turn(1)]) try { use(); } catch (error) { print(error.message); }
      });`);
    chips.step();
    game.doors.delete("north");
    chips.step();
    const stale = 'The Door "north" no longer exists';
    expect(logOf(chips)).toEqual(["true", "false", stale, stale]);
  });

  test("that goes stale between a command's call and its commit skips the command", async () => {
    const { game, chips } = await shop('const north = door("north"); north.destroy(); north.turn(5); earn(1);');
    expect([faultIn(chips), game.gold]).toEqual([undefined, { chip: 1 }]);
    expect(logOf(chips)[0]).toContain("Door.turn was skipped");
  });

  test("may be null only where its type has a question mark", async () => {
    const Door = { find: (name) => ({ name }), id: ({ name }) => name };
    const functions = {
      missing: { returns: "Door", query: () => undefined },
      nameOf: { params: { door: "Door?" }, returns: "string", query: ({ door }) => door?.name ?? "none" },
    };
    const api = defineApi({ functions, handles: { Door } });
    const chips = await runtimeWith({ chip: "print(nameOf(null), nameOf()); missing();" }, { api });
    expect(logOf(chips)).toEqual(["none none"]);
    expect(faultIn(chips).message).toContain("The result of missing: This is missing; it must be a handle");
  });

  test("can be persisted", async () => {
    const { chips } = await shop('persist({ door: door("south") })');
    chips.reload("chip", 'print(persist({ door: null }).door === door("south"))');
    expect(logOf(chips)).toEqual(["true"]);
  });

  test("takes no memory for long after its object has gone", async () => {
    let newest = 0;
    const Shell = { find: (id) => (id === newest ? { id } : undefined), id: ({ id }) => id };
    const api = defineApi({
      functions: { fire: { returns: "Shell", query: () => ({ id: ++newest }) } },
      handles: { Shell },
    });
    const chips = await runtimeWith({ chip: "onTick(() => { for (let i = 0; i < 10; i++) fire(); })" }, { api });
    const memories = [100, 400].map((ticks) => chips.step(ticks) ?? chips.signal("chip.quota.memory"));
    expect(memories[1]).toBeLessThan(1.5 * memories[0]);
  });
});

describe("an embedder's function", () => {
  test("replaces a function of the script API that has its name", async () => {
    const api = defineApi({ functions: { gravity: { returns: "number", query: () => 9.81 } } });
    const functions = { tickRate: { returns: "number", fuel: 0, call: () => -1 } };
    expect(logOf(await runtimeWith({ chip: "print(gravity(), tickRate())" }, { api, functions }))).toEqual(["9.81 -1"]);
  });

  test("does not break E2's library, which uses the function that it replaces", async () => {
    const api = defineApi({ functions: { output: { command() {} }, onTick: { command() {} } } });
    const chips = await runtimeWith({ chip: { language: "e2", source: "@outputs N\nevent tick() { N++ }" } }, { api });
    chips.step(3);
    expect(chips.signal("chip.N")).toBe(3);
  });
});

const query = () => 1;

test.each([
  [{ function: {} }, 'function: Unknown key. Did you mean "functions"?'],
  [
    { functions: { f: { returns: "numbr", query } } },
    'functions.f.returns: There is no type "numbr". Did you mean "number"?',
  ],
  [
    { functions: { f: { params: { a: ["number", "string"] }, command: query } } },
    "functions.f.params.a: A list type has exactly one",
  ],
  [{ functions: { f: { params: { a: Number }, command: query } } }, "functions.f.params.a: Expected a type"],
  [{ functions: { f: { returns: "number" } } }, 'functions.f: A function needs either "query" or "command"'],
  [{ functions: { f: { query } } }, 'functions.f: A query needs "returns"'],
  [{ functions: { f: { returns: "number", command: query } } }, "functions.f.returns: A command cannot return"],
  [{ functions: { "my function": { command: query } } }, "A name has up to 64 letters"],
  [{ functions: { delete: { command: query } } }, "functions.delete: JavaScript or TypeScript already uses this name"],
  [{ handles: { Map: { find: query, id: query } } }, "handles.Map: JavaScript or TypeScript already uses this name"],
  [{ events: { hit: { by: "Player" } } }, 'events.hit.by: There is no type "Player"'],
  [{ events: { hit: {} }, eventDescriptions: { hti: "" } }, 'Did you mean "hit"?'],
  [{ handles: { door: { find: query, id: query } } }, "starts with a capital letter"],
  [{ handles: { Door: { find: query } } }, "handles.Door.id: Expected a function"],
  [{ handles: { Door: { find: query, id: query, methods: { isValid: { command: query } } } } }, "already has a method"],
])("defineApi rejects %j", (declaration, message) => {
  expect(() => defineApi(declaration)).toThrow(message);
});
