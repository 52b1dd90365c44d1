/**
 * Checks the imports of the sources in the working directory, for the rules of .dependency-cruiser.js and for cycles
 * between folders. Exits with status 1 if it finds a violation.
 *
 * Dependency-cruiser's own rule for folder cycles merges each subfolder into its parent, so it cannot see a cycle
 * between the two. Here a subfolder is a folder of its own.
 */
import { existsSync } from "node:fs";
import { dirname } from "node:path/posix";
import { cruise, format } from "dependency-cruiser";
import config from "../.dependency-cruiser.js";

/** @import { ICruiseResult, IModule } from "dependency-cruiser" */
/** @typedef {{ from: string, to: string }} Import The paths of the importing file and the imported file. */

const SOURCE_FOLDERS = ["engine", "runtime", "editor", "cli", "vscode", "build"];

/**
 * Maps each folder to the other folders that it imports, with one example of each import.
 * @param {IModule[]} modules
 */
function folderGraph(modules) {
  /** @type {Map<string, Map<string, Import>>} */
  const graph = new Map();
  for (const { source, dependencies } of modules) {
    const edges = graph.get(dirname(source)) ?? new Map();
    graph.set(dirname(source), edges);
    for (const { resolved } of dependencies)
      if (dirname(resolved) !== dirname(source)) edges.set(dirname(resolved), { from: source, to: resolved });
  }
  return graph;
}

/**
 * The imports along a shortest cycle through a folder, found by breadth-first search. Empty if there is no cycle.
 * @param {ReturnType<typeof folderGraph>} graph
 * @param {string} start
 */
function cycleThrough(graph, start) {
  /** @type {Map<string, Import[]>} */
  const paths = new Map([[start, []]]);
  for (const [folder, path] of paths)
    for (const [next, edge] of graph.get(folder) ?? []) {
      if (next === start) return [...path, edge];
      if (!paths.has(next)) paths.set(next, [...path, edge]);
    }
  return [];
}

/** @param {IModule[]} modules */
function describeFolderCycles(modules) {
  const graph = folderGraph(modules);
  const descriptions = Array.from(graph.keys(), (folder) => cycleThrough(graph, folder))
    .filter((cycle) => cycle.length > 0)
    .map((cycle) => {
      const folders = cycle.map(({ from }) => dirname(from)).sort();
      const imports = cycle.map(({ from, to }) => `\n    ${from} → ${to}`).sort();
      return `  error no-folder-cycle: ${folders.join(", ")}${imports.join("")}\n`;
    });
  // The search finds the same cycle from each of its folders.
  return [...new Set(descriptions)];
}

const { forbidden, options } = config;
const { output } = await cruise(
  SOURCE_FOLDERS.filter(existsSync),
  { ...options, validate: true, ruleSet: { forbidden } },
  options?.enhancedResolveOptions,
);
const result = /** @type {ICruiseResult} */ (output);
const cycles = describeFolderCycles(result.modules);
const { error: violations, totalCruised } = result.summary;

for (const cycle of cycles) console.log(cycle);
if (violations) console.log((await format(result, { outputType: "err-long" })).output);
if (violations || cycles.length) process.exitCode = 1;
else console.log(`Checked the imports of ${totalCruised} modules. No violations.`);
