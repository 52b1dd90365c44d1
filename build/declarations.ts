import { writeFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";

/** The source of each of the package's entries, by its name in dist/. */
const ENTRIES = {
  index: "runtime/index.ts",
  chips: "runtime/standalone/index.ts",
  rapier: "runtime/rapier/index.ts",
  editor: "editor/embed/index.ts",
};

/**
 * Writes one declaration file for each entry, with only the types that the entry's exports reach. Each file stands
 * alone, so a server needs neither the DOM's types nor Rapier's. A type that passes between entries, such as `Api`,
 * must therefore be structural: it may have no private member and no unique symbol.
 */
export function buildDeclarations(): void {
  const entries = Object.entries(ENTRIES);
  const output = { noBanner: true, exportReferencedTypes: false };
  const texts = generateDtsBundle(
    entries.map(([, filePath]) => ({ filePath, output })),
    { preferredConfigPath: "build/tsconfig.declarations.json" },
  );
  for (const [i, [name]] of entries.entries()) writeFileSync(`dist/${name}.d.ts`, texts[i]);
}
