/** Reads a checkout of tc39/test262, and runs its tests by the rules in its INTERPRETING.md. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { load } from "js-yaml";

/** QuickJS has neither `Intl` nor `Temporal`, and the helpers of their tests are slow to compile. */
const NOT_IMPLEMENTED = /(^|\/)(intl402|Intl402|Temporal)\//;

/** The globals that test262 asks of a host, as far as a script can define them. There is no second realm or agent. */
const HOST = `
var $262 = {
  global: globalThis,
  evalScript: (0, eval),
  detachArrayBuffer(buffer) { if (!buffer.detached) buffer.transfer(); },
  gc() {},
  printed: "",
};
function print(text) { $262.printed += text; }`;

/** An expression for the function that turns a thrown value into text. */
export const DESCRIBE = `(error) => {
  try { return Object(error) === error ? error.constructor.name + ": " + error.message : String(error); }
  catch { return "a value that cannot be read"; }
}`;

export const PASS = "passes";

const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();

export class Suite {
  #harness = new Map();

  /** Throws if `root` is not a checkout. */
  constructor(root) {
    const missing = ["", "harness/assert.js", "harness/sta.js", "test"].find((path) => !existsSync(join(root, path)));
    if (missing === "") throw new Error(`${root} does not exist.`);
    if (missing) throw new Error(`${root} is not a checkout of tc39/test262: it has no ${missing}.`);
    this.root = root;
  }

  /** The paths of the tests, relative to the checkout's `test` folder. */
  paths() {
    return readdirSync(join(this.root, "test"), { recursive: true })
      .map((path) => path.replaceAll("\\", "/"))
      .filter((path) => path.endsWith(".js") && !path.includes("_FIXTURE") && !NOT_IMPLEMENTED.test(path))
      .sort();
  }

  /** A test's cases: one for each mode in which it must run. */
  casesOf(path) {
    const source = this.#read(path);
    const metadata = load(/\/\*---(.*?)---\*\//s.exec(source)?.[1] ?? "", { filename: path });
    const { flags = [], includes = [], features = [], negative } = metadata ?? {};
    const has = (flag) => flags.includes(flag);
    const harness = has("raw")
      ? []
      : ["assert.js", "sta.js", ...(has("async") ? ["doneprintHandle.js"] : []), ...includes];
    const modes = has("module")
      ? ["module"]
      : [!has("onlyStrict") && "sloppy", !has("noStrict") && !has("raw") && "strict"].filter(Boolean);
    return modes.map((mode) => ({ path, mode, source, harness, features, negative, isAsync: has("async") }));
  }

  /** Returns `PASS`, or the reason for the failure. `engine` is one of those in engines.js. */
  async run(engine, { path, mode, source, harness, negative, isAsync }) {
    const helpers = harness.map((name) => [this.#helper(name), name]);
    // An import reports the error of a module with a top-level `await` too.
    const code = {
      sloppy: source,
      strict: `"use strict";\n${source}`,
      module: `import("./${posix.basename(path)}").then(undefined, (error) => { $262.error = (${DESCRIBE})(error); });`,
    }[mode];
    const modules = {
      resolve: (importer, specifier) => posix.join(importer, "..", specifier),
      // A missing module must fail inside the engine, in the same way in both.
      read: (name) => (isFile(join(this.root, "test", name)) ? this.#read(name) : "no such module"),
    };
    const scripts = [[HOST, "host"], ...helpers, [code, path]];
    const { error, text } = await engine.run(scripts, modules, '$262.error ? "!" + $262.error : " " + $262.printed');
    const thrown = error ?? (text.startsWith("!") ? text.slice(1) : undefined);
    if (negative)
      return thrown?.startsWith(`${negative.type}:`) ? PASS : `${thrown ?? "no error"}, not a ${negative.type}`;
    if (thrown !== undefined) return thrown;
    if (!isAsync || text === " Test262:AsyncTestComplete") return PASS;
    return text.trim() || "never calls $DONE";
  }

  #read(path) {
    return readFileSync(join(this.root, "test", path), "utf8");
  }

  #helper(name) {
    if (!this.#harness.has(name)) this.#harness.set(name, this.#read(`../harness/${name}`));
    return this.#harness.get(name);
  }
}
