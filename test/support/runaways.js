import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "test/sandbox/runaway";

function kindsOf(name) {
  if (name === "syntax-error") return ["syntax"];
  if (name === "throw-type-error") return ["error"];
  if (name.startsWith("throw-looping-")) return ["error", "fuel"];
  return /^recursion-|^json-.*-deep$/.test(name) ? ["stack", "fuel"] : ["fuel", "memory"];
}

/** Faulty scripts, and the kinds of fault that each may end in. */
export const RUNAWAYS = readdirSync(FOLDER).map((file) => {
  const name = file.replace(/\.js$/, "");
  return { name, source: readFileSync(`${FOLDER}/${file}`, "utf8"), kinds: kindsOf(name) };
});
