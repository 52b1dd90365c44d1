/**
 * Builds the template image: QuickJS with the script API and the shared part of E2's library installed. All chips share
 * it, and no process repeats this work at start-up.
 */
import { ENTRIES, Slot } from "../runtime/protocol/index";
import { freeRanges } from "../runtime/sandbox/heap";
import {
  BLOCK,
  BODY_METHODS,
  BREAK,
  CHUNK,
  EVAL,
  IMAGE_START,
  RUNTIME,
  STRIP,
  VECTOR_FUNCTIONS,
  VECTOR_METHODS,
} from "../runtime/sandbox/layout";
import { MAX_ARGUMENTS, Realm, type RealmAddresses } from "../runtime/sandbox/realm";
import { SERVICES, type Template } from "../runtime/sandbox/template";
import { type Pointer, type Value, Vm, type VmHost } from "../runtime/sandbox/vm";
import { makeImmortal } from "./immortal";

/**
 * An arbitrary time. QuickJS seeds `Math.random` with the time in microseconds, so searching for it locates the state.
 */
const CLOCK = 1_234_567_890_000;

/**
 * QuickJS collects garbage when its count of allocated bytes has grown by half since the last collection. The template
 * counts as this many bytes, so that a small chip collects after 64 KB of garbage.
 */
const NOMINAL_BYTES = 128 << 10;

/**
 * QuickJS's tables of atoms and of shapes never shrink, and growing one rewrites most of the template's strings or shapes.
 * This script grows them in advance, so that few chips have to.
 */
const GROW_TABLES = `{
  const keys = {};
  for (let i = 0; i < 2400; i++) keys["k" + i] = 0;
  Array.from({ length: 600 }, (_, i) => ({ ["k" + i]: 0 })).length;
}`;

/** Most scripts compile within this much memory, and so never pay for a heap that has grown. */
const FREE_BYTES = 64 << 10;

function startRealm(vm: Vm): RealmAddresses {
  const { quickjs } = vm;
  const runtime = quickjs.QTS_NewRuntime();
  // The meter guards the stack. QuickJS's own check throws an error that a script could catch.
  quickjs.QTS_RuntimeSetMaxStackSize(runtime, 0);
  quickjs.QTS_RuntimeEnableModuleLoader(runtime, 1);
  vm.setWord(runtime + RUNTIME.rejectionTracker, quickjs.rejectionTracker.value);
  const context = quickjs.QTS_NewContext(runtime, 0);
  const at = new BigInt64Array(vm.bytes.buffer, context, 128).indexOf(BigInt(CLOCK * 1000));
  if (at < 0) throw new Error("The state of Math.random was not found in QuickJS's context.");
  return { runtime, context, argumentList: quickjs.malloc(4 * MAX_ARGUMENTS), randomState: context + 8 * at };
}

/** New objects keep old bytes in their unused fields, and zeros compress best. */
function clearFreeMemory({ bytes, words }: Vm): void {
  for (const [from, to] of freeRanges(words, words[BREAK / 4])) bytes.fill(0, from, to);
}

/**
 * The declarations are compiled one at a time. Compiling them together would leave megabytes of free memory between the
 * library's objects.
 */
function installE2(
  vm: Vm,
  realm: Realm,
  [scope, ...statements]: readonly string[],
  bridge: Value,
  library: Value,
): void {
  const openScope = realm.evaluate(scope, "library", EVAL.script);
  const evaluate = realm.call(openScope, bridge, library);
  for (const statement of statements) {
    clearFreeMemory(vm);
    const text = realm.newString(statement);
    realm.release(realm.call(evaluate, text));
    realm.release(text);
  }
  for (const value of [evaluate, openScope, bridge, library]) realm.release(value);
}

/**
 * Allocates every free chunk, so that a chip's objects are not scattered over them. Then adds free memory at the end, and
 * returns its first whole block. The template has only zeros from there on, which `Images` relies on.
 */
function gatherFreeMemory(vm: Vm): Pointer {
  const { quickjs, bytes, words } = vm;
  for (const [from, to] of [...freeRanges(words, words[BREAK / 4], 0)].slice(0, -1))
    quickjs.malloc(to - from - CHUNK.size);
  const room = quickjs.malloc(FREE_BYTES);
  quickjs.free(room);
  const freeStart = BLOCK * Math.ceil(room / BLOCK);
  // The allocator has left old chunk headers here, and a footer that it never reads.
  bytes.fill(0, freeStart, words[BREAK / 4]);
  return freeStart;
}

/**
 * `api` is source code that evaluates to an installer. The installer takes the native function for host calls and the
 * shared buffer. The installer returns the entry points, and the objects that the fast paths know. `e2Code` comes from
 * build/e2-code.ts.
 */
export async function makeTemplate(
  binary: BufferSource,
  api: string,
  e2Code: readonly string[],
): Promise<Template<(typeof ENTRIES)[number]>> {
  const vm = await Vm.create(binary, { now: () => CLOCK } as VmHost);
  const { quickjs, words, bytes } = vm;
  const addresses = startRealm(vm);
  const { context } = addresses;
  const realm = new Realm(vm, addresses);
  const property = (object: Value, name: string): Value => {
    const key = realm.newString(name);
    const value = quickjs.QTS_GetProp(context, object, key);
    realm.release(key);
    return value;
  };

  const shared = { start: quickjs.malloc(8 * Slot.Count), count: Slot.Count };
  new Float64Array(bytes.buffer, shared.start, shared.count).fill(0);
  const buffer = quickjs.QTS_NewArrayBuffer(context, shared.start, 8 * shared.count);
  // Without line tables, the API's stack frames do not appear in stack traces.
  realm.strip(STRIP.sourceAndLines);
  realm.release(realm.evaluate(GROW_TABLES, "tables", EVAL.script));
  const install = realm.evaluate(api, "api", EVAL.script);
  const exported = realm.call(install, quickjs.QTS_NewFunction(context, 0, 0, 0, 0), buffer);
  installE2(vm, realm, e2Code, property(exported, "e2Bridge"), property(exported, "e2Library"));
  realm.strip(STRIP.nothing);

  // These values are never released.
  const entries = Object.fromEntries(
    [...ENTRIES, ...SERVICES].map((name) => [name, property(exported, name)]),
  ) as never;
  const membersOf = (object: Value, names: readonly string[]): Value[] => names.map((name) => property(object, name));
  const [vector, body] = membersOf(exported, ["vectorSpecimen", "bodySpecimen"]);
  const addressesOf = (values: Value[]): Pointer[] => values.map((value) => words[value / 4]);
  const known = {
    vector: addressesOf([vector, ...membersOf(vector, ["constructor", ...VECTOR_METHODS])]),
    vectorSources: addressesOf([body, ...membersOf(body, BODY_METHODS), ...membersOf(exported, VECTOR_FUNCTIONS)]),
  };
  realm.release(exported);
  realm.release(install);

  clearFreeMemory(vm);
  const freeStart = gatherFreeMemory(vm);
  makeImmortal(vm, addresses.runtime);
  vm.setWord(addresses.runtime + RUNTIME.liveBytes, NOMINAL_BYTES);
  vm.setWord(addresses.runtime + RUNTIME.gcThreshold, 1.5 * NOMINAL_BYTES);
  return {
    realm: addresses,
    entries,
    shared,
    freeStart,
    ...known,
    bytes: bytes.slice(IMAGE_START, words[BREAK / 4]),
  };
}
