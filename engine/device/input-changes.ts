/** Edge detection for a law that reacts when an input changes, as Wiremod's entities do. */
import { type Port, type PortValue, sameValue } from "../math/ports";
import type { Device } from "./device";

export interface InputChangeState {
  /** The value that the law last received from each input. An input that is not listed has had only its initial value. */
  received?: Readonly<Record<string, PortValue>>;
}

/** Calls `react` for each input that has changed since the last call, in the order of the ports. */
export function forEachChangedInput<D extends Device<unknown, InputChangeState>>(
  device: D,
  react: (device: D, input: string) => void,
): void {
  for (const { name, direction, value, initial } of device.ports.values()) {
    const { state } = device;
    if (direction !== "input" || sameValue(value, state.received?.[name] ?? initial)) continue;
    state.received = { ...state.received, [name]: value };
    react(device, name);
  }
}

/** Returns an `onInput` hook that calls `react` at once, even for an equal value. `forEachChangedInput` then skips that value. */
export const reactAtOnce =
  <D extends Device<unknown, InputChangeState>>(react: (device: D, input: string) => void) =>
  (device: D, input: string): void => {
    const { state, ports } = device;
    state.received = { ...state.received, [input]: (ports.get(input) as Port).value };
    react(device, input);
  };
