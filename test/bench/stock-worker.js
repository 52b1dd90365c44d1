// Runs one script on the stock library, with the limits that it offers.
import { parentPort, workerData } from "node:worker_threads";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, shouldInterruptAfterDeadline } from "quickjs-emscripten-core";

const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
runtime.setMemoryLimit(4 << 20);
runtime.setMaxStackSize(256 << 10);
const context = runtime.newContext();

parentPort.postMessage("ready");
const start = performance.now();
runtime.setInterruptHandler(shouldInterruptAfterDeadline(Date.now() + workerData.deadline));
try {
  const { error } = context.evalCode(workerData.source);
  if (error) context.dump(error);
  runtime.executePendingJobs();
} catch {
  // An overflow of the host's own stack ends the script too.
}
parentPort.postMessage(performance.now() - start);
