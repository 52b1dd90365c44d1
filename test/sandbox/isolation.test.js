import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptTypes } from "../../runtime/index";
import { DT, evaluate, faultOf, logOf, SEEDED, SLAB, SPACE, simulate, withScript } from "../support/simulation";
import { runLength } from "../support/soak";

const API_NAMES = [...new Set(Array.from(scriptTypes().matchAll(/^declare \w+ (\w+)/gm), (match) => match[1]))];

const STANDARD =
  `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error EvalError Float16Array
  Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array InternalError Iterator JSON Map Math NaN Number Object Promise
  Proxy RangeError ReferenceError Reflect RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat
  parseInt undefined unescape`.split(/\s+/);

test("a script's globals are the language's and the documented API, and nothing else", async () => {
  const sim = await withScript(
    "for (const name of Reflect.ownKeys(globalThis)) if (typeof name === 'string') print(name);",
  );
  expect(logOf(sim).sort()).toEqual([...STANDARD, ...API_NAMES].sort());
});

test("the native function for host calls cannot be named, read from the API's source, or found from any global", async () => {
  const sim =
    await withScript(`print(vec.constructor("return typeof hostFunction + typeof sharedBuffer")(), /native code/.test(body().applyForce));
    const seen = new Set([globalThis, body(), input("A", 0), ranger(1)]);
    for (const object of seen) {
      for (const { value, get, set } of Reflect.ownKeys(object).map((key) => Reflect.getOwnPropertyDescriptor(object, key))) {
        for (const next of [value, get, set, Object.getPrototypeOf(object)]) if (Object(next) === next) seen.add(next);
      }
    }
    print(seen.size > 500, [...seen].some((object) => ArrayBuffer.isView(object)));`);
  expect(logOf(sim)).toEqual(["undefinedundefined true", "true false"]);
});

test("replacing built-ins does not expose the shared memory to a script", async () => {
  const sim = await withScript(`let caught = 0;
    const typed = Object.getPrototypeOf(Float64Array.prototype);
    for (const key of Reflect.ownKeys(typed)) Object.defineProperty(typed, key, { get() { caught++; } });
    onTick(() => { body().applyForce(body().vel()); ranger(5); body().angles(); print(caught); });`);
  sim.step();
  expect(logOf(sim)).toEqual(["0"]);
});

test("a chip's changes to its globals are invisible to other chips", async () => {
  const sim = await withScript(
    "globalThis.secret = 1; Math.abs = () => 9; Object.prototype.planted = 2; vec(0).constructor.prototype.length = () => 9;",
    {
      chips: {
        other: { source: "onTick(() => print(typeof secret, Math.abs(-1), {}.planted, vec(3, 4, 0).length()));" },
      },
    },
  );
  sim.step();
  expect(logOf(sim, "other")).toEqual(["undefined 1 undefined 5"]);
});

test("Date follows simulated time, in UTC", async () => {
  const sim = await withScript(
    "after(2, () => print(Date.now(), new Date().getTimezoneOffset(), new Date(0).toString()));",
  );
  sim.step(200);
  expect(logOf(sim)).toEqual([`${Math.floor(134 * DT * 1000)} 0 Thu Jan 01 1970 00:00:00 GMT+0000`]);
});

test.each([
  "../secret",
  "./a/../../secret.ts",
  "./..\\secret",
  "/secret.ts",
  "C:/secret.ts",
  "node:fs",
  "https://example.com/a.js",
  "./notes.txt",
  "./a.scene.json",
])("import %j reaches nothing outside the project's scripts", async (specifier) => {
  for (const form of ["import %;", "await import(%);"]) {
    const asked = [];
    const files = (path) => (path === "chip.ts" ? form.replace("%", JSON.stringify(specifier)) : void asked.push(path));
    const sim = await simulate({ chips: { chip: { script: "chip.ts" } } }, { files });
    expect(faultOf(sim).message).toMatch(/^Cannot import/);
    expect(asked.filter((path) => /secret|:/.test(path) || !/\.[jt]s$/.test(path))).toEqual([]);
  }
});

test("after the load, import() reads no file", async () => {
  const sim = await withScript('onTick(() => import("./late"));', { files: { "late.ts": "print('read')" } });
  sim.step();
  expect([faultOf(sim).message, logOf(sim)]).toEqual([expect.stringMatching(/only while the script loads/), []]);
});

test.each(["applyForce(vec(9))", "applyOffsetForce(vec(9), vec())", "applyTorque(vec(9))", "applyAngForce(ang(9))"])(
  "a chip may read another owner's body, but not %s",
  async (call) => {
    const sim = await withScript(
      `const other = body("other"); print(other.mass(), other.owner(), other.isMine(), body().isMine()); body().${call};\nother.${call};`,
      {
        base: { owner: "red" },
        bodies: { other: { sphere: 5, mass: 3, owner: "blue" } },
      },
    );
    expect([logOf(sim), faultOf(sim)]).toMatchObject([
      ["3 blue false true"],
      { line: 2, message: 'The body "other" has another owner' },
    ]);
  },
);

test("a chip with an owner may not push a body without one, even the body that it is mounted on", async () => {
  expect(faultOf(await withScript("body().applyForce(vec(1));", { chip: { owner: "red" } })).message).toMatch(
    /another owner/,
  );
});

test.each([
  ["push", "body().applyTorque(vec(1))"],
  ["ranger", "ranger(5)"],
  ["find", 'body("base")'],
  ["event", "onCollision(() => {})"],
  ["host", "score()"],
])("the %s family can be switched off, for the world or for a chip", async (family, source) => {
  const options = { functions: { score: { fuel: 0, call() {} } } };
  const faults = [];
  for (const setup of [{}, { world: { disable: [family] } }, { chip: { disable: [family] } }]) {
    faults.push(faultOf(await withScript(source, { ...setup, options }))?.message);
  }
  expect(faults).toEqual([undefined, ...Array(2).fill(`The "${family}" functions are switched off for this chip`)]);
});

test("with the log family off, print writes nothing", async () => {
  const sim = await withScript("print(1)", { chip: { disable: ["log"] } });
  expect([faultOf(sim), logOf(sim)]).toEqual([undefined, []]);
});

test.each(["throw 1", "for (;;);", "(function f() { f(); })()", "new ArrayBuffer(1e8)", "Promise.reject(1)"])(
  "a run that ends in `%s` changes nothing but the log",
  async (ending) => {
    const sim = await withScript(`const out = output("Out", 1), s = persist({ n: 1 });
      onTick(() => { out.value = s.n = 2; body().applyOffsetForce(vec(500), vec()); print("ran"); ${ending}; });`);
    const idle = await simulate({ world: SPACE, bodies: { base: SLAB } });
    sim.step(3);
    idle.step(3);
    expect(sim.signals()).toMatchObject({ ...idle.signals(), "chip.Out": 1 });
    sim.reload("chip", "print(persist({ n: 0 }).n)");
    expect(logOf(sim)).toEqual(["ran", "1"]);
  },
);

test("a forged stack cannot put a fault in another file", async () => {
  const sim = await withScript('const e = new Error("x"); e.stack = "    at f (/etc/passwd:1:1)"; throw e;');
  expect(faultOf(sim)).toMatchObject({ file: "chip.ts", stack: [] });
});

test("any value passed to any API function leaves the world finite", async () => {
  const methods = await evaluate(
    "Object.getOwnPropertyNames(Object.getPrototypeOf(body())).filter((name) => name !== 'constructor' && name !== 'remove')",
  );
  const number = fc.constantFrom("0", "-0", "1", "-7.5", "300", "1e-320", "1e7", "1e30", "-1e308", "Infinity", "NaN");
  const three = fc.tuple(number, number, number);
  const value = fc.oneof(
    { weight: 4, arbitrary: three.map((parts) => `vec(${parts})`) },
    three.map((parts) => `ang(${parts})`),
    three.map(
      (parts) => `{ hull: vec(${parts}), hitSelf: true, box: vec(${parts}), pos: vec(${parts}), mass: ${parts[0]} }`,
    ),
    number,
    fc.constantFrom(
      "undefined",
      "null",
      '"base"',
      '"other"',
      "[]",
      "{}",
      "5n",
      "Symbol()",
      "body()",
      'body("other")',
      "quat()",
      "() => 1",
      "{ sphere: 3 }",
      '{ x: "1", y: {}, z: [] }',
    ),
  );
  const callee = fc.constantFrom(...API_NAMES, 'body("other").remove', ...methods.map((name) => `body().${name}`));
  const pushes = fc.constantFrom(
    ...methods.filter((name) => /^(apply|set)/.test(name)).map((name) => `body().${name}`),
  );
  const call = fc
    .tuple(fc.oneof(callee, pushes), fc.array(value, { minLength: 1, maxLength: 4 }))
    .map(([f, args]) => `try { ${f}(${args}); } catch {}`);
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 15, maxLength: 25 }), async (calls) => {
      const sim = await withScript(`const all = () => {\n${calls.join("\n")}\n}; all(); onTick(all);`, {
        world: { gravity: 600, ground: true, airDensity: 2 },
        chip: { language: "js" },
        bodies: { other: { sphere: 20, pos: [0, 0, 70], mass: 0.001 } },
        joints: {
          hinge: { type: "axis", a: "other", b: "base" },
          spring: { type: "elastic", a: "base", to: [0, 0, 200] },
        },
      });
      sim.step(8);
      expect(faultOf(sim)).toBeUndefined();
      expect(Object.values(sim.signals()).filter((each) => typeof each === "number" && !Number.isFinite(each))).toEqual(
        [],
      );
      sim.dispose();
    }),
    { ...SEEDED, numRuns: runLength({ quick: 30, soak: 200 }) },
  );
});

test("a script cannot make the world take substeps, which would slow it and move other bodies", async () => {
  const heavy =
    "weld(spawn({ sphere: 5, pos: vec(900, 0, 0), mass: 50000 }), spawn({ sphere: 5, pos: vec(920, 0, 0), mass: 0.001 }), 1e9);";
  const heights = [];
  for (const source of ["", heavy]) {
    const sim = await withScript(source, { world: { gravity: 600 } });
    sim.step(20);
    heights.push([sim.bodies().length, sim.signal("base.pos.z")]);
  }
  expect(heights).toEqual([
    [1, heights[0][1]],
    [3, heights[0][1]],
  ]);
});
