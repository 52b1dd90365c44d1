/**
 * The two engines that run test262. `run` evaluates scripts in a new realm, and then its promise jobs. The result is the
 * first `error`, or else the `text` that the expression `report` gives.
 */
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant } from "quickjs-emscripten-core";
import { scriptTemplate } from "../../../runtime/chip/shared-sandbox";
import { quickJsBinary } from "../../../runtime/sandbox/assets";
import { EVAL, MAX_IMAGE_BYTES } from "../../../runtime/sandbox/layout";
import { Thrown } from "../../../runtime/sandbox/realm";
import { Sandbox } from "../../../runtime/sandbox/sandbox";
import { Vm } from "../../../runtime/sandbox/vm";
import { DESCRIBE } from "./suite";

/** Each limit stops an endless test after some tens of seconds. QuickJS polls once in 10,000 jumps and calls. */
const MAX_FUEL = 2e9;
const MAX_POLLS = 50_000;

/** A larger stack would overflow Node's before QuickJS noticed. */
const STOCK_STACK_BYTES = 128 << 10;

/** A chip's VM, template and script API, with the largest quotas. An unhandled rejection is no fault here. */
export class ChipEngine extends Sandbox {
  static async start() {
    const engine = new ChipEngine();
    engine.realm = engine.install(await Vm.create(quickJsBinary(), engine), scriptTemplate());
    return engine;
  }

  run(scripts, { resolve, read }, report) {
    const { realm } = this;
    const modules = { entry: "", size: 0, resolve, javaScriptOf: read, fileNames: () => [] };
    this.enter(this.template, { fuel: MAX_FUEL, memory: MAX_IMAGE_BYTES, now: Date.now(), modules, call() {} });
    let result;
    const fault = this.catchFault(() => {
      const describe = realm.evaluate(DESCRIBE, "describe", EVAL.script);
      try {
        for (const [code, file] of scripts) realm.release(realm.evaluate(code, file, EVAL.script));
        realm.runJobs();
        result = { text: realm.textIn(realm.evaluate(report, "report", EVAL.script)) };
      } catch (error) {
        if (!(error instanceof Thrown)) throw error;
        result = { error: realm.callForText(describe, error.value) };
      }
    });
    return fault ? { error: `${fault.kind} fault: ${fault.message}` } : result;
  }
}

/** The package's own binary, through the package's own loader. */
export class StockEngine {
  #quickjs;

  async run(scripts, { resolve, read }, report) {
    this.#quickjs ??= await newQuickJSWASMModuleFromVariant(variant);
    let result;
    try {
      let polls = 0;
      const runtime = this.#quickjs.newRuntime({ interruptHandler: () => ++polls > MAX_POLLS });
      runtime.setMaxStackSize(STOCK_STACK_BYTES);
      runtime.setModuleLoader(read, resolve);
      const context = runtime.newContext();
      result = evaluateAll(context, scripts, report);
      context.dispose();
      runtime.dispose();
    } catch (error) {
      // A trap or an abort leaves the instance in an unknown state.
      this.#quickjs = undefined;
      result ??= { error: `crash: ${error.message}` };
    }
    return result;
  }
}

function evaluateAll(context, scripts, report) {
  const textOf = (result) => context.unwrapResult(result).consume(context.getString.bind(context));
  const evaluate = (code, file) => context.evalCode(code, file, { type: "global" });
  return context.unwrapResult(evaluate(DESCRIBE, "describe")).consume((describe) => {
    const steps = [...scripts.map((script) => () => evaluate(...script)), () => context.runtime.executePendingJobs()];
    for (const step of steps) {
      const result = step();
      const error = result.error && textOf(context.callFunction(describe, context.undefined, result.error));
      result.dispose();
      if (result.error) return { error };
    }
    return { text: textOf(evaluate(report, "report")) };
  });
}
