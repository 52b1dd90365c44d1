/** Writes an LQR design as a chip's script, with the wires that connect it. */

import { Matrix } from "ml-matrix";
import { splitSignal } from "../chip/signals";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { InputError } from "../text/errors";
import { formatNumber } from "../text/numbers";
import type { LqrDesign } from "./lqr";
import { appliedLoadOf } from "./plant";
import { formatPole } from "./poles";
import { isRotationVector, isWrappingAngle } from "./state-signals";

export interface RegulatorChip {
  readonly source: string;
  /** The values for the `inputs` of the chip's entry. */
  readonly inputs: Readonly<Record<string, string>>;
  /** The scene's wires for the chip: each source by its input. */
  readonly wires: Readonly<Record<string, string>>;
}

/** The first line of every regulator's script has this text. */
const REGULATOR_MARK = "A linear-quadratic regulator.";

export const isRegulatorScript = (source: string): boolean => source.split("\n", 1)[0].includes(REGULATOR_MARK);

/** The parts of a script that differ between the languages. */
interface Syntax {
  comment(text: string): string;
  readonly read: (port: string) => string;
  /** Declares a local variable. */
  local(name: string, value: string): string;
  /** The name of a variable that lasts between ticks. */
  stored(name: string): string;
  assign(target: string, value: string): string;
  push(body: string, method: string, vector: string): string;
  script(inputs: string[], outputs: string[], stored: string[], tick: string[]): string[];
}

const indented = (lines: readonly string[], by: string): string[] => lines.map((line) => by + line);

const TYPESCRIPT: Syntax = {
  comment: (text) => `// ${text}`,
  read: (port) => `${port}.value`,
  local: (name, value) => `const ${name} = ${value};`,
  stored: (name) => `past.${name}`,
  assign: (target, value) => `${target} = ${value};`,
  push: (body, method, vector) => `body(${JSON.stringify(body)}).${method}(${vector}.mul(tickInterval()));`,
  script: (inputs, outputs, stored, tick) => [
    ...inputs.map((name) => `const ${name} = input("${name}", 0);`),
    ...outputs.map((name) => `const ${name} = output("${name}", 0);`),
    ...(stored.length ? [`const past = persist({ ${stored.map((name) => `${name}: 0`).join(", ")} });`] : []),
    "",
    "onTick(() => {",
    ...indented(tick, "  "),
    "});",
  ],
};

const E2: Syntax = {
  comment: (text) => `# ${text}`,
  read: (port) => port,
  local: (name, value) => `let ${name} = ${value}`,
  stored: (name) => name,
  assign: (target, value) => `${target} = ${value}`,
  push: (body, method, vector) => `${portOf(body)}:${method}(${vector} * tickInterval())`,
  script: (inputs, outputs, stored, tick) => [
    `@inputs ${inputs.join(" ")}`,
    ...(outputs.length ? [`@outputs ${outputs.join(" ")}`] : []),
    ...(stored.length ? [`@persist ${stored.join(" ")}`] : []),
    "@trigger none",
    "",
    "event tick() {",
    ...indented(tick, "    "),
    "}",
  ],
};

/** A name that is valid for a port in both languages, such as `PivotAngle` for `pivot.angle`. */
const portOf = (signal: string): string =>
  signal
    .replace(/(?:^|[^A-Za-z0-9]+)([A-Za-z0-9]?)/g, (_, first: string) => first.toUpperCase())
    .replace(/^(?![A-Z])/, "P");

/** `constant` plus each factor times its variable. Terms that are zero are left out. */
function sumOf(constant: number, terms: readonly (readonly [factor: number, variable: string])[]): string {
  const written = terms
    .filter(([factor]) => factor !== 0)
    .map(([factor, name]) => `${factor < 0 ? "-" : "+"} ${formatNumber(Math.abs(factor), 6)} * ${name}`);
  if (constant !== 0 || written.length === 0) return [formatNumber(constant, 7), ...written].join(" ");
  return written.join(" ").replace(/^\+ /, "").replace(/^- /, "-");
}

/**
 * With every reading d ticks old, the present state is Aᵈ·x plus the effect of the last d inputs. Returns the gain on the
 * readings, and the gain on the inputs of 1 to d ticks ago.
 */
function predictorGains({ A, B, K }: LqrDesign, delay: number): [onStates: Matrix, onPastInputs: Matrix[]] {
  let gain = new Matrix(K as number[][]);
  const onPastInputs = Array.from({ length: delay }, () => {
    const onInputs = gain.mmul(new Matrix(B as number[][]));
    gain = gain.mmul(new Matrix(A as number[][]));
    return onInputs;
  });
  return [gain, onPastInputs];
}

function checkWirable({ states, inputs }: LqrDesign): void {
  const attitude = states.find(isRotationVector);
  if (attitude)
    throw new InputError(
      `No wire can carry ${attitude}. The body's pitch is near ±90°, so turn its shape in its own frame, and keep its angles near 0.`,
    );
  const component = inputs.find((input) => !appliedLoadOf(input) && input.split(".").length > 2);
  if (component) throw new InputError(`No wire can carry ${component}, which is one component of an input.`);
}

/** Gives each signal a port name of its own. */
function portsOf(signals: readonly string[]): string[] {
  const names = signals.map((signal) =>
    portOf(signal)
      .slice(-56)
      .replace(/^(?![A-Z])/, "P"),
  );
  return names.map((name, i) => (names.indexOf(name) === i && !/^[XU]\d/.test(name) ? name : `${name}_${i + 1}`));
}

function writeChip(
  design: LqrDesign,
  language: "ts" | "js" | "e2",
  chip: string,
  wrapping: ReadonlySet<string>,
): RegulatorChip {
  checkWirable(design);
  const { states, inputs, x0, u0, delays, closedLoopPoles } = design;
  const syntax = language === "e2" ? E2 : TYPESCRIPT;
  const ports = portsOf([...states, ...inputs]);
  const [statePorts, inputPorts] = [ports.slice(0, states.length), ports.slice(states.length)];
  const delay = Math.max(...delays);
  const [onStates, onPastInputs] = predictorGains(design, delay);
  /** The variables that hold a value from 0 to `ticks` ticks ago. */
  const history = (name: string, ticks: number): string[] =>
    Array.from({ length: ticks + 1 }, (_, ago) => (ago ? `${name}_${ago}` : name));
  const pastStates = states.map((_, i) => history(`X${i + 1}`, delay - delays[i]));
  const pastInputs = inputs.map((_, j) => history(`U${j + 1}`, delay));
  const valueAgo = (names: readonly string[], ago: number): string => (ago ? syntax.stored(names[ago]) : names[0]);
  const deviations = states.map((state, i) => {
    const offset = Math.abs(x0[i]) < 1e-6 ? "" : ` ${x0[i] < 0 ? "+" : "-"} ${formatNumber(Math.abs(x0[i]), 7)}`;
    const difference = syntax.read(statePorts[i]) + offset;
    return syntax.local(`X${i + 1}`, wrapping.has(state) ? `(${difference} + 540) % 360 - 180` : difference);
  });
  const feedback = inputs.map((_, j) =>
    syntax.local(
      `U${j + 1}`,
      sumOf(0, [
        ...pastStates.map((names, i) => [-onStates.get(j, i), valueAgo(names, names.length - 1)] as const),
        ...onPastInputs.flatMap((gain, k) =>
          pastInputs.map((names, other) => [-gain.get(j, other), valueAgo(names, k + 1)] as const),
        ),
      ]),
    ),
  );
  const loads = inputs.map(appliedLoadOf);
  const outputs = loads.map((load, j) => {
    const total = u0[j] === 0 ? `U${j + 1}` : `${formatNumber(u0[j], 7)} + U${j + 1}`;
    if (!load) return syntax.assign(syntax.read(inputPorts[j]), total);
    const vector = `vec(${["x", "y", "z"].map((axis) => (axis === load.axis ? total : "0")).join(", ")})`;
    return syntax.push(load.body, load.key === "appliedForce" ? "applyForce" : "applyTorque", vector);
  });
  const histories = [...pastStates, ...pastInputs];
  const shifts = histories.flatMap((names) =>
    names
      .slice(1)
      .map((name, ago) => syntax.assign(syntax.stored(name), valueAgo(names, ago)))
      .reverse(),
  );
  const pushed = language === "e2" ? [...new Set(loads.flatMap((load) => load?.body ?? []))] : [];
  const tick = [
    syntax.comment("The states, relative to the equilibrium."),
    ...deviations,
    syntax.comment(
      delay ? `u = −K·x, for the state that the model predicts from readings ${delay} ticks old.` : "u = −K·x",
    ),
    ...feedback,
    syntax.comment("The inputs that hold the equilibrium, plus the feedback."),
    ...outputs,
    ...shifts,
  ];
  const lines = [
    syntax.comment(`${REGULATOR_MARK} The closed loop's poles, in 1/s:`),
    syntax.comment(closedLoopPoles.map(formatPole).join(", ")),
    ...syntax.script(
      [...statePorts, ...pushed.map((body) => `${portOf(body)}:entity`)],
      inputPorts.filter((_, j) => !loads[j]),
      histories.flatMap((names) => names.slice(1)),
      tick,
    ),
  ];
  return {
    source: `${lines.join("\n")}\n`,
    wires: Object.fromEntries([
      ...states.map((state, i) => [`${chip}.${statePorts[i]}`, state]),
      ...inputs.flatMap((input, j) => (loads[j] ? [] : [[input, `${chip}.${inputPorts[j]}`]])),
    ]),
    inputs: Object.fromEntries(pushed.map((body) => [portOf(body), body])),
  };
}

/** `chip` is the chip's name in the scene of `sim`. Throws `InputError` if a state or an input cannot be wired. */
export function regulatorChip(
  sim: Simulation,
  design: LqrDesign,
  language: "ts" | "js" | "e2",
  chip: string,
): RegulatorChip {
  const { devices } = internalsOf(sim).live.world;
  // A servo's or an encoder's angle counts revolutions.
  const counts = (signal: string): boolean => {
    const type = devices.named(splitSignal(signal)[0])?.type;
    return type?.coordinate?.wraps === false || type?.joints !== undefined;
  };
  return writeChip(
    design,
    language,
    chip,
    new Set(design.states.filter((state) => isWrappingAngle(state) && !counts(state))),
  );
}
