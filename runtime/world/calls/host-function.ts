import { fromPortText } from "../../../engine/math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../../engine/math/ports";
import type { SignalValue } from "../../../engine/math/value-schemas";
import { toTriple } from "../../../engine/math/vec3";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { toPortValue, toSignalValue } from "../../chip/values";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { InputError } from "../../text/errors";
import { jsonAt, textAt } from "./crossing";

function argumentFrom(run: Run, type: PortType, flat: unknown): SignalValue {
  const [x, y, z] = Array.isArray(flat) ? flat : [];
  const value =
    type === "body"
      ? toSignalValue(run.world, type, Number.isFinite(x) ? x : NO_BODY)
      : y === undefined
        ? x
        : [x, y, z];
  return toSignalValue(run.world, type, toPortValue(run.world, type, value));
}

const flatten = (value: PortValue): unknown[] =>
  typeof value === "object" ? toTriple(value) : [typeof value === "string" ? fromPortText(value) : value];

export function callHostFunction(run: Run, args: Arguments): string {
  run.require("host");
  const name = textAt(args, 1);
  const { functions } = run.chip.host;
  const signature = functions.signatures.get(name);
  if (!signature) throw new HostCallError("There is no such function");
  const flat = jsonAt(args, 2);
  run.sandbox.charge(PRICE.hostFunction + signature.fuel);
  const refusing = <T>(what: string, convert: () => T): T => {
    try {
      return convert();
    } catch (error) {
      throw error instanceof InputError ? new HostCallError(`${what} of ${name}: ${error.message}`) : error;
    }
  };
  const values = signature.params.map((type, i) =>
    refusing(`Argument ${i + 1}`, () => argumentFrom(run, type, Array.isArray(flat) ? flat[i] : undefined)),
  );
  const { name: chip, owner } = run.chip.settings;
  const outcome = functions.call(name, values, { chip, owner, trial: run.kind === "trial" });
  if (outcome.error !== undefined) throw new HostCallError(outcome.error);
  const { returns } = signature;
  return JSON.stringify(
    returns ? flatten(refusing("The result", () => toPortValue(run.world, returns, outcome.value))) : [],
  );
}
