import { z } from "zod";
import { EMPTY_VALUE, type Port, type PortType, sameValue } from "../../../engine/math/ports";
import { HostCallError } from "../../sandbox/fault";
import { defineCall, type HostCall } from "../call";
import { type CallParam, number, options, refine, rest, shortText, text } from "../params";
import { type ChipPort, NEVER_NOTIFIED } from "../ports";
import type { Run } from "../run";
import { portValueIn, receivePortValue, sendPortValue, warnNotFinite } from "./port-values";

const DECLARATION_FUEL = 500;
export const PORT_FUEL = 50;

/** One of the chip's own ports, by its index. */
export const ownPort: CallParam<ChipPort, Run> = {
  stub: ["number"],
  read(args, index, run) {
    const port = run.script.ports.list[args.number(index)];
    if (!port) throw new HostCallError("There is no such port");
    return port;
  },
};

const ownOutput = refine(ownPort, (port) => {
  if (port.direction === "input") throw new HostCallError(`"${port.name}" is an input; only an output can be set`);
  return port;
});

const portType = refine(text, (name) => {
  if (!Object.hasOwn(EMPTY_VALUE, name)) throw new HostCallError("There is no such type");
  return name as PortType;
});

const portOptions = options(
  z
    .strictObject({ unit: z.string().max(40).optional(), min: z.number().optional(), max: z.number().optional() })
    .refine(({ min = -Infinity, max = Infinity }) => min < max, "min must be less than max"),
);

/** A declaration searches the chip's overrides for its name. */
function beginDeclaration(run: Run): void {
  if (run.kind !== "load")
    throw new HostCallError("Ports are declared at the top level of the script, before any await");
  run.charge(run.chip.overrides.size * PORT_FUEL);
}

/** Takes the port's name, type and initial value, and returns its index. */
const declarePort = (direction: Port["direction"]): HostCall<Run> =>
  defineCall({
    fuel: DECLARATION_FUEL,
    params: [text, portType, rest],
    returns: "number",
    handle(run: Run, name, type, value) {
      beginDeclaration(run);
      const { runtime, overrides, ports: previous } = run.chip;
      const initial = portValueIn(run, type, value);
      const port = { name, type, direction, initial: initial ?? EMPTY_VALUE[type] };
      const index = run.script.ports.declare(runtime.namespace, port, overrides, previous);
      if (initial === undefined) warnNotFinite(run, name);
      return index;
    },
  });

export const PORT_CALLS = {
  declareInput: declarePort("input"),

  declareOutput: declarePort("output"),

  setPortOptions: defineCall({
    fuel: DECLARATION_FUEL + PORT_FUEL,
    params: [ownPort, portOptions],
    handle(run: Run, port, options) {
      beginDeclaration(run);
      port.options = options;
    },
  }),

  /** Names the E2 type that a string port encodes. */
  setPortEncoding: defineCall({
    fuel: PORT_FUEL,
    params: [ownPort, shortText(16, "There is no such type")],
    handle(run: Run, port, type) {
      beginDeclaration(run);
      port.encodes = type;
    },
  }),

  /** Takes the number in the script, and returns the param's value. */
  declareParam: defineCall({
    fuel: DECLARATION_FUEL,
    params: [text, number, portOptions],
    returns: "number",
    handle(run: Run, name, initial, options) {
      beginDeclaration(run);
      return run.script.ports.declareParam(name, initial, options, run.chip.overrides, run.chip.ports);
    },
  }),

  readPort: defineCall({ fuel: PORT_FUEL, params: [ownPort], returns: "string?", handle: sendPortValue }),

  writePort: defineCall({
    fuel: PORT_FUEL,
    params: [ownOutput, rest],
    handle(run: Run, port, value) {
      receivePortValue(run, port, value, run.script.ports.byName);
    },
  }),

  /**
   * As `writePort`, for E2. Each change also travels along the output's wires, and so does every encoded value. Takes the
   * number of the script's execution before the value.
   */
  sendPort: defineCall({
    fuel: PORT_FUEL,
    params: [ownOutput, number, rest],
    handle(run: Run, port, execution, rest) {
      const before = run.readPort(port);
      const value = receivePortValue(run, port, rest, run.script.ports.byName);
      if (value === undefined || (sameValue(value, before) && !port.encodes)) return;
      const fuel = run.chip.runtime.transfers.fuelForOutput(port);
      if (fuel === 0) return;
      run.charge(fuel);
      run.transfer({ execution, port, value });
    },
  }),

  subscribeToInput: defineCall({
    family: "event",
    params: [ownPort],
    handle({ chip }: Run, port) {
      if (port.direction !== "input") throw new HostCallError("Only an input has onChange");
      // In E2, an input that the scene has set counts as newly connected.
      const isConnecting = chip.settings.language === "e2" && !chip.hasLoaded && chip.hasOverride(port.name);
      port.lastNotified ??= isConnecting ? NEVER_NOTIFIED : port.value;
    },
  }),
};
