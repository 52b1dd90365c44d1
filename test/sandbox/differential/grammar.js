/**
 * The grammar of the random programs. `#kind` stands for an expression or a statement of that kind, and `@kind` for a
 * variable that usually holds that kind. `$1` and `$2` are fresh names, and `##` is a `#`.
 * Every production is one line, and terminates.
 */

const words = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\n\s*/);

/** The kinds of value, each with the productions that have no `#kind` of a value in them. */
export const LEAVES = {
  number: words(`0 -0 1 1 2 2 3 -1 7 0.5 -2.25 0.1 1e10 2147483647 -2147483648 2147483648 4294967296 9007199254740993
    1e308 5e-324 Infinity -Infinity NaN`),
  string: words(`"" "a" "x" "1" "0.5" "length" "é€" "ab".repeat(200)`),
  vector: lines(`vec(1, 2, 3)
    vec(0.5)
    new Vec(-1.5, 0, 4)
    vec()`),
  object: lines(`({ x: 1, y: 2, z: 3 })
    ({ y: 0.5, x: "a" })
    ({})
    new Point(1, 2)`),
  array: lines(`[1, 2.5, 3]
    []
    ["a", , {}]`),
  typed: lines(`new Float64Array([1, -0, 2.5])
    new Float64Array(new ArrayBuffer(32, { maxByteLength: 64 }))`),
  function: lines(`((a) => a)
    Math.max`),
  map: lines(`new Map()
    new WeakMap()`),
  iterator: ["count(3)", "[1, vec(2)].values()"],
};

/** These productions nest, so the generator chooses a leaf or a variable in their place at its depth limit. */
export const EXPRESSIONS = {
  number: lines(`(#number #arithmetic #number)
    (#number #arithmetic #number)
    (#number #arithmetic #number #arithmetic #number)
    (#any #arithmetic #any)
    (#number #bitwise #number)
    (#unary (#number))
    (@number #arithmetic= #number)
    (@number#step)
    (#step@number)
    (#test ? #number : #number)
    #vector.#axis
    #vector.#axis
    #vector.dot(#operand)
    #vector.length()
    #vector.length(#any)
    #vector.distance(#vector)
    #typed[#index]
    #typed[#index]
    #typed.length
    #array.length
    #string.length
    #string.charCodeAt(#index)
    Math.#math(#number)
    Math.#math(#number, #number)
    (#number % #number)`),
  string: lines(`(#string + #any)
    (#number + #string)
    (@string += #string).slice(-300)
    \`\${#any}:\${#number}\`
    (typeof #any)
    String(#any)
    Symbol(#string).description
    (($1) => (#symbolOf($1), $1))(#string + "")
    Object.keys({ [#string]: 1 })[0]
    #string.slice(#index)
    #string.toUpperCase()
    #string.replace(/[a1]/, #function)
    (#string[#index] ?? "")
    #array.join()
    JSON.stringify(#any)`),
  vector: lines(`vec(#number, #number, #number)
    new Vec(#number, #number, #number)
    new Vec(#any, #number, #any)
    new Vec(#arguments)
    vec(#arguments)
    (($1) => vec($1, 0.5, #any))(#number)
    vecAt(#index)
    readVec(#small, #index, #index)
    (($1) => readVec($1, #small, #small))(#number)
    #vector.#method(#operand)
    #vector.#method(#operand)
    #vector.#method(#operand).#method(#operand)
    #vector.#method(#arguments)
    (#vector?.#method?.(#operand))
    #vector["#method"](#operand)
    #vector.#method.call(#any, #operand)
    (($1) => $1.#method($1))(#vector)
    #vector.normalized()
    #vector.neg()
    #vector.lerp(#vector, #number)
    #vector.rotate(ang(#number, 20, 30))
    new Subclass(#number, #number, #number)
    new Plain(#number, #number, #number)
    Reflect.construct(Vec, [#number, 1, 2], #class)
    Object.#lock(#vector)
    Object.#lock(vec(#number)).#method(#operand)
    weaklyHeld(#vector)
    weaklyHeld(vec(#number)).#method(#operand)
    withProperty(vec(#number), #key, #any)
    Object.setPrototypeOf(vec(#number), #prototype)
    Object.assign(Object.create(Vec.prototype), { x: #number, y: 1, z: #any })
    Object.assign(Object.create(Vec.prototype), { z: #number, y: 1, x: 2 })
    Object.defineProperty(vec(#number), "#axis", #descriptor)
    Object.assign(Object.setPrototypeOf(#exotic, Vec.prototype), { x: 1, y: #number, z: 3 })
    new Proxy(#vector, #traps)`),
  object: lines(`({ x: #any, y: #number, z: #number })
    ({ #name: #any, #name: #any })
    ({ [#key]: #any, ...#any })
    ({ __proto__: #object, #name: #any })
    ({ get #name() { #body }, set #name(a) { #body } })
    ({ valueOf() { #body }, x: #number })
    ({ #name(a, b) { #body }, #method: Vec.prototype.#method, x: 1, y: 2, z: #number })
    new Point(#arguments)
    new #class(#arguments)
    new #class(#number, #number, #number)
    new (#function)(#arguments)
    new (class extends #class { #name = #any; #name(a, b) { #body } })(#arguments)
    new (class { ##p = #any; get x() { return this.##p; } set x(a) { this.##p = a; } })()
    Object.create(#object)
    Object.#lock(#object)
    new Proxy(#object, #traps)
    weaklyHeld(#object)
    #exotic`),
  array: lines(`[#any, #any]
    [#number, #number, #number, #number]
    [#vector, #vector]
    [...#iterable, #any]
    Array.from({ length: 20 }, (_, a) => vec(a).#method(#operand))
    #array.map(#function)
    #array.filter(#function)
    #array.concat(#any).slice(-20)
    #array.toSorted((a, b) => a - b)
    #string.split("", 5)
    Object.keys(#any)
    Object.values(#object)
    Object.#lock(#array)
    new Proxy(#array, #traps)
    (function (a, b) { #any; return arguments; })(#arguments)
    sloppy.mapped(#arguments)`),
  typed: lines(`new Float64Array([#number, #number, #number])
    new #typedClass([#number, #number, #number])
    new #typedClass(#typed.buffer)
    new Float64Array(#typed.buffer, 8)
    new Float64Array(#typed.buffer, 8, 2)
    new Float64Array(new BigInt64Array([-1n, -(2n ** 32n), 0x7ff0000000000001n, -0x7ffff00000000n]).buffer)
    new (class extends Float64Array {})(3)
    #typed.subarray(#index)
    #typed.fill(#any)
    #typed.map(#function)`),
  function: lines(`((a, b) => { #body })
    ((a, b) => #any)
    ((a = #any, ...b) => { #body })
    (function (a, b) { #body })
    (function $1(a, b) { if (spent()) return b; return a > 0 ? $1(a - 1, #any) : this; })
    (({ x: a, y: b = #any }) => { #body })
    (async (a, b) => { try { a = await #any; #statement note(a); } catch (error) { caught(error); } })
    (($1) => (a) => ($1 = $1 #arithmetic a))(#number)
    #function.bind(#any, #any)
    new Proxy(#function, #traps)
    Vec.prototype.#method
    Math.#math`),
  map: lines(`new Map([[#any, #any]])
    new WeakMap([[#vector, #any]])
    #map.set(#vector, #any)
    #map.set(#object, #vector)`),
  iterator:
    lines(`(function* (a, b) { try { b = yield #any; #statement yield a; } finally { note(#any); } })(#arguments)
    (function* (a) { yield* #iterable; return a; })(#any)
    (function* () { yield #vector.#method(yield #number); yield new Vec(1, yield, #any); })()
    #array.values()
    #iterator.map(#function)`),
};

/** The other symbols. */
export const PHRASES = {
  any: [
    ...words("#number #number #number #vector #vector #vector #string #object #object #array #typed #function #test"),
    ...lines(`#primitive
      #primitive
      #holder.#name
      #holder.#name
      #holder[#key]
      (#holder?.#name?.#name)
      #array[#index]
      #function(#arguments)
      #function(#arguments)
      #function.call(#any, #any)
      #function(...#iterable)
      #holder.#name(#arguments)
      #map.get(#any)
      #iterator.next(#any).value
      (#any #logical #any)
      (@any = #any)
      (#place = #any)
      sites.#site(#holder, #any)
      sites.#site(#holder, #any)
      sites.item(#indexed, #index)
      sloppy.#sloppy(#holder, #any)`),
  ],
  test: lines(`(#number #comparison #number)
    (#number #comparison #number)
    (#any #comparison #any)
    (#string #comparison #string)
    (@vector === #vector)
    (!#any)
    (#key in #holder)
    (#any instanceof #class)
    (typeof #any === "#type")
    (#any == null)
    Object.isExtensible(#vector)
    weak.has(#vector)
    #map.has(#vector)`),
  statement: lines(`note(#any);
    note(#any);
    note(#number, #number);
    note(#vector);
    note(#vector, @vector);
    note(#test);
    @number = #number;
    @vector = #vector;
    @vector = #vector;
    @vector = @vector.#method(#operand);
    @object = #object;
    @array = #array;
    @typed = #typed;
    @string = #string;
    @function = #function;
    @map = #map;
    @iterator = #iterator;
    @any = #any;
    #vector;
    #place = #any;
    #place = #number;
    #place #arithmetic= #number;
    #place#step;
    #place #logical= #any;
    delete #place;
    #typed[#index] = #any;
    @typed[#index] = #number;
    @typed[#index] = { valueOf() { #resize return #number; } };
    #resize
    #array.#mutator(#any);
    @array.length = #small;
    Object.#lock(#holder);
    Object.defineProperty(#holder, #key, #descriptor);
    Object.setPrototypeOf(#holder, #prototype);
    { const $1 = #holder; $1.#name = $1; }
    { const $1 = #holder; for (let $2 = 0; $2 < 12; $2++) $1["p" + $2] = $2; for (let $2 = 0; $2 < 11; $2++) delete $1["p" + $2]; }
    { const $1 = #holder; for (let $2 = 0; $2 < 3; $2++) { note($1.#name, sites.#site($1, $2)); #reshape } }
    { const $1 = #object, $2 = Object.create(Object.create($1)); note(sites.read($2)); $1.x = #any; note(sites.read($2)); delete $1.x; note(sites.read($2)); }
    for (const $1 of [#holder, #holder, #holder]) { note($1.#name); $1.#name = #any; }
    [@any, @number = #number] = #iterable;
    ({ x: @number, #name: @any, ...@object } = #holder);
    if (#test) { #statement } else { #statement }
    for (let $1 = 0; $1 < 3; $1++) { #statement #statement }
    for (let $1 = 0.5; $1 <= 2; $1 += 0.75) { @array.push(() => $1); if (#test) continue; #statement }
    for (const $1 of #iterable) { note($1); if (spent() || #test) break; }
    for (const $1 in #holder) { note($1); if (spent()) break; #statement }
    { let $1 = 2; do { #statement } while ($1-- > 0.5 && #test); }
    $1: for (var $2 = 0; $2 < 2; $2++) { try { if (#test) continue $1; break $1; } finally { #statement } }
    switch (#any) { case #number: #statement case #any: note(1); break; default: #statement }
    try { #statement throw #any; } catch ($1) { caught($1); } finally { #statement }
    { const $1 = () => $2; if (#test) note($1()); let $2 = #any; note($1()); }
    { if (#test) $1 = #any; if (#test) note($1); let $1 = #number; $1 #arithmetic= #number; note($1); }
    { const $1 = #any; if (#test) $1 = #any; note($1); }
    note(#iterator.#resume(#any));
    (async () => { note(#vector.#method(await #operand)); #statement })().catch(caught);
    (async () => { for await (const $1 of (async function* () { yield #any; yield #any; })()) note($1); })().catch(caught);
    Promise.resolve(#any).then(#function).then(note, caught);
    note(recurse(#small * 20, #vector));
    note(sites.#site(#holder, #any), sites.#site(#holder, #any));
    note(eval("@number #arithmetic @any"));
    #tampering`),
  /** Changes to what all objects of a class share. Most are undone at once, so that the fast paths stay in use. */
  tampering:
    lines(`patched(Vec.prototype, "#method", #descriptor, () => { note(#vector.#method(#operand)); #statement });
    patched(Vec.prototype, "#method", { value: Vec.prototype.#method }, () => { note(vec(1, 2, 3).add(vec(2)), #vector); });
    patched(#shared, "#axis", #descriptor, () => { note(#vector, new Vec(1, 2, 3), vec(1).add(2), #object); #statement });
    patched(#shared, "#name", #descriptor, () => { note(sites.#site(#holder, #any)); #statement });
    patched(#shared, #small, #descriptor, () => { note(#indexed[#index]); #indexed[#index] = #any; #statement });
    patched(Math, "#math", { value: #function }, () => { note(#number, vec(3, 4, 0).length(), Math.#math(#number)); });
    patched(Math, "sqrt", #descriptor, () => { note(#vector.length(), Math.sqrt(#number)); });
    patched(globalThis, "#global", #descriptor, () => { note(#number, #vector, #global); #statement });
    if (#test && #test) delete Vec.prototype.#method;
    if (#test && #test) Object.#lock(Vec.prototype);
    if (#test) Object.setPrototypeOf(Vec.prototype, #object);
    Point.prototype.#name = #any;`),
  /** Statements that may end a run with a fault. */
  fault: lines(`#statement
    throw #any;
    #any.#name.#name.#name();
    Promise.reject(#any);
    (function $1(a) { return $1(a.add(0.5)) + 1; })(vec(1));
    new ArrayBuffer(1e8);`),
  body: lines(`if (spent()) return; #statement return #any;
    if (spent()) return; return #number;
    if (spent()) return; note(this, a, b); return #any;`),
  reshape: lines(`Object.defineProperty(@object, "#name", #descriptor);
    delete @object.#name;
    Point.prototype.#name = #any;
    #statement`),
  resize: lines(`@typed.buffer.resize?.(8 * #small);
    if (#test) @typed.buffer.transfer();`),
  descriptor: lines(`{ value: #any, writable: true }
    { value: #any, writable: false }
    { enumerable: false }
    { get() { #body } }
    { get() { return #number; }, set(a) { #body } }`),
  traps: lines(`{}
    { get(a, b) { if (!spent()) note(b); return a[b]; } }
    { get(a, b) { #body }, set(a, b) { #body } }
    { has: () => #test, apply(a, b) { #body }, construct: () => #vector }`),
  arguments: ["", "#any", "#any, #any", "#number, #number", "#number, #any, #number", "#any, 1, 2, #any"],
  place: words("@vector.#axis @object.#name @object.#name #holder.#name #holder[#key] @array[#index] @typed[#index]"),
  holder: words("@object @object @vector #object #vector #array #function"),
  indexed: words("#array #array #typed #typed #string #object"),
  iterable: words("#array #array #typed #iterator"),
  operand: words("#vector #vector #vector #number #number #object #any"),
  exotic: [
    "new Error('e')",
    "new Date(0)",
    "new Number(1)",
    "/a/g",
    "new String('ab')",
    "Object(1n)",
    "new Set([vec(1)])",
  ],
  key: words('"#name" "#name" #index #string Symbol.toPrimitive symbol'),
  index: words('#small #small #small -1 -0 1.5 "1" (0.5+0.5) 4294967296 (#number%8)'),
  small: words("0 1 2 3 4"),
  primitive: words("undefined null true false 3n (-(2n**70n)) symbol"),
  name: words("x x x y y z w add length"),
  axis: words("x y z"),
  method: words("add sub mul div cross"),
  site: words("read write call update keyed"),
  sloppy: words("write within self"),
  class: words("Vec Vec Subclass Plain Point Object"),
  typedClass: words(
    "Float64Array Float64Array Float32Array Int32Array Uint8Array Uint8ClampedArray Int16Array Uint32Array",
  ),
  prototype: words("null Vec.prototype Vec.prototype Point.prototype Array.prototype #object"),
  shared: words(
    "Vec.prototype Object.prototype Object.prototype Array.prototype Point.prototype Float64Array.prototype",
  ),
  global: words("Math vec globalNumber globalVector"),
  symbolOf: words("Symbol Symbol.for"),
  lock: words("freeze seal preventExtensions"),
  mutator: words("push push pop shift unshift fill reverse"),
  resume: words("next next return throw"),
  math: words("sqrt abs floor ceil round min max sin atan2 hypot sign trunc"),
  type: words("number object function undefined string"),
  arithmetic: words("+ - * /"),
  bitwise: words("& | ^ << >> >>>"),
  comparison: words("< <= > >= === !== == !="),
  logical: words("&& || ??"),
  unary: words("- + ~"),
  step: words("++ --"),
};
