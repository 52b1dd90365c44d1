// Formats real E2 scripts in memory, and compiles each before and after: `tsx test/languages/e2/format-corpus.js FOLDER`.
// FOLDER has a subfolder for each repository. The exit code is 1 if formatting has changed the meaning of a script.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { compileE2 } from "../../../runtime/languages/e2/compiler/compile";
import { formatE2 } from "../../../runtime/languages/e2/index";
import { parseFile } from "../../../runtime/languages/e2/syntax/parse";
import { scriptsIn, textOf } from "./corpus-files";

/** The generated code with its line table, or the compile error. `read` gives the script and its includes. */
function compiled({ root, file }, read) {
  try {
    const { code, locations } = compileE2(relative(root, file).replaceAll(sep, "/"), read(file), {
      read: (path) => (existsSync(join(root, path)) ? read(join(root, path)) : undefined),
    });
    return { code: code + locations.map((at) => `${at?.file}:${at?.line}`) };
  } catch ({ message }) {
    return { error: message };
  }
}

function whyUnchanged(source) {
  if (formatE2(`${source}\n\n`) === source) return "already formatted";
  try {
    parseFile("", source, () => true);
    return "unchanged: the safety check refused it";
  } catch {
    return "unchanged: syntax error";
  }
}

function resultOf(script) {
  const source = textOf(script.file);
  const formatted = formatE2(source);
  if (formatted === source) return whyUnchanged(source);
  if (formatE2(formatted) !== formatted) return "FAILED: changes when formatted again";
  if (formatted.replace(/\s/g, "") !== source.replace(/\s/g, "")) return "FAILED: more than spaces changed";
  const before = compiled(script, textOf);
  const after = compiled(script, (path) => (path === script.file ? formatted : formatE2(textOf(path))));
  if (before.code !== after.code || before.error !== after.error) return "FAILED: compiles differently";
  return before.code ? "formatted: same code" : "formatted: same compile error";
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder that has a folder of E2 scripts for each repository.");
const counts = new Map();
for (const script of scriptsIn(folder)) {
  const result = resultOf(script);
  counts.set(result, (counts.get(result) ?? 0) + 1);
  if (!result.startsWith("FAILED")) continue;
  console.log(`${script.file}: ${result}`);
  process.exitCode = 1;
}
for (const [result, count] of counts) console.log(`${String(count).padStart(5)}  ${result}`);
