// E2's language service against E2's compiler, on a script of 2,000 lines and on scripts that are made to be slow.
import { register } from "tsx/esm/api";
import { milliseconds, table, timeInterleaved } from "./timing.js";

// The package exports neither the compiler nor the service, so both come from the source.
register();
const { compileE2 } = await import("../../runtime/languages/e2/compiler/compile.ts");
const { E2Service } = await import("../../runtime/languages/e2/index.ts");

const LINES = 2000;
const HOSTILE_BYTES = 1_000_000;

const controller = (n) => `# Controller ${n} holds a body at a point.
function vector hold${n}(Body:entity, Target:vector, Gain:number) {
  let Error = Target - Body:massCenter()
  let Push = (Error * Gain - Body:vel() * 2 * sqrt(Gain)) * Body:mass()
  if (Push:length() > ${n + 1} * 1000) {
    Push = Push:normalized() * ${n + 1} * 1000
  } elseif (Error:length() < 0.5) {
    Log["settled ${n}", number] = curtime()
  }
  for (I = 1, 3) {
    Push[I] = clamp(Push[I], -Limit, Limit)
  }
  return Push
}
foreach (_:number, Body:entity = Bodies) {
  let Force = hold${n}(Body, Home + vec(0, ${n} * 10, 50), 40)
  Body:applyForce(Force * _TICKINTERVAL)
  Effort += Force:length()
}
`;

/** The lines of a valid script without warnings. */
function scriptLines() {
  const lines = ["@inputs Home:vector Limit Bodies:array", "@outputs Effort Log:table", "Effort = 0"];
  for (let n = 0; lines.length < LINES; n++) lines.push(...controller(n).split("\n"));
  return lines;
}

/** Each query gets a new service, as after a keystroke, so no analysis is reused. */
const serviceOf = (text) => new E2Service({ paths: ["a.e2"], read: (path) => (path === "a.e2" ? text : undefined) });

const compile = (text) => compileE2("a.e2", text, { read: () => undefined });

function typing() {
  const lines = scriptLines();
  const valid = lines.join("\n");
  const broken = lines.map((line, i) => (i % 200 === 5 ? `${line} +* (` : line)).join("\n");
  const complete = (ending) => () =>
    serviceOf(`${valid}\n${ending}`).completions("a.e2", { line: lines.length + 1, column: ending.length + 1 });
  if (serviceOf(valid).diagnostics("a.e2").length > 0) throw new Error("The valid script has a diagnostic");
  const cases = {
    "compile to JavaScript": () => compile(valid),
    "errors, of a valid script": () => serviceOf(valid).diagnostics("a.e2"),
    "errors, with 10 syntax errors": () => serviceOf(broken).diagnostics("a.e2"),
    "completion of a name, at the end": complete("ho"),
    "completion of a method, at the end": complete("Home:"),
  };
  const times = timeInterleaved(cases, { warmUp: 15, timed: 41, steps: 1 });
  const [reference] = Object.values(times);
  table(
    `E2's language service, on a script of ${lines.length} lines`,
    ["", "results", "ms", "× compiling"],
    Object.entries(times).map(([name, ms]) => [
      name,
      cases[name]().length ?? "",
      ms.toFixed(1),
      (ms / reference).toFixed(2),
    ]),
  );
}

const HOSTILE = {
  "a syntax error on each line": () => "A = )\n",
  "invalid characters": () => ";",
  "unclosed headers": () => ":function ",
  "surplus braces": () => "}",
  "unknown directives": () => "@x\n",
  "missing includes": () => '#include "x"\n',
  "new and undeclared variables": (i) => `A${i} = B${i}\n`,
  "missing functions": (i) => `f${i}()\n`,
  "unreachable statements": () => "break\n",
  "quotation marks": () => '"\n',
};

function repeated(piece) {
  let text = "";
  for (let i = 0; text.length < HOSTILE_BYTES; i++) text += piece(i);
  return text;
}

function hostile() {
  const reference = repeated((i) => `A = ${i % 10} + 1\n`);
  const compiling = milliseconds(() => compile(reference));
  const rows = Object.entries(HOSTILE).map(([name, piece]) => {
    const text = repeated(piece);
    const ms = milliseconds(() => serviceOf(text).diagnostics("a.e2"));
    return [name, ms.toFixed(0), (ms / compiling).toFixed(2)];
  });
  table("The errors of 1 MB of each, against compiling 1 MB of valid statements", ["", "ms", "× compiling"], rows);
}

export function e2Service() {
  typing();
  hostile();
}
