/**
 * Fast paths that create and combine the script API's vectors without running their class's code, where most of a
 * controller's time would go. The host registers one vector (the specimen), with its class and methods. Only objects
 * with the specimen's shape (hidden class) take these paths. A subclass, a frozen vector or a replaced method takes the
 * slow path, with the same result.
 */
import { TAG, VECTOR_METHODS } from "../../runtime/sandbox/layout";
import { CLASSES, FIELDS, FUNCTIONS } from "./symbols";
import { addReferences, addressOf, all, boxed, hasTag, isCounted, numberIn, tagged, withTag } from "./values";
import { get, int } from "./wat";

export const AXES = [0, 1, 2];
const { object: OBJECT, runtime: RUNTIME } = FIELDS;

/**
 * Freed vectors are pooled for reuse, in a linked list whose head is stored in the specimen. The pool holds a reference to
 * each, so the garbage collector keeps them.
 */
const POOL = { next: OBJECT.union, count: OBJECT.items, capacity: 16 };

/** The flags and class of a plain extensible object, without the garbage collector's byte. */
const PLAIN = (CLASSES.object << 8) | 1;

const SPECIMEN = "(global.get $vector)";

export const eachAxis = (code: (axis: number) => string): string => AXES.map(code).join("");

export const field = (offset: number, address: string): string => `(i32.load offset=${offset} ${address})`;
const setField = (offset: number, address: string, to: string): string =>
  `(i32.store offset=${offset} ${address} ${to})`;

export const hasVectorShape = (value: string): string =>
  `(i32.eq ${field(OBJECT.shape, addressOf(value))} (global.get $vectorShape))`;

/** Whether the object is indistinguishable from a new vector: plain, extensible and without weak references. */
const isPristine = (value: string): string =>
  all(
    `(i32.eq (i32.shr_u ${field(OBJECT.flags, addressOf(value))} ${int(8)}) ${int(PLAIN)})`,
    `(i32.eqz ${field(OBJECT.weakReferences, addressOf(value))})`,
  );

const readComponents = (value: string): string =>
  eachAxis((i) => `(local.set $component${i} (i64.load offset=${8 * i} ${field(OBJECT.values, addressOf(value))}))`);

export const writeComponents = (value: string, component: (axis: number) => string): string =>
  eachAxis((i) => `(i64.store offset=${8 * i} ${field(OBJECT.values, addressOf(value))} ${component(i)})`);

export const locals = (type: string, prefix: string): string => eachAxis((i) => `(local $${prefix}${i} ${type})`);

/** Frees a value that has no references left, or adds it to the pool. */
const DESTROY = `
(func $destroy (param $context i32) (param $value i64) (local $runtime i32) (local $object i32) ${locals("i64", "component")}
  (local.set $runtime ${field(FIELDS.context.runtime, get("context"))})
  (block $slow
    (br_if $slow (i32.eqz ${hasTag("value", TAG.object)}))
    (br_if $slow (i32.eqz ${all(hasVectorShape("value"), isPristine("value"))}))
    (br_if $slow (i32.load8_u offset=${RUNTIME.gcPhase} ${get("runtime")}))
    (br_if $slow (i32.ge_u ${field(POOL.count, SPECIMEN)} ${int(POOL.capacity)}))
    ${readComponents("value")}
    ${eachAxis((i) => `(br_if $slow ${isCounted(`component${i}`)})`)}
    (local.set $object ${addressOf("value")})
    ${setField(0, get("object"), int(1))}
    ${setField(POOL.next, get("object"), field(POOL.next, SPECIMEN))}
    ${setField(POOL.next, SPECIMEN, get("object"))}
    ${setField(POOL.count, SPECIMEN, `(i32.add ${field(POOL.count, SPECIMEN)} ${int(1)})`)}
    (return))
  (call ${FUNCTIONS.__JS_FreeValueRT} ${get("runtime")} ${get("value")}))`;

/**
 * Sets a local to a new vector, whose components must be written immediately. A full heap stops the run before this
 * returns.
 */
export const makeVector = (context: string, into: string): string => `
  (local.set $${into} ${withTag(field(POOL.next, SPECIMEN), TAG.object)})
  (if ${addressOf(into)}
    (then
      ${setField(POOL.next, SPECIMEN, field(POOL.next, addressOf(into)))}
      ${setField(POOL.count, SPECIMEN, `(i32.sub ${field(POOL.count, SPECIMEN)} ${int(1)})`)})
    (else (local.set $${into} (call $allocateVector ${get(context)}))))`;

const ALLOCATE = `
(func $allocateVector (param $context i32) (result i64) (local $vector i64)
  ${addReferences("(global.get $vectorShape)", 1)}
  (local.set $vector
    (call ${FUNCTIONS.JS_NewObjectFromShape} ${get("context")} (global.get $vectorShape) ${int(CLASSES.object)} ${int(0)}))
  (if (i32.eqz ${hasTag("vector", TAG.object)}) (then unreachable))
  ${get("vector")})`;

const when = (name: (typeof VECTOR_METHODS)[number], code: string): string =>
  `(if (i32.eq ${get("method")} (global.get $vector_${name})) (then ${code}))`;

const product = (p: string, q: string): string => `(f64.mul ${get(p)} ${get(q)})`;
const dot = (other: string): string =>
  AXES.map((i) => product(`a${i}`, `${other}${i}`)).reduce((sum, term) => `(f64.add ${sum} ${term})`);

/** Any value that is not a number reads as NaN, and every method passes a NaN on. So only results need a check. */
const slowIfNaN = (expression: string): string =>
  `(br_if $slow (f64.ne (local.tee $number ${expression}) ${get("number")}))`;

const returnNumber = (expression: string): string => `${slowIfNaN(expression)} (return ${boxed(get("number"))})`;

const setResult = (component: (axis: number) => string): string =>
  `${eachAxis((i) => `(local.set $result${i} ${component(i)})`)} (br $computed)`;

const readNumbers = (value: string, into: string): string =>
  readComponents(value) + eachAxis((i) => `(local.set $${into}${i} ${numberIn(`component${i}`)})`);

const crossComponent = (i: number): string => {
  const [j, k] = [(i + 1) % 3, (i + 2) % 3];
  return `(f64.sub ${product(`a${j}`, `b${k}`)} ${product(`a${k}`, `b${j}`)})`;
};

const componentwise = (name: "mul" | "add" | "sub" | "div"): string =>
  when(
    name,
    setResult((i) => `(f64.${name} ${get(`a${i}`)} ${get(`b${i}`)})`),
  );

/** `$self` has the vector's shape. Returns the result, or an unset value if the method's own code must run. */
const METHOD = `
(func $vectorMethod (param $context i32) (param $self i64) (param $method i32) (param $other i64) (result i64)
  (local $number f64) ${locals("i64", "component")} ${locals("f64", "a")} ${locals("f64", "b")} ${locals("f64", "result")}
  (block $slow
    ${readNumbers("self", "a")}
    ${when("length", returnNumber(`(f64.sqrt ${dot("a")})`))}
    (block $computed
      (if ${hasTag("other", TAG.object)}
        (then
          (br_if $slow (i32.eqz ${hasVectorShape("other")}))
          ${readNumbers("other", "b")}
          ${when("dot", returnNumber(dot("b")))}
          ${when("cross", setResult(crossComponent))})
        (else (local.set $b0 (local.tee $b1 (local.tee $b2 ${numberIn("other")})))))
      ${componentwise("mul")} ${componentwise("add")} ${componentwise("sub")} ${componentwise("div")}
      (br $slow))
    ${slowIfNaN(`(f64.add (f64.add ${get("result0")} ${get("result1")}) ${get("result2")})`)}
    ;; If only this call references the receiver, the receiver is reused for the result.
    (if ${all(`(i32.eq (i32.load ${addressOf("self")}) ${int(1)})`, isPristine("self"))}
      (then ${addReferences(addressOf("self"), 1)})
      (else ${makeVector("context", "self")}))
    ${writeComponents("self", (i) => boxed(get(`result${i}`)))}
    (return ${get("self")}))
  ${tagged(TAG.unset)})`;

const REGISTERED = ["vector", "vectorClass", ...VECTOR_METHODS.map((name) => `vector_${name}`)];

const ADOPT = `
(func $adoptVector (export "adoptVector") ${REGISTERED.map((name) => `(param $${name} i32)`).join("")}
  ${REGISTERED.map((name) => `(global.set $${name} ${get(name)})`).join("")}
  (global.set $vectorShape ${field(OBJECT.shape, get("vector"))})
  (i64.store offset=${POOL.next} ${get("vector")} (i64.const 0)))`;

/** Until the host has registered the specimen, the globals match no object. */
export const VECTOR_FIELDS =
  [...REGISTERED, "vectorShape"].map((name) => `(global $${name} (mut i32) ${int(-1)})`).join("") +
  DESTROY +
  ALLOCATE +
  METHOD +
  ADOPT;
