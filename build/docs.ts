import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

// The E2 reference is generated from the built library, which must be up to date before it is imported.
execFileSync(process.execPath, [...process.execArgv, "build/index.ts", "E2 library"], { stdio: "inherit" });
const { referencePages } = await import("./reference-pages");

for (const [path, text] of Object.entries(referencePages())) writeFileSync(path, text);
