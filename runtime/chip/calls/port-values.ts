/** Moves a port's value across the sandbox's boundary. A string crosses as JSON, and any other value as numbers. */
import { pack } from "../../../engine/math/packed";
import { fromPortText, toPortText } from "../../../engine/math/port-text";
import { NO_BODY, type Port, type PortType, type PortValue } from "../../../engine/math/ports";
import { isFiniteVector } from "../../../engine/math/vec3";
import { Limit, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { json, type Rest, vector } from "../params";
import type { Run } from "../run";

/** An E2 string is bytes, so an E2 chip reads and writes a string port's encoded form. */
const usesBytes = ({ chip }: Run): boolean => chip.settings.language === "e2";

const existingBody = (run: Run, id: number): number => (run.chip.runtime.namespace.hasBody(run, id) ? id : NO_BODY);

/** Reads a value of this type from a call's last arguments. Returns undefined if the value is not finite. */
export function portValueIn(run: Run, type: PortType, { args, start }: Rest): PortValue | undefined {
  if (type === "string") {
    const text = json.read(args, start, run);
    const encoded = typeof text === "string" && !usesBytes(run) ? toPortText(text) : text;
    if (typeof encoded === "string" && fromPortText(encoded).length <= Limit.Text) return encoded;
    throw new HostCallError(`A port holds text of at most ${Limit.Text} characters`);
  }
  const number = args.number(start);
  if (type === "body") return existingBody(run, number);
  if (type === "number") return Number.isFinite(number) ? number : undefined;
  const value = vector.read(args, start, run);
  return isFiniteVector(value) ? value : undefined;
}

export const warnNotFinite = (run: Run, name: string): void =>
  run.warn(`A value for the port "${name}" was dropped, since it is not finite.`);

/** Writes a call's last arguments to a port. */
export function receivePortValue(run: Run, port: Port, rest: Rest): void {
  const value = portValueIn(run, port.type, rest);
  if (value === undefined) warnNotFinite(run, port.name);
  else run.writePort(port, value);
}

/** Returns a string port's value as JSON. Any other port's value goes to `Slot.Result`. */
export function sendPortValue(run: Run, port: Port): string | undefined {
  const value = run.readPort(port);
  const { shared } = run.sandbox;
  if (typeof value === "string") return JSON.stringify(usesBytes(run) ? value : fromPortText(value));
  if (typeof value === "object") pack(shared, Slot.Result, value);
  else shared[Slot.Result] = port.type === "body" ? existingBody(run, value) : value;
  return undefined;
}
