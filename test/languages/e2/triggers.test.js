import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withE2 } from "../../support/e2";
import { resumeSimulation } from "../../support/saves";
import { faultOf, logOf, SEEDED, simulate } from "../../support/simulation";

const e2 = (source, rest) => ({ source, language: "e2", ...rest });

/** A chip that runs each of `steps` as an execution of its own, all in the first tick. */
const inSteps = (directives, steps, rest) =>
  e2(`${directives}\nif (first()) {\n${steps.map((step) => `timer(0, function() { ${step} })`).join("\n")}\n}`, rest);

const PRINTS_X = e2("@inputs X\nif (~X) { print(X) }");

describe("a model of Wiremod's triggers", () => {
  const [OUTPUTS, INPUTS] = [
    ["P", "Q"],
    ["A", "B", "C", "D"],
  ];

  /**
   * Wiremod's rules. After an execution, its last wirelink write to each input triggers that input, and each output that
   * has changed triggers its wired inputs. A trigger fires `event input`, and then runs the script if `@trigger` allows.
   * Wiremod leaves the order within one execution open, and Tickchip takes the order of the inputs.
   */
  function expectedLog({ ticks, sources, triggers }) {
    const values = Object.fromEntries([...OUTPUTS, ...INPUTS].map((name) => [name, 0]));
    const log = [];
    for (const execution of ticks.flat()) {
      const written = Object.fromEntries(execution);
      for (const [i, input] of INPUTS.entries()) {
        const from = sources[i] ?? input;
        if (written[from] === undefined || (from !== input && written[from] === values[from])) continue;
        const delta = written[from] - values[input];
        values[input] = written[from];
        log.push(`event ${input}`);
        if (triggers.includes(input)) log.push(`${input} ${INPUTS.map((name) => values[name])} ${delta}`);
      }
      for (const output of OUTPUTS) values[output] = written[output] ?? values[output];
    }
    return log;
  }

  const statement = ([name, value]) =>
    OUTPUTS.includes(name) ? `${name} = ${value}` : `W["${name}", number] = ${value}`;

  const execution = fc.array(fc.tuple(fc.constantFrom(...OUTPUTS, "C", "D"), fc.nat(2)), { maxLength: 4 });
  const plans = fc.record({
    ticks: fc.array(fc.array(execution, { maxLength: 4 }), { minLength: 1, maxLength: 3 }),
    sources: fc.tuple(fc.constantFrom(...OUTPUTS), fc.constantFrom(...OUTPUTS)),
    triggers: fc.subarray(INPUTS),
    isSenderFirst: fc.boolean(),
  });

  test("a receiver sees the triggers that the model gives, wherever it is listed and across a snapshot", async () => {
    const property = fc.asyncProperty(plans, async (plan) => {
      const timers = plan.ticks.flatMap((executions, tick) =>
        executions.map(
          (each) => `timer(${tick + 1.5} * _TICKINTERVAL, function() { ${each.map(statement).join(", ")} })`,
        ),
      );
      const sender = e2(`@inputs W:wirelink\n@outputs P Q\nif (first()) {\n${timers.join("\n")}\n}`, {
        inputs: { W: "receiver" },
      });
      const receiver = e2(`@inputs A B C D\n@trigger ${plan.triggers.join(" ") || "none"}
        const Delta = ~A * $A + ~B * $B + ~C * $C + ~D * $D
        if (inputClk()) { print(inputClkName() + " " + array(A, B, C, D):concat(",") + " " + (Delta + 0)) }
        event input(Name:string) { print("event " + Name) }`);
      const sim = await simulate({
        chips: plan.isSenderFirst ? { sender, receiver } : { receiver, sender },
        wires: { "receiver.A": `sender.${plan.sources[0]}`, "receiver.B": `sender.${plan.sources[1]}` },
      });
      sim.step(2);
      const connecting = logOf(sim, "receiver").length;
      sim.step();
      const snapshot = sim.snapshot();
      sim.step(2);
      sim.restore(snapshot);
      sim.step(4);
      expect([faultOf(sim, "sender"), logOf(sim, "receiver").slice(connecting)]).toEqual([
        undefined,
        expectedLog(plan),
      ]);
      sim.dispose();
    });
    await fc.assert(property, { ...SEEDED, numRuns: 25 });
  });
});

describe("pulses", () => {
  const wired = (steps, receiver = PRINTS_X, source = "Y") =>
    simulate({
      chips: { sender: inSteps("@outputs Y V:vector", steps), chip: receiver },
      wires: { "chip.X": `sender.${source}` },
    });

  test("an output passes on eight changes in a tick, and then its last value", async () => {
    const sim = await wired(Array.from({ length: 12 }, (_, i) => `Y = ${i + 1}`));
    sim.step(2);
    expect(logOf(sim).join()).toBe("1,2,3,4,5,6,7,8,12");
  });

  test("a wire from a vector's component carries only that component's changes", async () => {
    const sim = await wired(["V = vec(1, 0, 0)", "V = vec(1, 5, 0)", "V = vec()"], PRINTS_X, "V.x");
    sim.step(2);
    expect(logOf(sim)).toEqual(["1", "0"]);
  });

  test("a TypeScript chip sees only each tick's last value", async () => {
    const sim = await wired(["Y = 1", "Y = 2"], { source: 'input("X", 0).onChange(print)' });
    sim.step(2);
    expect(logOf(sim)).toEqual(["2"]);
  });

  test("a run that faults sends nothing, and a paused chip misses a pulse", async () => {
    const faulting = await wired(["Y = 1", "Y = 0", 'error("no")']);
    faulting.step(2);
    const paused = await wired(["Y = 1", "Y = 0"]);
    paused.pause("chip");
    paused.step();
    paused.resume("chip");
    paused.step();
    // The one line is the trigger of the new wire.
    expect([logOf(faulting), logOf(paused)]).toEqual([["0"], ["0"]]);
  });

  test("a part reacts once to each pulse, also if another input changes with it", async () => {
    const sim = await simulate({
      world: { gravity: 0 },
      bodies: Object.fromEntries([..."abc"].map((name, i) => [name, { sphere: 1, pos: [10 * (i + 1), 0, 50] }])),
      parts: { finder: { type: "wireTargetFinder", on: "world", props: true, maxBogeys: 2 } },
      chips: {
        sender: e2("@inputs Go\n@outputs Hold Next\nif (~Go) { Hold = 1, Next = 1 }\nevent tick() { Next = 0 }"),
      },
      wires: { "finder.Hold": "sender.Hold", "finder.1-NextTarget": "sender.Next" },
    });
    sim.step();
    const before = sim.signal("finder.1_Ent");
    sim.set("sender.Go", 1);
    sim.step(2);
    expect([before, sim.signal("finder.1_Ent"), sim.signal("finder.1-NextTarget")]).toEqual(["a", "b", 0]);
  });

  test("pulses pass through a gate, clock a counter, and reach another chip, all in one tick", async () => {
    const sim = await simulate({
      parts: {
        inverter: { type: "gate", action: "not" },
        counter: { type: "gate", action: "increment", inputs: { A: 10 } },
      },
      chips: {
        sender: e2(`@inputs Go\n@outputs Y\nY = first() ? 1 : Y
          if (~Go) { for (I = 0, 5) { timer(0, function() { Y = !Y }) } }`),
        chip: PRINTS_X,
      },
      wires: { "inverter.A": "sender.Y", "counter.Clk": "inverter.Out", "chip.X": "counter.Out" },
    });
    sim.step();
    sim.set("sender.Go", 1);
    sim.step(2);
    expect(logOf(sim)).toEqual(["0", "10", "20", "30"]);
  });

  test("a pulse on its way to an earlier chip survives a save", async () => {
    const sim = await simulate({
      chips: { chip: PRINTS_X, sender: inSteps("@outputs Y", ["Y = 1", "Y = 0"]) },
      wires: { "chip.X": "sender.Y" },
    });
    sim.step();
    const resumed = await resumeSimulation(sim.save(), { trusted: true });
    resumed.step();
    expect(logOf(resumed)).toEqual(["0", "1", "0"]);
  });
});

describe("the order of runs", () => {
  test("runOnTick runs before event tick, even if it starts later", async () => {
    const sim = await withE2('if (tickClk()) { print("run") }\nevent tick() { print("event") runOnTick(1) }');
    sim.step(2);
    expect(logOf(sim)).toEqual(["event", "run", "event"]);
  });

  test("the main run sees what event input assigned, and then the input is restored", async () => {
    const source =
      "@inputs X\nif (~X) { print(X) interval(10) } if (clk()) { print(X) }\nevent input(_:string) { X = 7 }";
    const sim = await withE2(source, { chip: { inputs: { X: 2 } } });
    sim.step(2);
    expect(logOf(sim)).toEqual(["7", "2"]);
  });

  test("in a timer's own run, the last delay counts, and elsewhere the first", async () => {
    const sim = await withE2("@outputs Runs\nRuns += clk()\ninterval(100) interval(10)");
    sim.step(10);
    // 100 ms is 6.66 ticks, so the timer fires in ticks 7, 8 and 9.
    expect(sim.signal("chip.Runs")).toBe(3);
  });
});

describe("arrays and tables", () => {
  const sending = (type, steps, body) =>
    simulate({
      bodies: { crate: { sphere: 5 } },
      chips: {
        sender: inSteps(`@inputs E:entity\n@outputs X:${type}`, steps, { inputs: { E: "crate" } }),
        chip: e2(`@inputs X:${type}\n${body}`),
      },
      wires: { "chip.X": "sender.X" },
    });

  test("an assignment or a change triggers, and an untouched value does not", async () => {
    const steps = ['X["in", table] = table(1)', "", "X = X", 'X["in", table][1, number] = 2', ""];
    const sim = await sending("table", steps, 'if (~X) { print(X["in", table][1, number]) }');
    sim.step(2);
    expect(logOf(sim)).toEqual(["1", "1", "2"]);
  });

  test("changes to an array input are undone after the run", async () => {
    const sim = await sending("array", ["X = array(1)"], "if (~X) { X:pushNumber(2) interval(10) } print(X:count())");
    sim.step(2);
    expect(logOf(sim)).toEqual(["0", "2", "1"]);
  });

  test("hundreds of numbers and entities cross a wire within the default quota, and survive a save", async () => {
    const fill = "for (I = 1, 500) { X:pushNumber(I) } for (_ = 1, 100) { X:pushEntity(E) }";
    const sim = await sending("array", [fill], "if (~X) { print(X:count(), X[500, number], X[600, entity]:name()) }");
    sim.step();
    expect([faultOf(sim, "sender"), logOf(sim)]).toEqual([undefined, ["600\t500\tcrate"]]);
    const resumed = await resumeSimulation(sim.save());
    expect(resumed.signal("chip.X")).toBe(sim.signal("chip.X"));
  });

  test("a chip's outputs have a limit together, and TypeScript reads 1,000 characters", async () => {
    const sim = await simulate({
      world: { quota: { load: 1e9 } },
      chips: {
        chip: e2('@outputs [A B C D E]:string\nA = B = C = D = E = "x":repeat(60000)'),
        reader: { source: 'input("S", "").onChange((text) => print(text.length))' },
      },
      wires: { "reader.S": "chip.A" },
    });
    sim.step();
    expect([..."ABCDE"].map((name) => sim.signal(`chip.${name}`).length)).toEqual([60_000, 60_000, 60_000, 60_000, 0]);
    expect([logOf(sim), logOf(sim, "reader")]).toEqual([[expect.stringContaining("262144")], ["1000"]]);
  });
});

describe("wires that carry their source", () => {
  const parts = { lift: { type: "thruster", on: "base" } };
  const source = `@inputs W:wirelink E:entity C:wirelink R:array
    if (~C) { print(W:inputs():concat(), E:name(), C:inputType("R"), C:inputType("W")) }`;

  test("a part or a chip is a source as `wirelink` and as `entity`", async () => {
    const wires = { "chip.W": "lift.wirelink", "chip.E": "lift.entity", "chip.C": "chip.wirelink" };
    const sim = await withE2(source, { parts, wires });
    sim.step();
    expect(logOf(sim)).toEqual(["A\tbase\tarray\twirelink"]);
  });

  const SET_UP = `@inputs W:wirelink E:entity
    if (first() | duped()) { W["A", number] = 0.5, print(E:name() + "!") }
    if (~E) { print(E:name() + "?") }`;
  const LINKS = { "chip.W": "lift.wirelink", "chip.E": "lift.entity" };

  test("both have their values during first(), and trigger once in the first tick", async () => {
    const sim = await withE2(SET_UP, { parts, wires: LINKS });
    sim.step(3);
    expect([logOf(sim), sim.signal("lift.A")]).toEqual([["base!", "base?"], 0.5]);
  });

  test("neither value outlasts its wire", async () => {
    const sim = await withE2(SET_UP, { parts, wires: LINKS });
    sim.remove("lift");
    sim.step();
    sim.reload("chip", SET_UP);
    expect([sim.signal("chip.W"), sim.signal("chip.E")]).toEqual(["", ""]);
  });

  test("neither has its value during duped()", async () => {
    const sim = await withE2(SET_UP, { parts, wires: LINKS, chips: { chip: e2(SET_UP, { on: "base", duped: {} }) } });
    sim.step(3);
    expect([logOf(sim), sim.signal("lift.A")]).toEqual([["!", "base?"], 0]);
  });

  test("a chip's entity leads back to that chip", async () => {
    const sim = await withE2("@inputs E:entity\nif (~E) { print(E:getWireOutputs():concat()) }", {
      chips: { other: e2("@outputs Y", { on: "base" }) },
      wires: { "chip.E": "other.entity" },
    });
    sim.step();
    expect(logOf(sim)).toEqual(["Y"]);
  });

  test.each([
    ["base.wirelink", '"base" is none of those'],
    ["lift", 'is written "lift.wirelink"'],
    ["lift.Wirelink", 'Did you mean "wirelink"?'],
    ["lift.entity", "that fit: wirelink"],
  ])("the source %s for a wirelink is refused with advice", async (from, advice) => {
    await expect(withE2(source, { parts, wires: { "chip.W": from } })).rejects.toThrow(advice);
  });

  test("a script creates and deletes a wire", async () => {
    const script = `@inputs Cut\n@outputs Power S:string\nPower = 0.5
      const Lift = entity():isWeldedTo()
      if (first()) { print(Lift:createWire(entity(), "A", "Power"), Lift:createWire(entity(), "A", "Power"),
        Lift:createWire(entity(), "A", "S"), Lift:getWireInputs():concat()) }
      if (Cut) { print(Lift:deleteWire("A"), Lift:deleteWire("A")) }`;
    const sim = await withE2(script, { parts });
    sim.step();
    const wiredValue = sim.signal("lift.A");
    sim.set("chip.Cut", 1);
    sim.step(2);
    expect([wiredValue, sim.signal("lift.A"), logOf(sim)]).toEqual([0.5, 0, ["1\t0\t0\tA", "1\t0"]]);
  });

  test("a script deletes a wire by the alias with which it created the wire", async () => {
    const script = `@outputs Power\nconst Forcer = entity():isWeldedTo()
      print(Forcer:createWire(entity(), "A", "Power"), Forcer:deleteWire("A"), Forcer:deleteWire("Force"))`;
    const sim = await withE2(script, { parts: { push: { type: "wireForcer", on: "base" } } });
    sim.step();
    expect(logOf(sim)).toEqual(["1\t1\t0"]);
  });

  test("a script cannot cut another owner's wire", async () => {
    const sim = await withE2('@outputs P\nrunOnTick(1) P = 1 entity():isWeldedTo():deleteWire("A")', {
      parts,
      chip: { owner: "eve" },
      wires: { "lift.A": "chip.P" },
    });
    sim.step(2);
    expect(sim.signal("lift.A")).toBe(1);
  });
});

describe("a gate's memory cells", () => {
  const withRam = (body, chip) =>
    withE2(`@inputs W:wirelink\n${body}`, {
      parts: { ram: { type: "gate", action: "ram1k", on: "base" } },
      chip: { inputs: { W: "ram" }, ...chip },
    });

  test("a script reads back its writes at once and in later ticks, within the memory's size", async () => {
    const sim = await withRam(`if (first()) {
        W[0] = vec(1, 2, 3), W[10] = "hi"
        print(W:isHiSpeed(), W:writeCell(1024, 1), W:writeString(1022, "hi"), W:writeArraySimple(20, array(4, "x", 6)))
      }
      print(W[0, vector]:z(), W[10, string], W:readArray(20, 3):concat())`);
    sim.step();
    expect(logOf(sim)).toEqual(["1\t0\t0\t2", "3\thi\t406", "3\thi\t406"]);
  });

  test("a cell that is written twice takes its place in the order from the last write", async () => {
    const sim = await withE2("@inputs W:wirelink\nif (first()) { W[0] = 0, W[1] = 1, W[2] = 65, W[0] = 1 }", {
      parts: { text: { type: "gate", action: "string_from_memory", on: "base" } },
      chip: { inputs: { W: "text" } },
    });
    sim.step();
    expect(sim.signal("text.Out")).toBe("A");
  });

  test("console text takes two cells for each character, in rows of 30", async () => {
    const sim = await withRam(
      'W:writeUnicodeString("aé", 29, 0, vec(255, 0, 0), 5, 1) print(W:readArray(58, 4):concat(" "))',
    );
    expect(logOf(sim)).toEqual(["97 1005900 233 1005900"]);
  });

  test("a run that faults writes nothing, and another owner's chip cannot write", async () => {
    const faulted = await withRam('W[0] = 1 error("no")');
    faulted.reload("chip", "@inputs W:wirelink\nprint(W[0])");
    const foreign = await withRam("print(W:writeCell(0, 1))", { owner: "eve" });
    expect([logOf(faulted).at(-1), logOf(foreign).at(-1)]).toEqual(["0", "0"]);
  });
});

describe("an E2 chip's memory cells", () => {
  const MEMORY = `@persist Cells:array
    event writeCell(Address:number, Value:number) { Cells[Address + 1, number] = Value }
    event readCell(Address:number) { hispeedReturnValue(Cells[Address + 1, number]) hispeedSetError(Address > 99) }`;
  const using = (body, memory = MEMORY) =>
    withE2(`@inputs W:wirelink\n${body}`, { chip: { inputs: { W: "memory" } }, chips: { memory: e2(memory) } });

  test("writes arrive in order, and a read gives the previous answer", async () => {
    const sim = await using(
      "if (~W) { W[3] = 1, W[3] = 42 }\nevent tick() { print(W[3], W:readArray(99, 2):count()) }",
    );
    sim.step(2);
    expect(logOf(sim)).toEqual(["0\t2", "42\t1"]);
  });

  test("writeArray stores a string and a vector after the items, and their addresses in the items", async () => {
    const dump = "@persist Cells:array\nevent writeCell(A:number, V:number) { Cells[A - 9, number] = V }";
    const sim = await using(
      'if (~W) { print(W:writeArray(10, array(7, "A", vec(1, 2, 3)))) }',
      `${dump}\nevent tick() { print(Cells:concat(" ")) }`,
    );
    sim.step();
    expect([logOf(sim), logOf(sim, "memory")]).toEqual([["20"], ["7 14 16 0 65 0 1 2 3 0"]]);
  });

  test("a chip takes 128 accesses in a tick, and none without the event", async () => {
    const body = "if (~W) { let Taken = 0 for (I = 1, 200) { Taken += W:writeCell(I, 1) } print(Taken) }";
    const [served, plain] = [await using(body), await using(body, "@inputs X")];
    served.step();
    plain.step();
    expect([logOf(served), faultOf(served, "memory"), logOf(plain)]).toEqual([
      [expect.stringContaining("128 reads and writes"), "128"],
      undefined,
      ["0"],
    ]);
  });
});

describe("a pasted chip", () => {
  const CAUSES = "@inputs X\n@outputs Count\nprint(array(first(), duped(), ~X, dupefinished(), X, Count):concat())";

  test("runs as duped without its wires, then for its wires, then as dupefinished; a reload is a first run", async () => {
    const sim = await withE2(CAUSES, {
      chip: { duped: { Count: 3 } },
      chips: { other: e2("@outputs Y\nY = 5") },
      wires: { "chip.X": "other.Y" },
    });
    expect(sim.signal("chip.Count")).toBe(3);
    sim.step(2);
    sim.reload("chip", CAUSES);
    sim.step(2);
    expect(logOf(sim)).toEqual(["010003", "001053", "000153", "100053"]);
  });

  test("restores each type, and warns of a value that does not fit", async () => {
    const source = `@persist N S:string V:vector E:entity R:array T:table Wrong
      print($N, S:length(), V:z(), E:name(), R[2, entity]:name(), T["a", vector2]:y(), Wrong)`;
    const values = { N: 5, $N: 3, S: "é", V: [1, 2, 3], E: "base", R: [1, { entity: "base" }] };
    const sim = await withE2(source, {
      chip: { duped: { ...values, T: [["a", { vector2: [1, 9] }]], Wrong: "x", Missing: 1 } },
    });
    expect(logOf(sim)).toEqual([
      expect.stringMatching(/Wrong.*type number/),
      expect.stringMatching(/Missing.*no such variable/),
      "2\t2\t3\tbase\tbase\t9\t0",
    ]);
  });

  test.each(["duped()", "dupefinished()"])("reset() under %s starts the script afresh", async (cause) => {
    const sim = await withE2(`@persist N\nif (${cause}) { reset() } if (first()) { print(N) }`, {
      chip: { duped: { N: 4 } },
    });
    sim.step(4);
    expect(logOf(sim)).toEqual(["0"]);
  });

  test("only an E2 chip can be pasted", async () => {
    await expect(simulate({ chips: { chip: { source: "", duped: {} } } })).rejects.toThrow(/Only an E2 chip/);
  });
});
