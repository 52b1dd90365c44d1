import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stronglyConnectedComponents } from "../../runtime/world/gates/components";
import { circuit, gate } from "../support/gates";
import { blocksIn } from "../support/manual";
import { resumeSimulation } from "../support/saves";
import { DT, expectNear, faultOf, SEEDED, simulate, T } from "../support/simulation";

const FILES = {
  "count.ts": 'const out = output("Out", 0); let n = 0; onTick(() => { out.value = ++n; });',
  "echo.ts": 'const value = input("In", 0); const out = output("Out", 0); onTick(() => { out.value = value.value; });',
};

const withChips = (scripts, files = FILES) => ({
  chips: Object.fromEntries(Object.entries(scripts).map(([name, script]) => [name, { script }])),
  files,
});

const read = (sim, ...names) => names.map((name) => sim.signal(name.includes(".") ? name : `${name}.Out`));

test("components hold the nodes that reach each other, and follow their sources", () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(graphs, (sources) => {
      const components = stronglyConnectedComponents(sources.keys(), (node) => sources[node]);
      const placeOf = (node) => components.findIndex((each) => each.includes(node));
      const reach = sources.map((_, start) => {
        const found = new Set([start]);
        for (const node of found) for (const source of sources[node]) found.add(source);
        return found;
      });
      expect(components.flat().toSorted()).toEqual([...sources.keys()]);
      for (const [a, found] of reach.entries())
        for (const b of found) expect(Math.sign(placeOf(a) - placeOf(b))).toBe(reach[b].has(a) ? 0 : 1);
    }),
    SEEDED,
  );
  expect(stronglyConnectedComponents([32_000], (node) => (node ? [node - 1] : []))).toHaveLength(32_001);
});

describe("order", () => {
  test("a chain settles within one tick in any order", async () => {
    const order = Array.from({ length: 31 }, (_, i) => (i * 17 + 5) % 31);
    const sim = await circuit(
      Object.fromEntries(order.map((i) => [`g${i}`, gate("+", { B: 1 })])),
      Object.fromEntries(order.filter(Boolean).map((i) => [`g${i}.A`, `g${i - 1}.Out`])),
    );
    sim.step();
    expect(read(sim, "g30")).toEqual([31]);
  });

  test("a chip sees an earlier chip through gates in the same tick, and a later chip in the next", async () => {
    const sim = await circuit(
      { twice: gate("*", { B: 2 }), plus: gate("+"), clock: gate("timer", { Run: 1 }), area: gate("accumulator") },
      {
        "plus.A": "source.Out",
        "plus.B": "clock.Out",
        "twice.A": "plus.Out",
        "area.A": "source.Out",
        "early.In": "twice.Out",
        "late.In": "twice.Out",
        "first.In": "area.Out",
        "last.In": "area.Out",
      },
      withChips({ first: "echo.ts", early: "echo.ts", source: "count.ts", late: "echo.ts", last: "echo.ts" }),
    );
    sim.step(3);
    expectNear(
      read(sim, "early", "late", "first", "last"),
      [2 * (2 + 3 * DT), 2 * (3 + 3 * DT), 3 * DT, 6 * DT],
      1e-12,
    );
  });

  test("a latch of two NOR gates settles within the tick", async () => {
    const sim = await circuit({ q: gate("nor"), notQ: gate("nor") }, { "q.B": "notQ.Out", "notQ.B": "q.Out" });
    for (const [input, wanted] of [
      ["notQ.A", [1, 0]],
      ["q.A", [0, 1]],
      ["notQ.A", [1, 0]],
    ]) {
      for (const level of [1, 0]) {
        sim.set(input, level);
        sim.step();
        expect(read(sim, "q", "notQ")).toEqual(wanted);
      }
    }
  });

  test("a loop that never settles makes 8 rounds in each tick, whether or not a chip reads it", async () => {
    const parts = { g: gate("+", { B: 1 }), h: gate("+", { B: 1 }) };
    const sim = await circuit(parts, { "g.A": "g.Out", "h.A": "h.Out", "c.In": "h.Out" }, withChips({ c: "echo.ts" }));
    sim.step(3);
    expect(read(sim, "g", "h")).toEqual([24, 24]);
  });

  test("a loop through an accumulator is Euler's method", async () => {
    for (const names of [
      ["gap", "x"],
      ["x", "gap"],
    ]) {
      const parts = { gap: gate("-", { A: 1 }), x: gate("accumulator") };
      const sim = await circuit(Object.fromEntries(names.map((name) => [name, parts[name]])), {
        "gap.B": "x.Out",
        "x.A": "gap.Out",
      });
      sim.step(10);
      expectNear(read(sim, "x", "gap"), [1 - (1 - DT) ** 10, (1 - DT) ** 10], 1e-12);
    }
  });

  test("a counter that resets itself passes its carry on", async () => {
    const sim = await circuit(
      {
        beat: gate("pulser", { Run: 1, TickTime: 1.999 * DT }),
        count: gate("increment", { A: 1 }),
        full: gate(">=", { B: 3 }),
        carries: gate("increment", { A: 1 }),
      },
      { "count.Clk": "beat.Out", "full.A": "count.Out", "count.Reset": "full.Out", "carries.Clk": "full.Out" },
    );
    sim.step(14);
    expect(read(sim, "count", "carries")).toEqual([1, 2]);
  });

  test("gates and wires can be added and removed between ticks", async () => {
    const sim = await circuit({ product: gate("*", { A: 2, B: 3 }) });
    sim.step();
    sim.add({ parts: { zero: gate("identity") }, wires: { "product.C": "zero.Out" } });
    sim.step();
    expect(read(sim, "product")).toEqual([0]);
    sim.remove("zero");
    sim.step();
    expect(read(sim, "product")).toEqual([6]);
  });
});

describe("with E2", () => {
  const withE2 = (source, parts, wires) =>
    circuit(parts, wires, withChips({ c: "c.e2" }, { "c.e2": source.replace(/^ +/gm, "") }));

  test("a counter sees each pulse within a tick, through a wire, another gate or a wirelink", async () => {
    const counter = gate("increment", { A: 1 });
    const sim = await withE2(
      `@inputs W:wirelink
       @outputs Clk
       event tick() { W["Clk", number] = 0, Clk = 0 }
       runOnTick(1)
       if (tickClk()) { W["Clk", number] = 1, Clk = 1 }`,
      { direct: counter, buffer: gate("identity"), chained: counter, linked: counter },
      { "direct.Clk": "c.Clk", "buffer.A": "c.Clk", "chained.Clk": "buffer.Out", "c.W": "linked.wirelink" },
    );
    sim.step(5);
    expect(read(sim, "direct", "chained", "linked")).toEqual([5, 5, 5]);
  });

  test("a wirelink and the high-speed gates share a RAM gate's cells", async () => {
    const sim = await withE2(
      "@inputs W:wirelink\n@outputs Seen\nevent tick() { W[300] = 7, Seen = W[5] }",
      {
        ram: gate("ram1k"),
        writer: gate("highspeed_write", { Clk: 1, Memory: "ram", Address: 5, Data: 9 }),
        reader: gate("highspeed_read", { Clk: 1, Address: 300 }),
      },
      { "c.W": "ram.wirelink", "reader.Memory": "ram.wirelink" },
    );
    sim.step(2);
    expect(read(sim, "c.Seen", "reader", "writer")).toEqual([9, 7, 1]);
  });

  test("a string passes through cells in both directions", async () => {
    const sim = await withE2(
      `@inputs [From To]:wirelink
       event tick() { if (From[0]) { for (I = 1, From[1] + 1) { To[I] = From[I] } To[0] = 1, From[0] = 0 } }`,
      { from: gate("string_to_memory", { A: "né" }), to: gate("string_from_memory") },
      { "c.From": "from.wirelink", "c.To": "to.wirelink" },
    );
    sim.step();
    expect(read(sim, "to")).toEqual(["né"]);
    sim.set("from.A", "x");
    sim.step();
    expect(read(sim, "to")).toEqual(["x"]);
  });

  test("arrays, long strings and raw bytes pass between a chip and gates", async () => {
    const sim = await withE2(
      `@inputs Pieces:array [Reversed Long]:string
       @outputs R:array Piece:string Byte Length
       event tick() { R = array(1, vec(1, 2, 3), "é"), Piece = Pieces[2, string], Byte = toByte(Reversed), Length = Long:length() }`,
      {
        split: gate("string_explode", { A: "a é", Separator: " " }),
        reverse: gate("string_reverse", { A: "é" }),
        long: gate("string_repeat", { A: "x", Num: 5000 }),
        find: gate("array_find_STRING", { Value: "é" }),
      },
      { "c.Pieces": "split.Out", "c.Reversed": "reverse.Out", "c.Long": "long.Out", "find.R": "c.R" },
    );
    sim.step();
    expect(faultOf(sim, "c")).toBeUndefined();
    expect(read(sim, "c.Piece", "c.Byte", "c.Length", "find")).toEqual(["é", 0xa9, 5000, 3]);
  });
});

test("a snapshot and both layers of a save keep the gates' states", async () => {
  const sim = await circuit(
    {
      clock: gate("accumulator", { A: T }),
      ram: gate("ram128k", { Clk: 1, AddrRead: 3 }),
      loop: gate("+", { B: 1 }),
      mean: gate("Average", { B: 0, C: 0 }),
      path: gate("vector_cint", { A: [1, 2, 3] }),
      change: gate("Delta", { A: 4 }),
      noise: gate("rand", { B: 1 }),
    },
    { "ram.AddrWrite": "clock.Out", "ram.Data": "loop.Out", "loop.A": "loop.Out", "mean.A": "clock.Out" },
  );
  sim.step(5);
  const [snapshot, save] = [sim.snapshot(), sim.save()];
  const continued = (each) => {
    each.set("ram.AddrRead", 4);
    each.step(5);
    return each.signals();
  };
  const wanted = continued(sim);
  expect([wanted["change.Out"], wanted["ram.Out"] > 0]).toEqual([4, true]);
  sim.restore(snapshot);
  expect(continued(sim)).toEqual(wanted);
  for (const trusted of [true, false]) expect(continued(await resumeSimulation(save, { trusted }))).toEqual(wanted);
});

test("the manual's gates hold their crate", async () => {
  const sim = await simulate(blocksIn("docs/gates.md", "jsonc")[0]);
  sim.step(sim.length);
  expect(sim.report()).toMatchObject({ expectations: [{ status: "passed" }], warnings: [] });
});
