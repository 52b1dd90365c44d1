import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

// The benchmark runs in plain Node, which needs the file extensions that Vitest adds to an import by itself.
test("each section of the benchmark loads in plain Node", () => {
  const program = `import { loadSection, SECTIONS } from "./test/bench/sections.js";
    for (const name of SECTIONS) console.log(name, typeof (await loadSection(name)));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", program], { encoding: "utf8" });
  for (const line of output.trim().split("\n")) expect(line).toMatch(/^[\w-]+ function$/);
});
