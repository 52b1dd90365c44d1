import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { runStage } from "../../../build/stage";

const OUTPUT = "node_modules/.cache/tickchip/reference.wasm";

/** The metered QuickJS with no fast paths. The binary is built at first use, and again when its sources change. */
export async function referenceBinary() {
  await runStage({
    name: "reference VM",
    inputs: ["build/quickjs", "runtime/sandbox/layout.ts"],
    output: OUTPUT,
    async run() {
      const { referenceQuickJs } = await import("../../../build/quickjs/binary");
      mkdirSync(dirname(OUTPUT), { recursive: true });
      writeFileSync(OUTPUT, referenceQuickJs());
    },
  });
  return readFileSync(OUTPUT);
}
