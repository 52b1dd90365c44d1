/**
 * Fast paths for the script API's functions and methods that create a vector from numbers or from the shared slots. Each
 * wasm function returns the vector, or an unset value if the script API's own code must run.
 */
import { Slot } from "../../runtime/protocol/index";
import { BODY_METHODS, TAG, VECTOR_FUNCTIONS } from "../../runtime/sandbox/layout";
import { FIELDS } from "./symbols";
import { addressOf, all, asValue, hasTag, isNumber, numberIn, tagged, withTag } from "./values";
import { AXES, eachAxis, field, locals, makeVector, writeComponents } from "./vectors";
import { get, int } from "./wat";

type VectorFunction = (typeof VECTOR_FUNCTIONS)[number];

/** The arguments that each method of `Body` passes to `readVec`, in runtime/guest/core/body.ts. */
const BODY_SLOTS: Record<(typeof BODY_METHODS)[number], readonly [window: Slot, slot: Slot]> = {
  pos: [Slot.Window, Slot.Pos],
  vel: [Slot.MotionWindow, Slot.Vel],
  angVelVector: [Slot.MotionWindow, Slot.AngVel],
  inertia: [Slot.Window, Slot.Inertia],
  massCenter: [Slot.Window, Slot.MassCentre],
  forward: [Slot.Window, Slot.Forward],
  up: [Slot.Window, Slot.Up],
};

const LOCALS = `(local $number f64) (local $vector i64) (local $slot i32) ${locals("i64", "component")}`;

/** The address of a slot of the shared `Float64Array`. `index` is an expression. */
const slotAt = (index: string): string => `(i32.add (global.get $slots) (i32.shl ${index} ${int(3)}))`;

const isSlot = (value: string, length: number): string =>
  all(hasTag(value, TAG.int), `(i32.le_u ${addressOf(value)} ${int(Slot.Count - length)})`);

/** `id` is a local, and `window` is an expression. */
const slowUnlessInWindow = (id: string, window: string): string =>
  `(br_if $slow (f64.ne ${numberIn(id)} (f64.load ${slotAt(window)})))`;

const readSlots = (index: string): string => `
  (local.set $slot ${slotAt(index)})
  ${eachAxis((i) => `(local.set $component${i} ${asValue(`(f64.load offset=${8 * i} ${get("slot")})`)})`)}`;

const RETURN_VECTOR = `
  ${makeVector("context", "vector")}
  ${writeComponents("vector", (i) => get(`component${i}`))}
  (return ${get("vector")})`;

const isCallee = (name: string): string => `(i32.eq ${get("callee")} (global.get $source_${name}))`;

const isCallOf = (name: VectorFunction, count: number): string =>
  all(isCallee(name), `(i32.eq ${get("count")} ${int(count)})`);

/**
 * `vec(x, y, z)`, `vecAt(slot)`, and `readVec(id, window, slot)` if the window has the body already. The arguments end at
 * `$end`. Only numbers are accepted, so the caller has no argument to release.
 */
const FUNCTION = `
(func $vectorFunction (param $context i32) (param $callee i32) (param $count i32) (param $end i32) (result i64) ${LOCALS}
  (block $slow
    ${eachAxis((i) => `(local.set $component${i} (i64.load (i32.sub ${get("end")} ${int(24 - 8 * i)})))`)}
    (if ${isCallOf("vec", 3)}
      (then (br_if $slow (i32.eqz ${all(...AXES.map((i) => isNumber(`component${i}`)))})))
      (else
        (if (i32.eqz ${isCallOf("vecAt", 1)}) (then
          (br_if $slow (i32.eqz ${all(isCallOf("readVec", 3), isSlot("component1", 1))}))
          ${slowUnlessInWindow("component0", addressOf("component1"))}))
        (br_if $slow (i32.eqz ${isSlot("component2", 3)}))
        ${readSlots(addressOf("component2"))}))
    ${RETURN_VECTOR})
  ${tagged(TAG.unset)})`;

const chooseSlots = ([name, [window, slot]]: [string, readonly [Slot, Slot]]): string =>
  `(if ${isCallee(name)} (then (local.set $window ${int(window)}) (local.set $slot ${int(slot)}) (br $chosen)))`;

/** `$self` is an object. An object with the specimen's shape has one property, which is the body's id. */
const BODY_METHOD = `
(func $bodyMethod (param $context i32) (param $self i32) (param $callee i32) (result i64) ${LOCALS} (local $window i32)
  (block $slow
    (br_if $slow (i32.ne ${field(FIELDS.object.shape, get("self"))} ${field(FIELDS.object.shape, "(global.get $body)")}))
    (block $chosen ${Object.entries(BODY_SLOTS).map(chooseSlots).join("")} (br $slow))
    (local.set $component0 (i64.load ${field(FIELDS.object.values, get("self"))}))
    ${slowUnlessInWindow("component0", get("window"))}
    ${readSlots(get("slot"))}
    ${RETURN_VECTOR})
  ${tagged(TAG.unset)})`;

/** Whether a value is one of these functions. */
export const isVectorFunction = (value: string, names: readonly VectorFunction[]): string =>
  names
    .map((name) => `(i64.eq ${get(value)} ${withTag(`(global.get $source_${name})`, TAG.object)})`)
    .reduce((a, b) => `(i32.or ${a} ${b})`);

const REGISTERED = ["slots", "body", ...[...BODY_METHODS, ...VECTOR_FUNCTIONS].map((name) => `source_${name}`)];

const ADOPT = `
(func (export "adoptVectorSources") ${REGISTERED.map((name) => `(param $${name} i32)`).join("")}
  ${REGISTERED.map((name) => `(global.set $${name} ${get(name)})`).join("")})`;

/** Until the host has registered the addresses, the globals match no function. */
export const VECTOR_SOURCE_FIELDS =
  REGISTERED.map((name) => `(global $${name} (mut i32) ${int(0)})`).join("") + FUNCTION + BODY_METHOD + ADOPT;
