/** Formats the values that the host keeps: ports, params and signals. */

import type { PortType, PortValue } from "../../engine/math/ports";
import type { ChipRuntime } from "../chip/chip-runtime";
import type { BodyNames } from "../chip/namespace";
import type { Run } from "../chip/run";
import { splitSignal } from "../chip/signals";
import { COMPONENTS, toSignalValue } from "../chip/values";
import type { FormattedValue } from "../protocol/index";
import { formatNumber } from "../text/numbers";

interface HostValue {
  readonly name: string;
  readonly type: PortType;
  readonly value: PortValue;
}

function formatValue(bodies: BodyNames, { name, type, value }: HostValue): FormattedValue {
  const plain = toSignalValue(bodies, type, value);
  let shown = type === "number" ? String(plain) : JSON.stringify(plain);
  if (Array.isArray(plain)) shown = `${type.slice(0, 3)}(${plain.map((each) => formatNumber(each, 6)).join(", ")})`;
  else if (type === "body") shown = plain ? `body(${shown})` : "null";
  return {
    name,
    type,
    value: shown,
    text: type === "string" ? String(plain) : shown,
    hasMembers: Array.isArray(plain),
  };
}

/** The values, or with a `path` the components of one. */
function formatValues(bodies: BodyNames, values: readonly HostValue[], path: readonly number[]): FormattedValue[] {
  if (path.length === 0) return values.map((each) => formatValue(bodies, each));
  const { type, value } = values[path[0]];
  const components = toSignalValue(bodies, type, value) as readonly number[];
  return (COMPONENTS[type] ?? []).map((name, i) => formatValue(bodies, { name, type: "number", value: components[i] }));
}

/** A run's ports, with its own writes, and its params. */
export function formatPorts(run: Run, path: readonly number[]): FormattedValue[] {
  const { list, params } = run.script.ports;
  const values: HostValue[] = [
    ...list.map((port) => ({ name: port.name, type: port.type, value: run.readPort(port) })),
    ...Array.from(params, ([name, { value }]) => ({ name, type: "number" as const, value })),
  ];
  return formatValues(run.chip.runtime.namespace, values, path);
}

/** Everything that has signals, or with a `path` the signals of one. */
export function formatSignals({ signals, namespace }: ChipRuntime, path: readonly number[]): FormattedValue[] {
  const owners = [...signals.owners()];
  if (path.length === 0) return owners.map((name) => ({ name, type: "", value: "", text: "", hasMembers: true }));
  const values = Array.from(signals.quantitiesOf(owners[path[0]]), ([name, { type, read }]) => ({
    name,
    type,
    value: read(),
  }));
  return formatValues(namespace, values, path.slice(1));
}

/** Whether the text has the form of a signal of something that exists. */
export const isSignalName = ({ signals }: ChipRuntime, text: string): boolean =>
  /^[\w/]+\.\w[\w :/.-]*$/.test(text) && signals.has(splitSignal(text)[0]);

/** A list that has only one signal's value, or with a `path` its components. Throws `InputError`. */
export function formatSignal(
  { signals, namespace }: ChipRuntime,
  name: string,
  path: readonly number[],
): FormattedValue[] {
  const [{ type, read }, component] = signals.find(name);
  const value: HostValue =
    component === undefined ? { name, type, value: read() } : { name, type: "number", value: signals.read(name) };
  return formatValues(namespace, [value], path);
}
