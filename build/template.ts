/**
 * Builds the template image: QuickJS with the script API installed, so that no process repeats that work at start-up.
 */
import { ENTRIES, Slot } from "../runtime/protocol/index";
import { freeRanges } from "../runtime/sandbox/heap";
import { BREAK, EVAL, IMAGE_START, RUNTIME, STRIP, VECTOR_METHODS } from "../runtime/sandbox/layout";
import { MAX_ARGUMENTS, Realm, type RealmAddresses } from "../runtime/sandbox/realm";
import { SERVICES, type Template } from "../runtime/sandbox/template";
import { type Value, Vm, type VmHost } from "../runtime/sandbox/vm";

/**
 * An arbitrary time. QuickJS seeds `Math.random` with the time in microseconds, so searching for it locates the state.
 */
const CLOCK = 1_234_567_890_000;

/**
 * QuickJS collects garbage when its heap has grown by this factor since the last collection. The template starts with
 * the full allowance, because a collection writes to every object, and so unshares much of the template.
 */
const GC_GROWTH = 1.5;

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

/**
 * `api` is source code that evaluates to an installer. The installer takes the native function for host calls and the
 * shared buffer. The installer returns the entry points, and a `specimen` vector for the fast paths.
 */
export async function makeTemplate(binary: BufferSource, api: string): Promise<Template<(typeof ENTRIES)[number]>> {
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
  const install = realm.evaluate(api, "api", EVAL.script);
  realm.strip(STRIP.nothing);
  const exported = realm.call(install, quickjs.QTS_NewFunction(context, 0, 0, 0, 0), buffer);

  // These values are never released.
  const entries = Object.fromEntries(
    [...ENTRIES, ...SERVICES].map((name) => [name, property(exported, name)]),
  ) as never;
  const specimen = property(exported, "specimen");
  const vector = [specimen, ...["constructor", ...VECTOR_METHODS].map((name) => property(specimen, name))];
  realm.release(exported);
  realm.release(install);

  vm.setWord(addresses.runtime + RUNTIME.gcThreshold, Math.floor(GC_GROWTH * realm.liveBytes));

  const end = words[BREAK / 4];
  for (const [from, to] of freeRanges(words, end)) bytes.fill(0, from, to);
  return {
    realm: addresses,
    entries,
    shared,
    vector: vector.map((value) => words[value / 4]),
    bytes: bytes.slice(IMAGE_START, end),
  };
}
