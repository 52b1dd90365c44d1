// Writes the public surface of the current code as text reports.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { GATE_ACTIONS } from "../../engine/gates/catalogue";
import { JOINT_TYPES, PART_TYPES } from "../../engine/world/catalogue";
import { API_TYPES } from "../../runtime/generated/api";
import { EVENTS } from "../../runtime/languages/e2/compiler/events";
import { Library } from "../../runtime/languages/e2/compiler/linker";
import { sceneJsonSchema } from "../../runtime/scene/index";
import { withScript } from "../support/simulation";

const printer = ts.createPrinter({ removeComments: true });

const parse = (text) => ts.createSourceFile("api.d.ts", text, ts.ScriptTarget.Latest);

/** The declarations are sorted, because the bundler's order changes whenever a source file moves. */
function declarationsOf(entry) {
  const file = parse(readFileSync(`dist/${entry}.d.ts`, "utf8"));
  return file.statements.map((node) => printer.printNode(ts.EmitHint.Unspecified, node, file)).sort();
}

function e2Signatures() {
  const signatures = [...Library.shared.names]
    .flatMap((name) => Library.shared.lookup(name))
    .map(({ receiver, name, parameters, variadic, returns }) =>
      `${receiver ? `${receiver}:` : ""}${name}(${[...parameters, ...(variadic ? ["..."] : [])]}) ${returns ?? ""}`.trim(),
    );
  const events = Array.from(EVENTS, ([name, { parameters }]) => `event ${name}(${parameters})`);
  return [...signatures, ...events].sort();
}

/** Lists every key of a scene, with its type and its default. */
function sceneKeys() {
  const root = sceneJsonSchema();
  function* keysIn(schema, path) {
    const node = schema.$ref ? { ...root.$defs[schema.$ref.split("/").at(-1)], ...schema } : schema;
    const kind = node.properties?.type?.const;
    const own = kind ? `${path}(${kind})` : path;
    const type = node.enum?.join("|") ?? node.const ?? node.type;
    const preset = node.default === undefined ? "" : ` = ${JSON.stringify(node.default)}`;
    if (path && (type || preset)) yield `${own}${type ? `: ${type}` : ""}${preset}`;
    for (const option of node.anyOf ?? node.oneOf ?? []) yield* keysIn(option, own);
    for (const [key, child] of Object.entries(node.properties ?? {})) yield* keysIn(child, own ? `${own}.${key}` : key);
    if (typeof node.additionalProperties === "object") yield* keysIn(node.additionalProperties, `${own}.*`);
    if (node.items?.type !== "number" && node.items) yield* keysIn(node.items, `${own}[]`);
  }
  return [...new Set(keysIn(root, ""))].sort();
}

async function signalsAndPorts() {
  const sim = await withScript("", {
    bodies: { other: { sphere: 1 } },
    joints: { joint: { type: "weld", a: "base", b: "other" } },
  });
  const ports = Object.entries({ ...JOINT_TYPES, ...PART_TYPES }).flatMap(([kind, type]) =>
    ["inputs", "outputs"].flatMap((side) =>
      Object.entries(type[side] ?? {}).map(([name, port]) => `(${kind}).${name}: ${port.type} ${side.slice(0, -1)}`),
    ),
  );
  for (const [action, sides] of Object.entries(GATE_ACTIONS))
    for (const side of ["inputs", "outputs"])
      ports.push(...sides[side].map(({ name, type }) => `(gate ${action}).${name}: ${type} ${side.slice(0, -1)}`));
  const signals = Object.keys(sim.signals()).filter((name) => !name.startsWith("other."));
  return [...signals.sort(), ...ports.sort()];
}

function commandsAndFlags() {
  const help = (...words) => execFileSync(process.execPath, ["dist/cli.js", ...words, "--help"], { encoding: "utf8" });
  const commands = Array.from(
    help()
      .split("Commands:")[1]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
    ([, name]) => name,
  );
  return commands.sort().flatMap((name) => {
    const text = help(name);
    const flags = Array.from(text.matchAll(/^ {2}(-\S.*?)(?: {2}|$)/gm), ([, flag]) => `  ${flag}`);
    return [text.split("\n")[0].replace("Usage: ", ""), ...flags.sort()];
  });
}

/** The editor's server names each route in one string, such as "GET /api/project". */
function serverRoutes() {
  const sources = readdirSync("cli/edit").map((file) => readFileSync(`cli/edit/${file}`, "utf8"));
  return [...new Set(sources.join("").match(/(?<=")(GET|PUT|POST|PATCH|DELETE) \/[^"]*/g))].sort();
}

const REPORTS = {
  library: () => declarationsOf("index"),
  "library-chips": () => declarationsOf("chips"),
  "library-rapier": () => declarationsOf("rapier"),
  "library-editor": () => declarationsOf("editor"),
  "script-api": () => [printer.printFile(parse(API_TYPES)).trim()],
  e2: e2Signatures,
  scene: sceneKeys,
  signals: signalsAndPorts,
  commands: commandsAndFlags,
  routes: serverRoutes,
};

export const REPORT_NAMES = Object.keys(REPORTS);

const texts = new Map();

export async function currentReport(name) {
  if (!texts.has(name)) texts.set(name, `${(await REPORTS[name]()).join("\n")}\n`);
  return texts.get(name);
}
