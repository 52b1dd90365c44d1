/** A gate's state in the portable layer. */
import { z } from "zod";
import { GATE_ACTIONS } from "../../../engine/gates/catalogue";
import { PAGE_SIZE } from "../../../engine/gates/cells";
import type { Gate, GateState } from "../../../engine/gates/evaluator";
import { fitsPort, list, portValue } from "../../saves/schema";
import { InputError } from "../../text/errors";

const inputBits = z.int().min(0).max(0xffff);

export const gateState = z.object({
  inputs: list(portValue, 16).optional(),
  wired: inputBits,
  set: inputBits,
  variables: z.record(z.string(), z.union([z.boolean(), portValue])),
  pages: list(list(z.number(), PAGE_SIZE), 1024),
});

/** Throws `InputError` unless the state has the inputs and the variables of the gate's action. */
export function checkGateState({ settings }: Gate, state: GateState): void {
  const { inputs, variables = {} } = GATE_ACTIONS[settings.action];
  const fitsInputs = !state.inputs || inputs.every(({ type }, i) => fitsPort(type, state.inputs?.[i]));
  const fitsVariables = Object.keys(variables).every((key) => typeof state.variables[key] === typeof variables[key]);
  if (!fitsInputs || !fitsVariables) throw new InputError("The state does not suit the gate's action.");
}
