import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { entityIndex } from "../device/entity-properties";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { NO_BODY } from "../math/ports";
import { SWITCH, SWITCH_SETTINGS, type SwitchState, updateSwitch, writeSwitch } from "../parts/switch";
import { keyDown } from "../players/controls";
import { playerWithId } from "../players/seating";

interface State extends SwitchState, InputChangeState {
  /** The body of the player who holds the button down, or `NO_BODY`. */
  user: number;
}

type Button = Device<SettingsOf<typeof SWITCH_SETTINGS>, State>;

function receive(device: Button, input: string): void {
  if (input !== "Set" || !device.settings.toggle) return;
  device.state.on = device.number(input) !== 0;
  writeSwitch(device);
}

/** A new press counts for one tick even if the key is already up, so that the chips see it. */
function isHeldByUser({ state, world }: Button): boolean {
  const player = playerWithId(world, state.user);
  return player !== undefined && (!state.pressed || keyDown(player, "Use"));
}

export const wireButton = defineDevice({
  summary: "Wiremod's button. A player presses it by aiming at its body and holding Use.",
  law: "`Out` follows the presses and `Set` before the chips run. Of several buttons on a body, a player presses the one nearest to the aim.",
  approximation: "The button always has all its ports, and `Pressed` is Tickchip's own.",
  settings: SWITCH_SETTINGS,
  inputs: {
    Set: port("number", "With `toggle`, each change turns the button on, or off if the value is 0."),
    ...SWITCH.inputs,
  },
  outputs: {
    ...SWITCH.outputs,
    EntID: port("number", "The number that E2's `id` gives for `Entity`."),
    Entity: port("body", "The player who turned the button on."),
  },
  start: (device): State => ({ ...SWITCH.start(device), user: NO_BODY }),
  onUse({ state }, player) {
    state.user ||= player.b?.id ?? NO_BODY;
  },
  onInput: reactAtOnce(receive),
  beforeChips(device) {
    forEachChangedInput(device, receive);
    const { state } = device;
    if (!isHeldByUser(device)) state.user = NO_BODY;
    updateSwitch(device, state.user !== NO_BODY || device.number("Pressed") !== 0);
    const user = state.on ? state.user || device.number("Entity") : NO_BODY;
    device.write("EntID", entityIndex(device.world.body(user)));
    device.write("Entity", user);
  },
});
