import { fromPortText } from "../../../engine/math/port-text";
import { NO_BODY, type PortType, type PortValue } from "../../../engine/math/ports";
import type { SignalValue } from "../../../engine/math/value-schemas";
import { toTriple } from "../../../engine/math/vec3";
import { HostCallError } from "../../sandbox/fault";
import { defineCall } from "../call";
import type { BodyNames } from "../namespace";
import { blamingScript, json, text } from "../params";
import type { Run } from "../run";
import { toPortValue, toSignalValue } from "../values";

/** A flattened value is an array of one number, one string, or three numbers. Throws `InputError`. */
function unflatten(bodies: BodyNames, type: PortType, flat: unknown): SignalValue {
  const [x, y, z] = Array.isArray(flat) ? flat : [];
  if (type === "body") return toSignalValue(bodies, type, Number.isFinite(x) ? x : NO_BODY);
  return toSignalValue(bodies, type, toPortValue(bodies, type, y === undefined ? x : [x, y, z]));
}

const flatten = (value: PortValue): unknown[] =>
  typeof value === "object" ? toTriple(value) : [typeof value === "string" ? fromPortText(value) : value];

export const HOST_FUNCTION_CALLS = {
  /** Calls one of the embedder's functions with an array of flattened arguments, and returns its flattened result. */
  callHostFunction: defineCall({
    family: "host",
    fuel: 2500,
    params: [text, json],
    returns: "json",
    handle(run: Run, name, args) {
      const { functions, namespace } = run.chip.runtime;
      const signature = functions.signatures.get(name);
      if (!signature) throw new HostCallError("There is no such function");
      const { params, returns, fuel } = signature;
      run.nameCall(name);
      run.charge(fuel);
      const flat = Array.isArray(args) ? args : [];
      const values = params.map((type, i) =>
        blamingScript(() => unflatten(namespace, type, flat[i]), `Argument ${i + 1} of ${name}: `),
      );
      const { name: chip, owner } = run.chip.settings;
      const { value, error } = functions.call(name, values, { chip, owner, trial: run.kind === "trial" });
      if (error !== undefined) throw new HostCallError(error);
      if (!returns) return [];
      return flatten(blamingScript(() => toPortValue(namespace, returns, value), `The result of ${name}: `));
    },
  }),
};
