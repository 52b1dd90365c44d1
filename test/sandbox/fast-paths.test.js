// The patched interpreter has fast paths for some instructions. Their results must match the language's semantics.
import { expect, test } from "vitest";
import { evaluate, faultOf, withScript } from "../support/simulation";

const NUMBERS = "[0, -0, 1, -3, 0.5, -2.25, 2 ** 31, -(2 ** 31), 1e308, 5e-324, Infinity, -Infinity, NaN]";
const SHOW = '(x) => (Object.is(x, -0) ? "-0" : String(x))';

test.each(["+", "-", "*", "/", "<", "<=", ">", ">=", "===", "!=="])(
  "%s on numbers agrees with the host's",
  async (sign) => {
    const row = (a) => `${NUMBERS}.map((b, _, all) => all[${a}] ${sign} b).map(${SHOW})`;
    for (let a = 0; a < 13; a++) expect(await evaluate(row(a))).toEqual(new Function(`return ${row(a)}`)());
  },
);

test.each(["add", "sub", "mul", "div", "dot", "cross", "length"])(
  "the fast path of the vector method %s matches the slow path",
  async (name) => {
    // A call through `call` takes the slow path, which runs the method's own code.
    const differences = `${NUMBERS}.flatMap((a, i, all) => all.flatMap((b, j) =>
    [b, vec(b, all[(j + 3) % 13], 7), vec(b, "1", 2), { x: b, y: 1, z: 2 }].filter((other) => {
      const make = () => vec(a, all[(i + 5) % 13], 0.1);
      const parts = (result) => String((typeof result === "number" ? [result] : Object.values(result)).map(${SHOW}));
      const kept = make();
      const wanted = parts(kept.${name}.call(make(), other));
      return [make().${name}(other), kept.${name}(other)].some((each) => parts(each) !== wanted) || parts(kept) !== parts(make());
    })))`;
    expect(await evaluate(differences, { chip: { quota: { load: 1e8 } } })).toEqual([]);
  },
);

test.each([
  ["a replaced method", "(Object.getPrototypeOf(vec()).add = () => 7, vec(1).add(1))", 7],
  ["a subclass", "new (class extends vec().constructor { tag = 4 })(1, 2, 3).tag", 4],
  ["an unextensible temporary", "Object.isExtensible(Object.preventExtensions(vec(1)).add(1))", true],
  ["an unextensible vector that is freed", "(Object.preventExtensions(vec(1)), Object.isExtensible(vec(2)))", true],
  [
    "a key of a weak map",
    "((map) => ((v) => (map.set(v, 1), v))(vec(1)).add(1) && map.has(vec(2)))(new WeakMap())",
    false,
  ],
  ["a vector that holds itself", "((v) => ((v.x = v), v.x.x === v))(vec(1))", true],
  ["an item past a typed array's end", "String([3, -1].map((i) => new Float64Array(3)[i] === undefined))", "true,true"],
  ["a symbol's description", 'Symbol("aa").description === "aa"', true],
  ["a NaN with a payload", "typeof new Float64Array(new BigInt64Array([-1n]).buffer)[0]", "number"],
])("%s behaves as the language specifies", async (_, expression, expected) => {
  expect(await evaluate(expression)).toEqual(expected);
});

test("vectors that are created and dropped inside reference cycles leak no memory", async () => {
  const sim = await withScript(`onTick(() => {
    const cycle = { list: Array.from({ length: 200 }, (_, i) => vec(i).mul(2).add(vec(1, "a" + i, 3))) };
    cycle.self = cycle;
  });`);
  sim.step(500);
  expect(faultOf(sim)).toBeUndefined();
  // If they leaked, the 100,000 vectors would take 8 MB.
  expect(sim.signal("chip.quota.memory")).toBeLessThan(1 << 20);
});
