import { z } from "zod";
import { fromPortText, toPortText } from "../../../engine/math/port-text";
import { EMPTY_VALUE, NO_BODY, type Port, type PortType, type PortValue } from "../../../engine/math/ports";
import { isFiniteVector } from "../../../engine/math/vec3";
import type { ChipPort } from "../../chip/ports";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Limit, NewsPort, Slot, Topic } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { jsonAt, optionsAt, share, textAt, vectorAt } from "./crossing";

/** An E2 chip reads and writes a string port's own form, which can hold any bytes. */
const takesBytes = ({ chip }: Run): boolean => chip.settings.language === "e2";

/** Undefined for a value that is not finite. */
function valueAt(run: Run, args: Arguments, index: number, type: PortType): PortValue | undefined {
  if (type === "string") {
    const text = jsonAt(args, index);
    const held = typeof text === "string" && !takesBytes(run) ? toPortText(text) : text;
    if (typeof held === "string" && fromPortText(held).length <= Limit.Text) return held;
    throw new HostCallError(`A port holds text of at most ${Limit.Text} characters`);
  }
  const number = args.number(index);
  if (type === "body") return run.changes.settingsOf(number) ? number : NO_BODY;
  if (type === "number") return Number.isFinite(number) ? number : undefined;
  const vector = vectorAt(args, index);
  return isFiniteVector(vector) ? vector : undefined;
}

const warnNotFinite = (run: Run, name: string): void =>
  run.warn(`A value for the port "${name}" was dropped, since it is not finite.`);

function portAt(run: Run, args: Arguments): ChipPort {
  run.sandbox.charge(PRICE.port);
  const port = run.code.ports.list[args.number(1)];
  if (!port) throw new HostCallError("There is no such port");
  return port;
}

function beginDeclaration(run: Run): void {
  if (run.kind !== "load")
    throw new HostCallError("Ports are declared at the top level of the script, before any await");
  run.sandbox.charge(PRICE.declarePort + run.chip.overrides.size * PRICE.port);
}

const notesSchema = z
  .strictObject({ unit: z.string().max(40).optional(), min: z.number().optional(), max: z.number().optional() })
  .refine(({ min = -Infinity, max = Infinity }) => min < max, "min must be less than max");

export function describePort(run: Run, args: Arguments): void {
  beginDeclaration(run);
  portAt(run, args).options = optionsAt(args, 2, notesSchema, (notes) => notes);
}

export function declareParam(run: Run, args: Arguments): number {
  beginDeclaration(run);
  return optionsAt(args, 3, notesSchema, (notes) =>
    run.code.ports.declareParam(textAt(args, 1), args.number(2), notes, run.chip.overrides, run.chip.ports),
  );
}

export function declarePort(run: Run, args: Arguments): number {
  const { chip } = run;
  beginDeclaration(run);
  const direction = textAt(args, 1) === "input" ? "input" : "output";
  const name = textAt(args, 2);
  if (name === "" && chip.settings.language === "e2") return NewsPort.Index;
  const type = textAt(args, 3) as PortType;
  if (!Object.hasOwn(EMPTY_VALUE, type)) throw new HostCallError("There is no such type");
  const initial = valueAt(run, args, 4, type);
  const port = { name, type, direction, initial: initial ?? EMPTY_VALUE[type] } as const;
  const index = run.code.ports.declare(run.world, port, chip.overrides, chip.ports);
  if (initial === undefined) warnNotFinite(run, name);
  return index;
}

export function readPort(run: Run, args: Arguments): string | undefined {
  if (args.number(1) !== NewsPort.Index) return givePortValue(run, portAt(run, args));
  const event = run.events[run.eventsTold - 1];
  run.sandbox.charge(PRICE.event);
  return JSON.stringify(event?.[0] === Topic.Input ? event[2] : undefined);
}

/** JSON for a string; else it fills the result. */
export function givePortValue(run: Run, port: Port): string | undefined {
  const value = run.changes.read(port);
  const { shared } = run.sandbox;
  if (typeof value === "string") return JSON.stringify(takesBytes(run) ? value : fromPortText(value));
  if (typeof value === "object") share(shared, Slot.Result, value);
  else shared[Slot.Result] = port.type === "body" && !run.changes.settingsOf(value) ? NO_BODY : value;
  return undefined;
}

export function writePort(run: Run, args: Arguments): void {
  const port = portAt(run, args);
  if (port.direction === "input") throw new HostCallError(`"${port.name}" is an input; only an output can be set`);
  takePortValue(run, port, args, 2);
}

export function takePortValue(run: Run, port: Port, args: Arguments, index: number): void {
  const value = valueAt(run, args, index, port.type);
  if (value === undefined) warnNotFinite(run, port.name);
  else run.changes.write(port, value);
}
