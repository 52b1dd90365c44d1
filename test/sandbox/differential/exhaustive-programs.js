/** Programs that try every pair of operands, since a random program meets a given pair only rarely. */
import { FIELDS } from "../../../build/quickjs/symbols";
import { scriptTemplate } from "../../../runtime/chip/shared-sandbox";
import { BODY_METHODS, IMAGE_START } from "../../../runtime/sandbox/layout";

const NUMBERS = "0, -0, 1, -3, 0.5, 2147483647, -2147483648, 2147483648, 5e-324, -Infinity, NaN";
const OTHERS =
  '"", "2", "a".repeat(2), true, null, undefined, 3n, 2n ** 70n, symbol, [4], { valueOf: () => 1.5 }, vec(1)';

/** Each expression makes a new object, so that an instruction may hold the only reference to it. */
const VECTOR_LIKE = [
  "vec(1, 2, 3)",
  "vec(0.5, -0, NaN)",
  'vec("a".repeat(2), 2, 3)',
  "vec(1, [2], 3)",
  "vec(1, 2, 2n ** 70n)",
  "vec(1, null, true)",
  "Object.freeze(vec(1, 2, 3))",
  "Object.preventExtensions(vec(1, 2, 3))",
  "weaklyHeld(vec(1, 2, 3))",
  "new Subclass(1, 2, 3)",
  "new Plain(1, 2, 3)",
  "new Proxy(vec(1, 2, 3), {})",
  'withProperty(vec(1, 2, 3), "w", "a".repeat(2))',
  'Object.defineProperty(vec(1, 2, 3), "y", { get: () => 7 })',
  "Object.assign(Object.create(Vec.prototype), { w: 9, z: 1, y: 2, x: 3 })",
  "Object.assign(Object.setPrototypeOf(new Set([{}]), Vec.prototype), { x: 1, y: 2, z: 3 })",
  "({ z: 1, y: 2, x: 3, __proto__: { add: Vec.prototype.add, length: Vec.prototype.length } })",
  "2",
  "0.5",
  '"a".repeat(2)',
  "undefined",
];

/** Strings of equal text that are stored differently. QuickJS uses a symbol's description as the symbol itself. */
const STRINGS = [
  '"aa"',
  '"ab"',
  '"a".repeat(2)',
  '"aa€".slice(0, 2)',
  'Object.keys({ ["a".repeat(2)]: 1 })[0]',
  'Symbol("aa").description',
  'Symbol.keyFor(Symbol.for("aa"))',
  '((text) => (Symbol(text), text))("a".repeat(2))',
  '"a".repeat(600) + "a".repeat(600)',
  '"a".repeat(1200)',
  '"1"',
  "String(1)",
  "typeof 1",
  '"number"',
  'Symbol.for("aa")',
  "({})",
  "1",
];

const BODY_LIKE = [
  ...["7", "3.5 + 3.5", "-1", "8", "NaN", '"7"', '"7".repeat(2)', "[7]"].map((id) => `new Body(${id})`),
  "Object.freeze(new Body(7))",
  "new (class extends Body {})(7)",
  "new Proxy(new Body(7), {})",
  'withProperty(new Body(7), "extra", {})',
  'Object.defineProperty(new Body(7), "id", { get: () => -1 })',
  "Object.assign(Object.create(Body.prototype), { other: 7, id: -1 })",
  "Object.create(new Body(7))",
  "Object.assign(vec(7, 7, 7), { __proto__: Body.prototype })",
];

const SLOTS =
  '[0, 1, 2, 3, 4, slotCount - 3, slotCount - 2, slotCount - 1, slotCount, -1, 2 ** 29, 0.5, "3", true, null, [0]]';

const INDEXED = [
  "[1, 0.5, {}]",
  '[1, , "a".repeat(2)]',
  "Object.freeze([1, 2])",
  "new Float64Array([1, -0, 0.5])",
  "new Float64Array(new BigInt64Array([-1n, -(2n ** 32n), 0x7ff0000000000001n]).buffer)",
  "new Float32Array([1, 0.1])",
  "new Int32Array([1, 2])",
  "new Uint8ClampedArray(2)",
  "new BigInt64Array(2)",
  "((array) => (array.buffer.transfer(), array))(new Float64Array(3))",
  "((array) => (array.buffer.resize(8), array))(new Float64Array(new ArrayBuffer(24, { maxByteLength: 24 })))",
  "((array) => (array.buffer.resize(16), array))(new Float64Array(new ArrayBuffer(24, { maxByteLength: 24 }), 8, 2))",
  "new Proxy([1, 2], {})",
  '"ab".repeat(2)',
  "({ 1: 5 })",
  "7",
  "null",
];

const makers = (expressions) => `[${expressions.map((each) => `() => ${each}`).join(", ")}]`;

/** One step that runs each statement for each `a` and `b`, on a line of its own. */
function forEachPair(lefts, rights, statements) {
  const body = statements.map((each) => `try { ${each} } catch (error) { note(error.message); }`).join("\n");
  return {
    source: `steps.push(() => { for (const a of ${lefts}) for (const b of ${rights}) {\n${body}\n} });`,
    steps: 1,
  };
}

const operators = (signs) =>
  forEachPair(
    `[${NUMBERS}, ${OTHERS}]`,
    `[${NUMBERS}, ${OTHERS}]`,
    signs.split(" ").map((sign) => `note(a ${sign} b);`),
  );

const vectorMethod = (name) =>
  forEachPair(makers(VECTOR_LIKE), makers(VECTOR_LIKE), [
    `const result = a().${name}(b()); note(text(result.x ?? result), result.y, text(result.z), isExtensible(Object(result)), weak.has(result), result instanceof Vec);`,
    `const self = a(), other = b(), result = self.${name}(other); note(result === self, result.z, self.z, other?.z);`,
  ]);

const template = scriptTemplate();
const shapeAt = template.vector[0] + FIELDS.object.shape - IMAGE_START;

/**
 * Values whose payloads are the addresses of the vector, class and methods that the fast paths know, and a string whose
 * length and characters read as a vector's header. A fast path that does not check a value's tag takes them for objects.
 */
const FORGERIES = forEachPair(`[${template.vector}, ${template.vectorSources}]`, "[Number, BigInt]", [
  "note(vec(1).add(b(a)));",
  "note(vec(1).dot(b(a)));",
  'patched(Vec.prototype, "add", { value: b(a) }, () => note(vec(1).add(1)));',
  'patched(Vec.prototype, "add", { value: b(a) }, () => note(vec(1).add()));',
  'patched(b.prototype, "add", { value: Vec.prototype.add }, () => note(b(a).add(1)));',
  'patched(b.prototype, "length", { value: Vec.prototype.length }, () => note(b(a).length()));',
  "note(new (b(a))(1, 2, 3));",
  'patched(Body.prototype, "pos", { value: b(a) }, () => note(new Body(7).pos()));',
  "note(b(a)(1, 2, 3));",
  "note(b(a)(1));",
  "note(((callee) => callee(1, 2, 3))(b(a)));",
  `String.fromCharCode(0, 0, 0, 0, ${template.bytes.subarray(shapeAt, shapeAt + 4)}).padEnd(0x10100, "\\0"); note(vec(1));`,
  `if (a === ${template.vector[0]} && b === Number) for (let at = ${IMAGE_START}; at < ${IMAGE_START + template.bytes.length}; at += 8) if (at[0] !== undefined) note(at);`,
]);

export const EXHAUSTIVE_PROGRAMS = {
  arithmetic: operators("+ - * / %"),
  comparisons: operators("< <= > >= === !== =="),
  ...Object.fromEntries(["add", "cross", "dot"].map((name) => [`a vector's ${name}`, vectorMethod(name)])),
  "vectors that are created and freed": forEachPair(makers(VECTOR_LIKE), "[0]", [
    "note(a().length(), a().length(1));",
    "note(a().add());",
    "note(a().sub(1, 2), a().mul(0.5), a().div(vec(2)));",
    "a(); const next = vec(1); note(next, weak.has(next), Object.prototype.toString.call(next));",
    "note(new Vec(a(), 1, a()), new Vec(a(), 1), new Vec(1, 2, 3, a()), new Point(1, 2, a()), new Plain(1, 2, a()));",
    "const many = Array.from({ length: 150 }, () => vec(1)); a(); while (many.length > 0) many.pop();",
    "const cycle = { held: a(), other: vec(1) }; cycle.self = cycle;",
    "note(new Point(Vec, Vec, 1, 2, a())); note(new (a())(1, 2, 3));",
    "const self = vec(1); note(Object.assign(Object.create(self), { add: a() }).add(1));",
    'patched(Vec.prototype, "add", { value: a() }, () => note(vec(1).add(1)));',
  ]),
  "equality of strings": forEachPair(makers(STRINGS), makers(STRINGS), ["note(a() === b(), a() !== b());"]),
  "calls of vec": forEachPair(makers(VECTOR_LIKE), "[vec, Math.max, 1]", [
    "note(b(a(), 1, 2), b(1, a(), 2), b(a()));",
    "note(b(1, 2, a()));",
    "note((() => b(0.5, a(), 2))(), ((kept) => b(1, 2, 3))(a()), (() => b(a()))(), (() => b(1, 2, 3, a()))());",
    "note(((list) => list(b, 1, 2, 3))(Array).length);",
  ]),
  "a body's vectors": forEachPair(makers(BODY_LIKE), JSON.stringify([...BODY_METHODS, "right", "mass"]), [
    "note(a()[b]());",
    "const kept = a(); note(kept[b](), kept[b]({}), kept.id);",
    'patched(Vec.prototype, "pos", { value: Body.prototype[b] }, () => note(vec(7).pos()));',
  ]),
  "reads of the shared slots": forEachPair(SLOTS, SLOTS, [
    "note(readVec(2, a, b), readVec(a, b, 1), readVec(undefined, a, b), ((id) => readVec(id, a, b))(0));",
    "note(vecAt(a), vecAt(a, 0, b), readVec(a), ((slot) => vecAt(2, 0, slot))(b));",
  ]),
  "values that look like objects": FORGERIES,
  "items of arrays": forEachPair(makers(INDEXED), '[0, 1, 2, 3, -1, -0, 0.5, 0.5 + 0.5, 2 ** 32, "1", true, null]', [
    "note(a()[b]);",
    "const kept = a(); note(kept[b], kept.length);",
    'for (const value of [300, -0.5, "7".repeat(1), {}]) { const kept = a(); kept[b] = value; note(kept[b], kept[0]); }',
    "const kept = a(); kept[b] += 0.5; kept[b]++; note(kept[b]);",
  ]),
};
