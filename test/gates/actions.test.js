import { describe, expect, test } from "vitest";
import { GATE_ACTIONS } from "../../engine/gates/catalogue";
import { circuit, gate, outputOf, respond } from "../support/gates";
import { DT, expectNear, T } from "../support/simulation";

const ARRAY = '[7,"a",{"vector":[1,2,3]},{"angle":[1,2,3]},null,{"quaternion":[1,0,0,0]}]';

/** Each row is an action, its inputs, the expected value, and the output if that is not `Out`. */
const LAWS = {
  arithmetic: [
    ["+", { A: 2, B: 3, H: 4 }, 9],
    ["*", { C: 2, F: 3 }, 6],
    ["*", { A: 2 }, 0],
    ["*", { A: 2, B: 3, C: 0 }, 0],
    ["Average", { A: 3, B: 6, C: 0 }, 3],
    ["/", { A: 1, B: 0.00005 }, 0],
    ["%", { A: -7, B: 3 }, -1],
    ["pow", { A: -2, B: -3 }, -0.125],
    ["pow", { A: 2, B: 0.3 }, 1.2311444133449163],
    ["pow", { A: -8, B: 1 / 3 }, 0],
    ["sqrt", { A: -9 }, 3],
    ["log", { A: 0 }, 0],
    ["exp", { A: 1000 }, 0],
    ["round", { A: -2.5 }, -2],
    ["round", { A: 1234.567, B: 1 }, 1234.6],
    ["clamp", { A: 0, Min: 5, Max: 2 }, 2],
    ["Delta360", { A: 350 }, -10],
  ],
  "comparison, logic and bitwise": [
    ["=", { A: 1, B: 1.0005 }, 1],
    ["inrangei", { Min: 5, Max: 1, Value: 5 }, 1],
    ["inrangee", { Min: 5, Max: 1, Value: 5 }, 0],
    ["not", { A: -1 }, 1],
    ["and", { A: 1, D: 2 }, 1],
    ["and", { A: 1 }, 0],
    ["xor", { A: 1, B: 1, C: 1 }, 1],
    ["bor", { A: 2.5, B: 3.5 }, 6],
    ["bshr", { A: -1, B: 28 }, 15],
    ["bshl", { A: 1, B: 31 }, -2147483648],
  ],
  selection: [
    ["min", { A: 3, B: 5 }, 3],
    ["select", { Choice: 2.9, A: 1, B: 5 }, 5],
    ["select", { Choice: 9, H: 5 }, 0],
    ["router", { Path: 3, Data: 8 }, 8, "C"],
    ["7seg", { Value: 14 }, 0, "A"],
    ["7seg", { Value: 14 }, 1, "G"],
    ["timedec", { Time: 3725 }, 2, "Minutes"],
    ["osdate", {}, 1970 * 366 + 1],
  ],
  trigonometry: [
    ["sin", { A: Math.PI / 6 }, 0.5],
    ["acos_d", { A: -0.5 }, 120],
    ["asin", { A: 2 }, 0],
    ["atan2", { A: 1, B: -1 }, 0.75 * Math.PI],
    ["angdiff_d", { A: 10, B: 350 }, 20],
    ["quadratic", { A: 1, B: -5, C: 6 }, 2, "Neg"],
  ],
  "vector and angle": [
    ["vector_cross", { A: [1, 0, 0], B: [0, 2, 0] }, [0, 0, 2]],
    ["vector_divide", { A: [1, 2, 3] }, [0, 0, 0]],
    ["vector_rotate", { A: [1, 0, 0], B: [0, 90, 0] }, [0, 1, 0]],
    ["vector_ang", { A: [0, -1, 1] }, 315, "Pitch"],
    ["vector_mux", { Sel: 2, B: [1, 1, 1], E: [2, 2, 2] }, [2, 2, 2]],
    ["vector_select", { Choice: 20, H: [1, 2, 3] }, [1, 2, 3]],
    ["vector_tostr", { A: [0.1 + 0.2, 1e15, -0.00001] }, "[0.3,1e+15,-1e-05]"],
    ["angle_norm", { A: [190, 180, -540] }, [-170, -180, -180]],
    ["angle_fruvecs", { A: [0, 90, 0] }, [1, 0, 0], "Right"],
  ],
  string: [
    ["string_length", { A: "é" }, 2],
    ["string_upper", { A: "né" }, "Né"],
    ["string_trim", { A: " \tà" }, "à"],
    ["string_sub", { A: "tickchip", Start: -4, End: -2 }, "chi"],
    ["string_find", { A: "a.b.c", B: ".", StartIndex: 3 }, 4],
    ["string_find", { A: "aabaabaac", B: "aabaac" }, 4],
    ["string_explode", { A: "xaaay", Separator: "aa" }, '["x","ay"]'],
    ["string_explode", { A: "a,,b", Separator: "," }, '["a","","b"]'],
    ["string_replace", { String: "x=1, y=22", ToBeReplaced: "(%a)=(%d+)", Replacer: "%2%1" }, "1x, 22y"],
    ["string_replace", { String: "f(a(b))c", ToBeReplaced: "%b()", Replacer: "%%" }, "f%c"],
    ["string_replace", { String: "ab", ToBeReplaced: "", Replacer: "-" }, "-a-b-"],
    ["string_replace", { String: "aa b", ToBeReplaced: "%f[%w]%w-$", Replacer: "<%0>" }, "aa <b>"],
    ["string_tonum", { A: " 0x1F " }, 31],
    ["string_tonum", { A: "12px" }, 0],
    ["string_repeat", { A: "ab", Num: 2.9 }, "abab"],
  ],
  "array and units": [
    ["array_count", { R: ARRAY }, 6],
    ["array_count", { R: "not JSON" }, 0],
    ["array_read_VECTOR", { R: ARRAY, Index: 3 }, [1, 2, 3]],
    ["array_read_NUMBER", { R: ARRAY, Index: 2 }, 0],
    ["array_find_ANGLE", { R: ARRAY, Value: [1, 2, 3] }, 4],
    ["array_gettype", { R: ARRAY, Index: 6 }, "TYPE NOT SUPPORTED"],
    ["unit_tounit", { Value: 100, Unit: "km/h" }, 9.144],
    ["unit_convertunit", { From: "lb", To: "oz" }, 16],
    ["unit_convertunit", { From: "m", To: "kg" }, 0],
  ],
};

test.each(Object.keys(LAWS))("the %s gates follow their formulas", async (family) => {
  const rows = LAWS[family];
  const sim = await circuit(Object.fromEntries(rows.map(([action, inputs], i) => [`g${i}`, gate(action, inputs)])));
  sim.step();
  const signals = sim.signals();
  const rounded = (value) => [value].flat().map((each) => (each.toFixed ? Number(each.toFixed(9)) + 0 : each));
  expect(rows.map(([action, , , port], i) => [action, rounded(outputOf(signals, `g${i}`, port))])).toEqual(
    rows.map(([action, , wanted]) => [action, rounded(wanted)]),
  );
});

test("a power of ten has an exact logarithm, and a whole root is exact", async () => {
  const sim = await circuit({ digits: gate("log10", { A: 1000 }), root: gate("pow", { A: 9, B: 1.5 }) });
  sim.step();
  expect([sim.signal("digits.Out"), sim.signal("root.Out")]).toEqual([3, 27]);
});

describe("a gate with a state", () => {
  test.each([
    ["latch", [{ Data: 5 }, { Clk: 1 }, { Data: 6 }, { Clk: 0 }, { Clk: 2 }], [0, 5, 5, 5, 6]],
    ["dlatch", [{ Data: 5, Clk: 1 }, { Data: 6 }, { Data: 7, Clk: 0 }], [5, 6, 6]],
    ["toggle", [{ OnValue: 9, OffValue: 4 }, { Clk: 1 }, {}, { Clk: 0 }, { Clk: 1 }], [4, 9, 9, 9, 4]],
    ["srlatch", [{ S: 1 }, { R: 1 }, { S: 0 }], [1, 1, 0]],
    ["increment", [{ A: 2, Clk: 1 }, { Clk: 0 }, { Clk: 1 }, { Reset: 1 }], [2, 2, 4, 0]],
    [
      "udcounter",
      [{ Clk: 1, Increment: 1 }, { Increment: 0 }, { Increment: 1 }, { Increment: 0, Decrement: 1 }],
      [1, 1, 2, 1],
    ],
    ["Delta", [{ A: 5 }, {}, { A: 3 }], [5, 5, -2]],
    ["ram1k", [{ Clk: 1, AddrWrite: 700, Data: 3 }, { Clk: 0, AddrRead: 700.5 }, { Reset: 1 }], [0, 3, 0]],
    ["pulser", [{ Run: 1, TickTime: 2.4 * DT }, {}, {}, {}, {}], [0, 0, 1, 0, 1]],
    ["monostable", [{ Run: 1, Time: 2.5 * DT }, { Run: 0 }, {}, {}], [1, 1, 0, 0]],
    ["delay", [{ Clk: 1, Delay: 0.5 * DT, Hold: 0.5 * DT }, { Clk: 0 }, {}, {}, {}], [0, 0, 1, 1, 0]],
    ["derive", [{ A: 1 }, {}, { A: -1 }], [T, 0, -2 * T]],
    ["smoother", [{ A: 2.5, Rate: T }, {}, {}], [1, 2, 2.5]],
    ["accumulator", [{ A: T }, {}, { Hold: 1 }, { Reset: 1 }], [1, 2, 2, 0]],
  ])("%s answers a sequence of inputs", async (action, rows, wanted) => {
    expectNear(respond(await circuit({ g: gate(action) }), rows), wanted, 1e-9);
  });
});

test("a random gate depends on the seed, its name and the tick", async () => {
  const draws = async (seed) => {
    const sim = await circuit(
      { g: gate("rand", { A: 2, B: 3 }), h: gate("rand", { A: 2, B: 3 }) },
      {},
      { world: { seed } },
    );
    return [...respond(sim, [{}, {}]), sim.signal("h.Out")];
  };
  const [first, again, other] = [await draws(1), await draws(1), await draws(2)];
  expect(again).toEqual(first);
  expect(new Set([...first, ...other].filter((value) => value >= 2 && value < 3)).size).toBe(6);
});

test("every action gives finite outputs and leaves the physics finite, whatever its inputs", async () => {
  const extremes = [1.7e308, -1.7e308, 5e-324, 0, 1];
  const actions = Object.values(GATE_ACTIONS);
  const parts = Object.fromEntries(Object.keys(GATE_ACTIONS).map((action, i) => [`g${i}`, gate(action)]));
  const sim = await circuit(
    parts,
    {},
    { world: { ground: true }, bodies: { crate: { box: [8, 8, 8], pos: [0, 0, 50] } } },
  );
  for (const round of extremes.keys()) {
    for (const [i, { inputs }] of actions.entries()) {
      for (const [j, { name, type }] of inputs.entries()) {
        const value = extremes[(round + j * (round % 2)) % extremes.length];
        const text = ["[", '[{"vector":[1e999,0,0]},1e999]', "%", "\ud800", "constructor"][round];
        sim.set(`g${i}.${name}`, { number: value, string: text, body: "crate" }[type] ?? [value, -value, value]);
      }
    }
    sim.step();
    expect(Object.entries(sim.signals()).filter(([, value]) => value.toFixed && !Number.isFinite(value))).toEqual([]);
  }
});

test("no action has an input and an output of one name", () => {
  const clashes = Object.entries(GATE_ACTIONS).filter(([, { inputs, outputs }]) =>
    inputs.some((input) => outputs.some(({ name }) => name === input.name)),
  );
  expect(clashes).toEqual([]);
});

describe("limits and mistakes", () => {
  test.each([
    [gate("vector_cros"), 'Did you mean "vector_cross"?'],
    [gate("Add"), 'Did you mean "+"?'],
    [gate(undefined), "This is missing"],
    [gate("latch", { Clock: 1 }), 'Did you mean "Clk"?'],
  ])("a typo gets a suggestion (%#)", async (part, message) => {
    await expect(circuit({ g: part })).rejects.toThrow(message);
  });

  test.each([
    ["string_repeat", { A: "ab", Num: 1e300 }, "its output Out would be longer than 65536 bytes"],
    ["string_replace", { String: "a", ToBeReplaced: "[a" }, "the pattern lacks a ]"],
    ["string_replace", { String: "a".repeat(99), ToBeReplaced: `${"a*".repeat(20)}b` }, "more than 500000 steps"],
  ])("%s gives an empty string and a warning beyond a limit (%#)", async (action, inputs, warning) => {
    const sim = await circuit({ g: gate(action, inputs) });
    expect(respond(sim, [{}])).toEqual([""]);
    expect(sim.report().warnings).toEqual([expect.stringContaining(warning)]);
  });

  test("string gates beyond the tick's budget wait for the next tick", async () => {
    const names = Array.from({ length: 40 }, (_, i) => `g${i}`);
    const sim = await circuit(
      {
        long: gate("string_repeat", { A: "x", Num: 60_000 }),
        ...Object.fromEntries(names.map((name) => [name, gate("string_length")])),
      },
      Object.fromEntries(names.map((name) => [`${name}.A`, "long.Out"])),
    );
    const done = () => names.filter((name) => sim.signal(`${name}.Out`) === 60_000).length;
    sim.step();
    // 2,000,000 steps start 34 evaluations of 60,000 bytes, of which `long` is one.
    expect([done(), sim.report().warnings.length]).toEqual([33, 1]);
    sim.step();
    expect(done()).toBe(40);
  });
});
