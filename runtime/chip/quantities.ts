/** The values that signals read and set, and the ones that a chip has. */

import type { Port, PortType, PortValue } from "../../engine/math/ports";
import { InputError } from "../text/errors";
import type { Chip } from "./chip";
import { paramRangeError } from "./ports";
import { toSignalValue } from "./values";

/** A value of a body, a device or a chip. A vector or an angle is three signals, and any other value is one. */
export interface Quantity {
  readonly type: PortType;
  /** The port that holds the value, if any. */
  readonly port?: Port;
  read(): PortValue;
  /** Checks a value, and returns a function that sets it. A read-only quantity lacks this method. */
  prepare?(value: PortValue): () => void;
}

export type Quantities = [key: string, Quantity][];

export const readOnly = (read: () => number | boolean): Quantity => ({ type: "number", read: () => Number(read()) });

export function portQuantities(ports: Iterable<Port>, onSet?: (port: Port) => void): Quantities {
  return Array.from(ports, (port) => {
    const prepare = (value: PortValue) => (): void => {
      port.value = value;
      onSet?.(port);
    };
    const quantity = { type: port.type, port, read: () => port.value };
    return [port.name, port.direction === "input" ? { ...quantity, prepare } : quantity];
  });
}

function paramQuantities(chip: Chip): Quantities {
  return Array.from(chip.ports.params, ([name, param]) => {
    const prepare = (value: PortValue): (() => void) => {
      const problem = paramRangeError(name, value, param);
      if (problem) throw new InputError(`${problem}.`);
      return () => {
        const fault = chip.setParam(name, value as number);
        chip.runtime.listener.onParamSet();
        if (fault)
          throw new InputError(`With ${name} at ${value}, ${fault.file}:${fault.line} fails: ${fault.message}`);
      };
    };
    return [name, { ...readOnly(() => param.value), prepare }];
  });
}

export function chipQuantities(chip: Chip): Quantities {
  return [
    ...paramQuantities(chip),
    ...portQuantities(chip.ports.list, ({ name, type, value }) =>
      chip.setOverride(name, toSignalValue(chip.runtime.namespace, type, value)),
    ),
    ["quota.fuel", readOnly(() => chip.usage.fuel)],
    ["quota.memory", readOnly(() => chip.usage.memory)],
  ];
}
