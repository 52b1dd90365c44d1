/** Moves a port's value across the sandbox's boundary. A string crosses as JSON, and any other value as numbers. */
import { pack } from "../../../engine/math/packed";
import { fromPortText, toPortText } from "../../../engine/math/port-text";
import { NO_BODY, type Port, type PortType, type PortValue } from "../../../engine/math/ports";
import { isFiniteVector } from "../../../engine/math/vec3";
import { Limit, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { json, jsonUpTo, type Rest, vector } from "../params";
import type { Run } from "../run";

/** An E2 string is bytes, so an E2 chip reads and writes a string port's encoded form. */
const usesBytes = ({ chip }: Run): boolean => chip.settings.language === "e2";

/** JSON writes a control character as six characters. */
const longJson = jsonUpTo(6 * (Limit.PortText + 2));

/** The most characters in a chip's inputs together, and in its outputs together, not counting short values. */
const MAX_TEXT_IN_CHIP = 4 * Limit.PortText;

const existingBody = (run: Run, id: number): number => (run.chip.runtime.namespace.hasBody(run, id) ? id : NO_BODY);

/** Reads a value of this type from a call's last arguments. Returns undefined if the value is not finite. */
export function portValueIn(run: Run, type: PortType, { args, start }: Rest): PortValue | undefined {
  if (type === "string") {
    const text = (usesBytes(run) ? longJson : json).read(args, start, run);
    const limit = usesBytes(run) ? Limit.PortText : Limit.Text;
    const encoded = typeof text === "string" && !usesBytes(run) ? toPortText(text) : text;
    if (typeof encoded === "string" && fromPortText(encoded).length <= limit) return encoded;
    throw new HostCallError(`A port holds text of at most ${limit} characters`);
  }
  const number = args.number(start);
  if (type === "body") return existingBody(run, number);
  if (type === "number") return Number.isFinite(number) ? number : undefined;
  const value = vector.read(args, start, run);
  return isFiniteVector(value) ? value : undefined;
}

export const warnNotFinite = (run: Run, name: string): void =>
  run.warn(`A value for the port "${name}" was dropped, since it is not finite.`);

const isLong = (value: PortValue): value is string => typeof value === "string" && value.length > Limit.Text + 1;

/**
 * Writes a call's last arguments to a port, and returns the value unless it was dropped. The long strings in the ports
 * on one side of `siblings` may have `maxText` characters together, which bounds the host's memory.
 */
export function receivePortValue(
  run: Run,
  port: Port,
  rest: Rest,
  siblings: ReadonlyMap<string, Port>,
  maxText = MAX_TEXT_IN_CHIP,
): PortValue | undefined {
  const value = portValueIn(run, port.type, rest);
  if (value === undefined) return void warnNotFinite(run, port.name);
  if (isLong(value)) {
    const others = [...siblings.values()].filter((each) => each !== port && each.direction === port.direction);
    const texts = [value, ...others.map((each) => run.readPort(each)).filter(isLong)];
    if (texts.reduce((sum, text) => sum + fromPortText(text).length, 0) > maxText) {
      const limit = `these ${port.direction}s hold ${maxText} characters together`;
      return void run.warn(`A value for the port "${port.name}" was dropped, since ${limit}.`);
    }
  }
  run.writePort(port, value);
  return value;
}

/** Returns a string port's value as JSON. Any other port's value goes to `Slot.Result`. */
export function sendPortValue(run: Run, port: Port): string | undefined {
  const value = run.readPort(port);
  const { shared } = run.sandbox;
  if (typeof value === "string")
    return JSON.stringify(usesBytes(run) ? value : fromPortText(value).slice(0, Limit.Text));
  if (typeof value === "object") pack(shared, Slot.Result, value);
  else shared[Slot.Result] = port.type === "body" ? existingBody(run, value) : value;
  return undefined;
}
