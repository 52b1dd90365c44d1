import { Command, CommanderError, Option } from "commander";
import { version } from "../package.json";
import { MAX_VARIATIONS } from "../runtime/lab/index";
import { run } from "./commands/run";
import { test } from "./commands/test";
import {
  addAssignment,
  addItem,
  addPackage,
  addVaried,
  numberIn,
  numberList,
  svgName,
  valueList,
} from "./terminal/arguments";
import { describeSystemError, EXIT, type ExitCode, exitCodeOf, isClosedPipe, isUserError } from "./terminal/exit";
import { printError, standardOutput } from "./terminal/output";

const packageRoot = new URL("..", import.meta.url);

let outputFailed = false;

const finish = (code: ExitCode): void => {
  process.exitCode = outputFailed ? EXIT.badInput : code;
};

const SET_FLAG = [
  "--set <signal=value>",
  "set a signal before the scripts load; may be repeated",
  addAssignment,
] as const;

const withVariationFlags = (command: Command): Command =>
  command
    .option("--seeds <n>", "repeat each scene with the seeds 1 to n", numberIn(1, MAX_VARIATIONS, "whole number"))
    .option("--tickrates <list>", "repeat each scene at these tick rates, such as 33,66,100", valueList)
    .option(
      "--vary <setting=values>",
      "vary a setting over a list, or a range FROM:TO:COUNT; may be repeated",
      addVaried,
    );

const program = new Command("tickchip")
  .description("Run sandboxed control scripts against rigid bodies.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

program
  .command("run")
  .description("run a scene, a recording, or a script in the default scene, or continue a save")
  .argument("<file>", "a scene (.scene.json), a script (.ts, .js, .e2 or .txt), a recording or a save")
  .addOption(
    new Option("--seconds <s>", "simulated seconds to run").argParser(numberIn(0, 1e7, "number")).conflicts("ticks"),
  )
  .option("--ticks <n>", "ticks to run; 0 loads the scene without stepping it", numberIn(0, 1e10, "whole number"))
  .option(...SET_FLAG)
  .option("--json", "print every signal, log and fault as one JSON object")
  .option("--csv <file>", "write the signals at every tick as CSV; - is standard output")
  .option("--columns <signals>", "the CSV's columns, such as base.pos,chip.Error (default: every signal)", addItem)
  .option("--plot <file>", "write an SVG plot of the main signals", svgName)
  .option("--screens <folder>", "write the final picture of each screen and HUD, as NAME.svg")
  .option("--chart", "print text charts of the main signals (default: on in a terminal)")
  .option("--no-chart", "print no text charts")
  .option("--signal <name>", "a signal to plot and chart, instead of the main signals; may be repeated", addItem)
  .option("--record <file>", 'write a recording, which "tickchip run" replays to the same hash')
  .option("--save <file>", 'write the final state as a save, which "tickchip run" continues')
  .option("--trusted", "continue a save bit for bit; never use this on a stranger's file")
  .option("--watch", "run in real time, and hot-reload scripts as they are saved")
  .action(async (file, options) => finish(await run(file, options)));

withVariationFlags(program.command("test"))
  .description("run scenes and check their expectations")
  .argument("[paths...]", "scenes, or folders to search for them (default: this folder)")
  .option("--junit <file>", "write the results as JUnit XML")
  .action(async (paths, options) => finish(await test(paths, options)));

// The remaining commands are imported lazily, to keep start-up fast.
withVariationFlags(program.command("tune"))
  .description("search a scene's params to meet its expectations, and then to minimise its cost")
  .argument("<scene>", "a .scene.json file")
  .option("--write", "save the best params in the scene, or in an E2 script")
  .option("--runs <n>", "the maximum number of param sets to try", numberIn(1, 1e7, "whole number"), 300)
  .option("--margin <percent>", "the change of the params that the expectations must survive (default: 5)", (text) =>
    numberIn(0, 50, "number")(text.replace(/%$/, "")),
  )
  .option("--seed <n>", "the random seed of the search", numberIn(0, 1e15, "whole number"), 1)
  .option("--jobs <n>", "threads to use (default: one for each core)", numberIn(1, 1024, "whole number"))
  .option("--param <chip.name>", "search only this param; may be repeated", addItem)
  .option("--set <signal=value>", "set a signal, or a param's initial value; may be repeated", addAssignment)
  .option("--json", "print the result as one JSON object")
  .action(async (file, options) =>
    finish(await (await import("./commands/tune")).tune(file, options, new URL("dist/tune-worker.js", packageRoot))),
  );

/** A command that analyses a scene at one moment. */
const analysis = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument("<file>", "a scene, or a script in the default scene")
    .option("--at <s>", "simulated seconds to run first", numberIn(0, 1e7, "number"))
    .option(...SET_FLAG)
    .option("--json", "print the result as one JSON object");

const withModelFlags = (command: Command): Command =>
  command
    .requiredOption("--input <signal>", "an input of the model; may be repeated", addItem)
    .option("--state <signal>", "a state of the model; may be repeated (default: a minimal state)", addItem);

withModelFlags(analysis("linearize", "print a scene's linear model and its poles")).action(async (file, options) =>
  finish(await (await import("./commands/linearize")).linearize(file, options)),
);

withModelFlags(analysis("lqr", "design a linear-quadratic regulator that holds a scene in its state"))
  .requiredOption("--q <weights>", "the diagonal of Q, with a weight for each state, such as 10,1", numberList)
  .requiredOption("--r <weights>", "the diagonal of R, with a weight for each input", numberList)
  .option("--chip <file>", "write the regulator as a script (.ts, .js, .e2 or .txt)")
  .option("--write", "add the regulator and its wires to the scene")
  .action(async (file, options) => finish(await (await import("./commands/lqr")).lqr(file, options)));

analysis("bode", "measure a feedback loop's frequency response and its stability margins")
  .requiredOption("--loop <signal>", "a wired input, or the chips' pushes on one axis, such as base.appliedForce.z")
  .option("--amplitude <a>", "the size of the injected signal (default: the best)", numberIn(1e-12, 1e15, "number"))
  .option("--plot <file>", "write the Bode plot as SVG", svgName)
  .action(async (file, options) => finish(await (await import("./commands/bode")).bode(file, options)));

program
  .command("serve")
  .description("let another program step a scene, with JSON lines on standard input and output")
  .argument("<file>", "a scene, or a script in the default scene")
  .option(...SET_FLAG)
  .action(async (file, options) => finish(await (await import("./commands/serve")).serve(file, options)));

program
  .command("init")
  .description("create a starter project; existing files are kept")
  .argument("[folder]", "the project's folder", ".")
  .action(async (folder) => finish((await import("./commands/init")).init(folder, packageRoot)));

program
  .command("import")
  .description("convert a URDF robot or an AdvDupe2 dupe to a scene")
  .argument("<file>", "a URDF file or a dupe")
  .requiredOption("--out <folder>", "the folder for the scene, its scripts and its meshes")
  .addOption(
    new Option(
      "--base <kind>",
      "fix or free a robot's base; keep a dupe's frozen bodies, or free all (default: a guess)",
    ).choices(["fixed", "free"]),
  )
  .option("--root <folder>", "the robot's package, which meshes are read from (default: the nearest)")
  .option("--package <name=folder>", "another package that the robot's paths name; may be repeated", addPackage)
  .option("--models <folder>", "a folder of Garry's Mod's .phy files, for a dupe's shapes and masses")
  .option("--force", "overwrite files that already exist")
  .option("--json", "print the scene's path, and what was dropped and guessed, as one JSON object")
  .action(async (file, options) => finish(await (await import("./commands/import")).importFile(file, options)));

program
  .command("check")
  .description("find syntax, type and scene errors without running a tick")
  .argument("<paths...>", "scenes, scripts, or folders to search for them")
  .option("--json", "print the problems of each file as JSON")
  .action(async (paths, options) => finish(await (await import("./commands/check")).check(paths, options)));

program
  .command("edit")
  .description("open the editor in a browser")
  .argument("[folder]", "the project's folder, or a file in it (default: the examples)")
  .option("--port <n>", "the port to serve on; 0 picks a free port", numberIn(0, 65535, "whole number"))
  .option("--no-open", "print the editor's address without opening a browser")
  .action(async (folder, options) => (await import("./commands/edit")).edit(folder, options, packageRoot));

program
  .command("lsp")
  .description("serve E2 to a code editor, with the Language Server Protocol on standard input and output")
  .option("--stdio", "has no effect; many clients pass this flag")
  .option("--clientProcessId <pid>", "exit when this process has ended")
  .action(async () => (await import("./commands/lsp")).lsp());

program
  .command("dap")
  .description("serve the Debug Adapter Protocol on standard input and output")
  .action(async () => finish(await (await import("./commands/dap")).dap(process.stdin, process.stdout)));

process.stdout.on("error", (error) => {
  standardOutput.hasReader = false;
  if (isClosedPipe(error) || outputFailed) return;
  outputFailed = true;
  printError(`standard output: ${describeSystemError(error)}`);
  finish(EXIT.badInput);
});
// If standard error fails, there is nowhere left to report that.
process.stderr.on("error", () => {});

program.parseAsync().catch((error) => {
  if (error instanceof CommanderError) return finish(error.exitCode === 0 ? EXIT.ok : EXIT.badInput);
  if (!isUserError(error)) throw error;
  printError(error.message);
  finish(exitCodeOf(error));
});
