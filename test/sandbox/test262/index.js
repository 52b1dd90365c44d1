// Runs tc39/test262 in a chip and in stock QuickJS, and lists where they differ: `npm run test262 -- PATH [FILTER]`.
import { resolve } from "node:path";
import { program } from "commander";
import { compareEngines } from "./compare";
import { Suite } from "./suite";

// A chip's time zone is always UTC.
process.env.TZ = "UTC";

function select(path, filter) {
  try {
    // npm runs a script in the package's folder, and passes the user's own folder as INIT_CWD.
    const suite = new Suite(resolve(process.env.INIT_CWD ?? "", path));
    const pattern = new RegExp(filter);
    const paths = suite.paths().filter((each) => pattern.test(each));
    if (paths.length === 0)
      throw new Error(`No test's path matches ${pattern}. A path is like built-ins/Array/length.js.`);
    return [suite, paths];
  } catch (error) {
    program.error(`error: ${error.message}`, { exitCode: 2 });
  }
}

await program
  .name("npm run test262 --")
  .argument("<path>", "a checkout of https://github.com/tc39/test262")
  .argument("[filter]", "a regular expression for the paths of the tests to run, within the checkout's test folder")
  .showHelpAfterError()
  .action(async (path, filter) => {
    process.exitCode = (await compareEngines(...select(path, filter), console.log)) > 0 ? 1 : 0;
  })
  .parseAsync();
