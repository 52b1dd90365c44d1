// The rules for imports between folders. `npm run lint` checks them with build/check-imports.js.

/** The layers, lowest first. A layer, with its subfolders, may import only from the layers before it. */
const LAYERS = [
  "engine/math/",
  "engine/geometry/",
  "engine/jolt/",
  "engine/body/",
  "engine/collision/",
  "engine/fluids/",
  "engine/queries/",
  "engine/damage/",
  "engine/device/",
  "engine/dynamics/",
  "engine/structure/",
  "engine/joints/",
  "engine/parts/",
  "engine/sensors/",
  "engine/players/",
  "engine/wiremod/",
  "engine/seats/",
  "engine/gates/",
  "engine/world/",
  "runtime/text/",
  "runtime/protocol/",
  "runtime/sandbox/",
  "runtime/guest/",
  "runtime/languages/",
  "runtime/chip/",
  "runtime/api/",
  "runtime/bodies/",
  "runtime/game-physics/",
  "runtime/drawing/",
  "runtime/screens/",
  "runtime/sharing/",
  "runtime/saves/",
  "runtime/standalone/",
  "runtime/rapier/",
  "runtime/scene/",
  "runtime/world/",
  "runtime/measure/",
  "runtime/simulation/",
  "runtime/history/",
  "runtime/debug/",
  "runtime/control/",
  "runtime/lab/",
  "runtime/inspect/",
  "runtime/import/",
  "runtime/index.ts",
  "editor/",
  "cli/",
  "vscode/",
  "build/",
];

/** The code that runs inside QuickJS. */
const GUEST = ["runtime/guest/", "runtime/languages/e2/library/"];

/** The layers of the runtime that may import more of the engine than engine/math. */
const ENGINE_USERS = [
  "runtime/scene/",
  "runtime/world/",
  "runtime/simulation/",
  "runtime/control/",
  "runtime/inspect/",
  "runtime/index.ts",
];

const GENERATED = ["engine/generated/", "runtime/generated/"];

/**
 * A pattern for the paths that start with one of these prefixes.
 * @param {...string} prefixes
 */
const under = (...prefixes) => `^(?:${prefixes.join("|").replaceAll(".", "\\.")})`;

/** @type {import("dependency-cruiser").IRegularForbiddenRuleType[]} */
const rules = [
  ...LAYERS.slice(0, -1).map((layer, i) => ({
    name: "no-upward-import",
    comment: `${layer} may import only from the layers before it in LAYERS.`,
    from: { path: under(layer) },
    to: { path: under(...LAYERS.slice(i + 1)) },
  })),
  {
    name: "no-unlisted-layer",
    comment: "Add this folder of the engine or the runtime to LAYERS.",
    from: {},
    to: { path: under("engine/", "runtime/"), pathNot: under(...LAYERS, ...GENERATED) },
  },
  {
    name: "jolt-only-in-engine-jolt",
    comment: "Only engine/jolt/ imports Jolt.",
    from: { pathNot: under("engine/jolt/", "build/") },
    to: { path: ["node_modules/jolt-physics/", under("engine/generated/")] },
  },
  {
    name: "engine-math-only",
    comment: `In the runtime, only these import more of the engine than engine/math/: ${ENGINE_USERS.join(", ")}.`,
    from: { path: under("runtime/"), pathNot: under(...ENGINE_USERS) },
    to: { path: under("engine/"), pathNot: under("engine/math/") },
  },
  {
    name: "no-jolt-layer-in-runtime",
    comment: "The runtime uses the engine, but not the engine's Jolt layer.",
    from: { path: under("runtime/") },
    to: { path: under("engine/jolt/") },
  },
  {
    name: "no-generated-runtime-in-engine",
    comment: "The engine imports nothing from the runtime.",
    from: { path: under("engine/") },
    to: { path: under("runtime/generated/") },
  },
  {
    name: "tools-use-runtime-indexes",
    comment: "The command line and the editors import the runtime through index.ts files, and never import the engine.",
    from: { path: under("cli/", "editor/", "vscode/") },
    to: { path: under("engine/", "runtime/"), pathNot: "^runtime/(?:.*/|)index\\.ts$" },
  },
  {
    name: "no-node-module",
    comment: "Only cli/, vscode/ and build/ import Node's modules. All other code also runs in a browser.",
    from: { pathNot: under("cli/", "vscode/", "build/") },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "no-guest-in-host",
    comment: "Guest code runs inside QuickJS. The host shares only runtime/protocol/ with it.",
    from: { pathNot: under(...GUEST) },
    to: { path: under(...GUEST) },
  },
  {
    name: "guest-stands-alone",
    comment: "The script API and E2's library are bundled separately. Each imports only itself and runtime/protocol/.",
    from: { path: `^(${GUEST.join("|")})` },
    to: { pathNot: ["^$1", under("runtime/protocol/")] },
  },
  {
    name: "sandbox-stands-alone",
    comment: "The sandbox does not depend on the physics or on the script API.",
    from: { path: under("runtime/sandbox/") },
    to: {
      path: under("engine/", "runtime/"),
      pathNot: under("runtime/sandbox/", "runtime/text/", "runtime/generated/"),
    },
  },
  {
    name: "no-unresolved-import",
    comment: 'The import names no file or package. If the file is generated, run "npm run build".',
    from: {},
    // VS Code supplies the module "vscode" at run time.
    to: { couldNotResolve: true, pathNot: "^vscode$" },
  },
];

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // Type-only imports count.
    tsPreCompilationDeps: true,
    doNotFollow: { path: ["node_modules/", under(...GENERATED)] },
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "types", "default"],
      mainFields: ["module", "main", "types"],
    },
  },
};
