import { z } from "zod";
import { defineDevice, type PortSpec, port } from "../device/definition";
import type { Device } from "../device/device";
import type { GatePort } from "./action/ports";
import { GATE_ACTIONS, GATE_FAMILIES } from "./catalogue";
import { evaluatorOf, type Gate } from "./evaluator";

const specsOf = (ports: readonly GatePort[]): Record<string, PortSpec> =>
  Object.fromEntries(ports.map(({ name, type, encodes }) => [name, { ...port(type, ""), encodes }]));

/** The game's menu shows these names for actions whose keys are symbols. No key is spelt like them. */
const SYMBOLS = new Map(
  Object.entries({ add: "+", subtract: "-", multiply: "*", divide: "/", modulo: "%", equal: "=" }),
);

/** Undefined leaves the message to the scene's validation, which suggests the nearest key. */
function explainAction(given: unknown): string | undefined {
  if (given === undefined) return 'This is missing; it must be the key of an action, such as "+".';
  const symbol = typeof given === "string" && SYMBOLS.get(given.toLowerCase());
  return symbol ? `Cannot be the text "${given}". Did you mean "${symbol}"?` : undefined;
}

/** Every gate gets these calls in every tick, and few actions have an effect. */
function effectIn(hook: string): (device: Gate) => void {
  const actions = new Set(Object.keys(GATE_ACTIONS).filter((key) => GATE_ACTIONS[key].effect?.hook === hook));
  return (device) => {
    if (actions.has(device.settings.action)) evaluatorOf(device).applyEffect();
  };
}

/** The runtime evaluates the gates in each tick, since their order depends on the wires. */
export const gate = defineDevice({
  summary: "One of Wiremod's gates: a small function from its inputs to its outputs.",
  law: "`action` decides the ports and the law. [Gates](gates.md) lists the actions. A chain of gates settles within one tick.",
  settings: {
    action: z
      .enum(Object.keys(GATE_ACTIONS), { error: ({ input }) => explainAction(input) })
      .describe("The gate's function, by its key in Wiremod, such as `+` or `vector_cross`.")
      .meta({
        groups: Object.fromEntries(Object.entries(GATE_FAMILIES).map(([name, family]) => [name, Object.keys(family)])),
      }),
  },
  inputsFor: ({ action }) => specsOf(GATE_ACTIONS[action].inputs),
  outputsFor: ({ action }) => specsOf(GATE_ACTIONS[action].outputs),
  start: (device) => evaluatorOf(device).start(),
  memory: {
    size: ({ settings }) => GATE_ACTIONS[settings.action].cells?.size ?? 0,
    read: (device, address) => evaluatorOf(device).readCell(address),
    write: (device, values) => evaluatorOf(device).writeCells(values),
  },
  onSet: (device, input) => evaluatorOf(device).markSet(input),
  onInput(device, input) {
    const evaluator = evaluatorOf(device);
    evaluator.markSet(input);
    // As in the game, a gate that evaluates in every tick only samples its inputs.
    if (!evaluator.action.schedule && evaluator.isDue) evaluator.evaluate();
  },
  editBeforeStep: effectIn("editBeforeStep"),
  beforeStep: effectIn("beforeStep"),
  afterStep: effectIn("afterStep"),
});

export const isGate = (device: Device<unknown, unknown>): device is Gate => device.type === gate;
