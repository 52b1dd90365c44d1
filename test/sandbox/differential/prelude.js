/**
 * The start of every program that the differential tests run. Programs replace built-ins, so this code keeps its own
 * references to those that it needs. A program appends its steps to `steps`.
 */
export const PRELUDE = `
const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf, isExtensible, defineProperty, deleteProperty } = Reflect;
const { is } = Object, { isError } = Error, text = String, Vec = vec().constructor, symbol = Symbol("s"), weak = new WeakMap();
const steps = [];
let trace = "", calls = 0, a, b;
class Subclass extends Vec { tag = 1; add(other) { return super.add(other); } }
class Plain extends Vec { constructor(x, y, z) { super(x, y, z); } }
function Point(x, y) { this.x = x; this.y = y; }
function* count(n) { for (let i = 0; i < n; i++) yield i / 2; }
const spent = () => ++calls > 60;
const recurse = (n, v) => (n > 0 ? recurse(n - 1, v.add(0.5)).mul(1) : v);
const weaklyHeld = (key) => (weak.set(key, vec(9)), key);
const withProperty = (object, key, value) => ((object[key] = value), object);
// Each of these functions sees objects of many shapes at one instruction.
const sites = {
  read: (o) => o.x,
  write: (o, v) => (o.x = v),
  call: (o, v) => o.add(v),
  update: (o, v) => (o.y += v),
  keyed: (o, k) => o[k],
  item: (o, i) => o[i],
};
const sloppy = Function(\`return {
  write(o, v) { o.x = v; o[1] = v; return o.x; },
  within(o, v) { var x = v; with (o) return x; },
  self() { return (function () { return typeof this; })(); },
  mapped(a, b) { a = b; arguments[1] = 0.5; return [a, b, arguments[0]]; },
}\`)();
function patched(object, key, descriptor, work) {
  const old = getOwnPropertyDescriptor(object, key);
  defineProperty(object, key, { ...descriptor, configurable: true });
  try { work(); } finally { old ? defineProperty(object, key, old) : deleteProperty(object, key); }
}
function show(value, depth) {
  if (typeof value === "string") return value.length + '"' + value.slice(0, 40);
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return is(value, -0) ? "-0" : typeof value === "bigint" ? value + "n" : text(value);
  if (isError(value)) return "error " + text(value.message);
  let shown = (getPrototypeOf(value) === Vec.prototype ? "vec" : "") + (isExtensible(value) ? "{" : "{|");
  const keys = depth < 2 ? ownKeys(value) : [];
  for (let i = 0; i < keys.length && i < 5; i++) {
    const own = getOwnPropertyDescriptor(value, keys[i]);
    shown += text(keys[i]) + (own.writable ? ":" : "=") + show(own.value, depth + 1) + " ";
  }
  return shown + "}";
}
function note(...values) {
  for (let i = 0; i < values.length; i++) trace += show(values[i], 0) + "\\n";
}
function caught(error) {
  trace += "caught " + show(error, 0) + (isError(error) ? " at " + /main.js:(\\d+)/.exec(error.stack)?.[1] : "") + "\\n";
}
globalThis.program = {
  step(index) { calls = 0; steps[index](0.5, vec(1, 2, 3)); },
  takeTrace() { const taken = trace; trace = ""; return taken; },
  newVectors() { let list; for (let i = 0; i < 100; i++) list = { list, vector: new Vec(0, 0, 0) }; return list; },
};
`;
