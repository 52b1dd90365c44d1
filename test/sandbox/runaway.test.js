import { describe, expect, test } from "vitest";
import { RUNAWAYS } from "../support/runaways";
import { faultOf, SLAB, simulate } from "../support/simulation";

const BYSTANDER = `const out = output("Out", 0), kept = [];
  onTick(() => { kept.push({ r: Math.random() }); out.value += kept[kept.length >> 1].r + body().pos().z; body().applyForce(vec(0, 0, 950)); });`;

const CONTEXTS = {
  "at load": (source) => source,
  "in a tick": (source) => `onTick(() => { ${source} });`,
  "in a timer": (source) => `after(0.03, () => { ${source} });`,
  "after an await": (source) => `sleep(0.03).then(() => { ${source} });`,
  "in an event": (source) => `onCollision(() => { ${source} });`,
};

const MORE_RUNAWAYS = [
  ["proxy-recursion", "const p = new Proxy({}, { get: (_, key) => p[key] }); p.x;", ["stack"]],
  ["proxy-chain", "let p = {}; for (let i = 0; i < 5000; i++) p = new Proxy(p, {}); p.x;", ["stack", "fuel"]],
  [
    "bound-chain",
    "let f = () => 1; for (let i = 0; i < 5000; i++) f = f.bind(null); f();",
    ["stack", "fuel", "memory"],
  ],
  ["generator-recursion", "function* g() { yield* g(); } g().next();", ["stack"]],
  ["regex-nesting", 'new RegExp("(?:".repeat(20000) + ")".repeat(20000));', ["stack", "fuel"]],
  ["flat-cycle", "const a = []; a.push(a); a.flat(Infinity);", ["stack"]],
  ["recursion-caught", "function f() { try { f(); } catch { f(); } } f();", ["stack"]],
  ["huge-spread", "Math.max(...Array(60000).keys(), ...Array(60000).keys());", ["fuel", "memory", "error"]],
  ["function-constructor", 'for (;;) new Function("return " + "1+".repeat(500) + "1");', ["fuel"]],
  [
    "sort-comparator",
    "const a = Array.from({ length: 999 }, (_, i) => i); for (;;) a.sort(() => Math.random() - 0.5);",
    ["fuel"],
  ],
  ["huge-pad", '"".padEnd(2 ** 29, "ab");', ["memory"]],
  ["over-long-repeat", '"ab".repeat(2 ** 30);', ["memory"]],
  ["map-growth", "const m = new Map(); for (let i = 0; ; i++) m.set(i, i);", ["fuel", "memory"]],
  ["copy-loop", "const a = new Uint8Array(1e6); for (;;) a.copyWithin(0, 1);", ["fuel"]],
  ["print-loop", 'for (;;) print("x".repeat(999));', ["fuel"]],
  ["ranger-loop", "for (;;) ranger(-500, { hull: vec(50) });", ["fuel"]],
  ["refusal-loop", 'for (;;) try { body("nobody"); } catch {}', ["fuel"]],
  ["bad-push-loop", "for (;;) body().applyForce(vec(NaN));", ["fuel"]],
  ["rejection-loop", "for (;;) Promise.reject(1);", ["fuel", "memory"]],
  ["thenable-loop", "const t = { then(resolve) { resolve(t); } }; Promise.resolve(t);", ["fuel"]],
  ["looping-error-message", 'throw Object.defineProperty(new Error(), "message", { get() { for (;;); } });', ["error"]],
].map(([name, source, kinds]) => ({ name, source, kinds }));

/** The bystander chip's output, fuel and memory at each tick, when the suspect chip runs before it. */
async function runBeside(suspect) {
  const sim = await simulate({
    bodies: { base: SLAB, ball: { sphere: 5, pos: [500, 0, 5] } },
    chips: {
      ...(suspect !== undefined && { suspect: { on: "ball", source: suspect, language: "js" } }),
      bystander: { on: "base", source: BYSTANDER },
    },
  });
  const trace = [];
  for (let i = 0; i < 6; i++) {
    sim.step();
    trace.push(["Out", "quota.fuel", "quota.memory"].map((name) => sim.signal(`bystander.${name}`)));
  }
  const fault = suspect && faultOf(sim, "suspect");
  sim.dispose();
  return { trace, fault };
}

describe.each(Object.entries(CONTEXTS))(
  "%s, a runaway faults its own chip, and a bystander's outputs and fuel do not change",
  (_, wrap) => {
    test.each([...RUNAWAYS, ...MORE_RUNAWAYS])("$name", async ({ source, kinds }) => {
      const { trace, fault } = await runBeside(wrap(source));
      expect(kinds).toContain(fault?.kind);
      expect(fault.file).toBe("<suspect>");
      expect(trace).toEqual((await runBeside()).trace);
    });
  },
);

test.each([
  ["arrow functions that make its parser backtrack", `${"(a = ".repeat(60)}1${") => 1".repeat(60)}`, "fuel"],
  ["type arguments that make its parser backtrack", `${"f<(a = ".repeat(60)}1${")>(1)".repeat(60)}`, "fuel|syntax"],
  [
    "many declarations that hide an import",
    `import { a } from "./a"; function f() { ${"var a;".repeat(20_000)} }`,
    "fuel",
  ],
  ["classes within fields", `${"class A { x = ".repeat(60)}1${"}".repeat(60)}`, "fuel"],
  ["a class with many fields", `class A { ${"x = 1;".repeat(30_000)} }`, "fuel"],
  ["deep nesting", `${"(".repeat(200_000)}1${")".repeat(200_000)}`, "stack"],
])("the TypeScript compiler is not hung by %s", async (_, source, kind) => {
  const sim = await simulate({ chips: { chip: { source } } });
  expect(faultOf(sim).kind).toMatch(new RegExp(kind));
});
