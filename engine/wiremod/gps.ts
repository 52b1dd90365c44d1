import { type DeviceType, port } from "../device/definition";
import type { Device } from "../device/device";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { type Vec3, ZERO } from "../math/vec3";
import { GPS_OUTPUTS, readGps } from "../sensors/gps";
import { defineSensor, GAME_PERIOD } from "../sensors/sensor";
import { componentValues, withComponents } from "./components";

export const MAX_STORED_POSITIONS = 1000;

const RECALL = ["Recall Vector", "Recall X", "Recall Y", "Recall Z"] as const;

interface Memory extends InputChangeState {
  stored?: readonly Vec3[];
  /** The position that is recalled, counted from 1. It is 0 only while nothing is stored. */
  current?: number;
}

function receive(device: Device<unknown, Memory>, input: string): void {
  if (device.number(input) === 0) return;
  const { state } = device;
  const { stored = [], current = 0 } = state;
  if (input === "Next") state.current = stored.length && (current % stored.length) + 1;
  else if (input === "Remove Save Position") {
    state.stored = stored.filter((_, i) => i !== current - 1);
    state.current = Math.min(current, state.stored.length);
  } else if (stored.length < MAX_STORED_POSITIONS) {
    state.stored = [...stored, device.endA.pos];
    state.current = current + 1;
  }
}

export const wireGps: DeviceType = {
  ...defineSensor({
    summary: "Wiremod's GPS. It measures its own position, and keeps a list of positions.",
    law: "`Vector` is the world position of the point `at`. Each input acts when it changes to a nonzero value.",
    approximation: "The list holds at most 1,000 positions. A full list stores no more.",
    gamePeriod: GAME_PERIOD,
    settings: {},
    inputs: {
      "Store/Save Pos": port("number", "Appends the position to the list, and adds 1 to `Current Memory`."),
      Next: port("number", "Recalls the next position. The first follows the last."),
      "Remove Save Position": port("number", "Removes the recalled position from the list."),
    },
    outputs: {
      ...GPS_OUTPUTS,
      ...withComponents(RECALL, port("vector", "The recalled position, or zero if the list is empty.")),
      "Current Memory": port("number", "The recalled position's place in the list, counted from 1."),
    },
    read(device, noise) {
      const { stored = [], current = 0 } = device.state as Memory;
      const recalled = componentValues(RECALL, stored[current - 1] ?? ZERO);
      return { ...readGps(device, noise), ...recalled, "Current Memory": current };
    },
  }),
  onInput: reactAtOnce(receive),
  beforeStep: (device) => forEachChangedInput(device, receive),
};
