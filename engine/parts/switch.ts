/** What buttons and keys share. */
import { z } from "zod";
import { type Device, port, type SettingsOf } from "../device/device";

export const SWITCH_SETTINGS = {
  toggle: z.boolean().default(false).describe("Each press flips it, in place of holding it on."),
  valueOn: z.number().default(1).describe("`Out` while it is on."),
  valueOff: z.number().default(0).describe("`Out` while it is off."),
};

interface SwitchState {
  pressed: boolean;
  on: boolean;
}

type Switch<State = SwitchState> = Device<SettingsOf<typeof SWITCH_SETTINGS>, State>;

export const SWITCH = {
  law: "`Out` follows `Pressed` before the chips run, in the same tick.",
  inputs: { Pressed: port("number", "Anything but 0 holds it down.") },
  outputs: { Out: port("number", "`valueOn` or `valueOff`.") },
  start(device: Switch<unknown>): SwitchState {
    device.write("Out", device.settings.valueOff);
    return { pressed: false, on: false };
  },
  beforeChips(device: Switch): void {
    const { state, settings } = device;
    const pressed = device.number("Pressed") !== 0;
    device.state = { pressed, on: settings.toggle ? state.on !== (pressed && !state.pressed) : pressed };
    device.write("Out", device.state.on ? settings.valueOn : settings.valueOff);
  },
};
