import binaryen from "binaryen";
import { addDebugHooks } from "./debug-hooks";
import { ALLOCATOR, addHooks } from "./hooks";
import { rewriteInterpreter } from "./interpreter";
import { MARK_FUNCTION, markWrites } from "./marks";
import { METER_FIELDS, meter } from "./meter";
import { PATCH_FUNCTIONS } from "./patches";
import { disassemble, readStock } from "./stock";
import { VECTOR_SOURCE_FIELDS } from "./vector-sources";
import { VECTOR_FIELDS } from "./vectors";
import { parseWat, printWat, type WatModule } from "./wat";

const { MutableGlobals, NontrappingFPToInt, BulkMemory, BulkMemoryOpt, SignExt, SIMD128 } = binaryen.Features;

/**
 * Parsing creates a local for each value on the operand stack. Each local uses the host's stack, so they are coalesced.
 */
function assemble(text: string): binaryen.Module {
  const module = binaryen.parseText(text);
  module.setFeatures(MutableGlobals | NontrappingFPToInt | BulkMemory | BulkMemoryOpt | SignExt | SIMD128);
  module.runPasses(["coalesce-locals", "reorder-locals"]);
  return module;
}

function emit(module: WatModule, extraFields = ""): Uint8Array {
  const assembled = assemble(printWat(module, METER_FIELDS + MARK_FUNCTION + PATCH_FUNCTIONS + extraFields));
  if (!assembled.validate()) throw new Error("The metered QuickJS is not valid WebAssembly.");
  return assembled.emitBinary();
}

/** With `isOptimised` false, the module has only the patches that the sandbox needs, and none that is there for speed. */
function patch(module: WatModule, isOptimised: boolean): WatModule {
  rewriteInterpreter(module, isOptimised);
  const hooked = assemble(printWat(module, addHooks(module) + VECTOR_FIELDS + VECTOR_SOURCE_FIELDS));

  // Printing the module again flattens the added code to one instruction per line, so it is metered and marked too.
  const flat = parseWat(hooked.emitStackIR());
  meter(flat, ALLOCATOR);
  markWrites(flat);
  return flat;
}

/**
 * The quickjs-emscripten binary, rewritten so that all its work costs fuel, and its memory and stack are bounded.
 * `debug` is the same binary with the debugger's hooks.
 */
export function meteredQuickJs(stock = disassemble(readStock())): { release: Uint8Array; debug: Uint8Array } {
  const module = patch(stock, true);
  const release = emit(module);
  return { release, debug: emit(module, addDebugHooks(module)) };
}

/** The metered binary with no fast paths. It has the same exports, and only the differential tests use it. */
export const referenceQuickJs = (): Uint8Array => emit(patch(disassemble(readStock()), false));
