/** The settings and the law that buttons and keyboards share. */
import { z } from "zod";
import { port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";

export const SWITCH_SETTINGS = {
  toggle: z
    .boolean()
    .default(false)
    .describe("Makes each press toggle the button. Otherwise the button is on only while pressed."),
  valueOn: z.number().default(1).describe("The value of `Out` while the button is on."),
  valueOff: z.number().default(0).describe("The value of `Out` while the button is off."),
};

export interface SwitchState {
  pressed: boolean;
  on: boolean;
}

type Switch<State = SwitchState> = Device<SettingsOf<typeof SWITCH_SETTINGS>, State>;

export const writeSwitch = (device: Switch): void =>
  device.write("Out", device.state.on ? device.settings.valueOn : device.settings.valueOff);

export function updateSwitch(device: Switch, pressed: boolean): void {
  const { state, settings } = device;
  state.on = settings.toggle ? state.on !== (pressed && !state.pressed) : pressed;
  state.pressed = pressed;
  writeSwitch(device);
}

export const SWITCH = {
  law: "`Out` follows `Pressed` before the chips run, in the same tick.",
  inputs: { Pressed: port("number", "A nonzero value holds the button down.") },
  outputs: { Out: port("number", "`valueOn` or `valueOff`.") },
  start(device: Switch<unknown>): SwitchState {
    device.write("Out", device.settings.valueOff);
    return { pressed: false, on: false };
  },
  beforeChips: (device: Switch): void => updateSwitch(device, device.number("Pressed") !== 0),
};
