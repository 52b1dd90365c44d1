/** Starts QuickJS and installs the script API, so that no process need do it again. */
import { ENTRIES, Slot } from "../runtime/protocol/index";
import { freeRanges } from "../runtime/sandbox/heap";
import { BREAK, EVAL, IMAGE_START, RUNTIME, STRIP, VECTOR_METHODS } from "../runtime/sandbox/layout";
import { MAX_ARGUMENTS, Realm, type RealmAddresses } from "../runtime/sandbox/realm";
import { SERVICES, type Template } from "../runtime/sandbox/template";
import { type Value, Vm, type VmHost } from "../runtime/sandbox/vm";

/** Any time would do. A context seeds `Math.random` with it in microseconds, which shows where that state is. */
const CLOCK = 1_234_567_890_000;

function startRealm(machine: Vm): RealmAddresses {
  const { quickjs } = machine;
  const runtime = quickjs.QTS_NewRuntime();
  // The meter guards the stack. QuickJS's own check throws an error that a script could catch.
  quickjs.QTS_RuntimeSetMaxStackSize(runtime, 0);
  quickjs.QTS_RuntimeEnableModuleLoader(runtime, 1);
  machine.setWord(runtime + RUNTIME.rejectionTracker, quickjs.rejectionTracker.value);
  const context = quickjs.QTS_NewContext(runtime, 0);
  const at = new BigInt64Array(machine.bytes.buffer, context, 128).indexOf(BigInt(CLOCK * 1000));
  if (at < 0) throw new Error("The state of Math.random is not where it should be.");
  return { runtime, context, argumentList: quickjs.malloc(4 * MAX_ARGUMENTS), randomState: context + 8 * at };
}

/** The value of `api` is a function of the host function and the shared buffer. It gives the entry points and a `specimen` vector. */
export async function makeTemplate(binary: BufferSource, api: string): Promise<Template<(typeof ENTRIES)[number]>> {
  const machine = await Vm.create(binary, { now: () => CLOCK } as VmHost);
  const { quickjs, words, bytes } = machine;
  const places = startRealm(machine);
  const { context } = places;
  const realm = new Realm(machine, places);
  const property = (object: Value, name: string): Value => {
    const key = realm.newString(name);
    const value = quickjs.QTS_GetProp(context, object, key);
    realm.release(key);
    return value;
  };

  const shared = { start: quickjs.malloc(8 * Slot.Count), count: Slot.Count };
  new Float64Array(bytes.buffer, shared.start, shared.count).fill(0);
  const buffer = quickjs.QTS_NewArrayBuffer(context, shared.start, 8 * shared.count);
  // Without a table of lines, the API's frames do not show in stacks.
  realm.strip(STRIP.sourceAndLines);
  const install = realm.evaluate(api, "api", EVAL.script);
  realm.strip(STRIP.nothing);
  const given = realm.call(install, quickjs.QTS_NewFunction(context, 0, 0, 0, 0), buffer);

  // None of these is ever released.
  const entries = Object.fromEntries([...ENTRIES, ...SERVICES].map((name) => [name, property(given, name)])) as never;
  const specimen = property(given, "specimen");
  const vector = [specimen, ...["constructor", ...VECTOR_METHODS].map((name) => property(specimen, name))];
  realm.release(given);
  realm.release(install);

  const end = words[BREAK / 4];
  for (const [from, to] of freeRanges(words, end)) bytes.fill(0, from, to);
  return {
    realm: places,
    entries,
    shared,
    vector: vector.map((value) => words[value / 4]),
    bytes: bytes.slice(IMAGE_START, end),
  };
}
