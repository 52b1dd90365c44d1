import { z } from "zod";
import { defineDevice, type PortSpec, port } from "../device/definition";
import type { Device } from "../device/device";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { clamp, MAX_COORDINATE } from "../math/units";
import { ACTUATOR, fixed, RAMP } from "./actuator";
import { anchorDistance, hidden, measureLength } from "./measurements";
import { actuatorSpring, type Spring, type SpringState, setSpring } from "./spring";

interface State extends SpringState, InputChangeState {
  constant: number;
  /** The last change of `Out`, or minus the last change of `In`. */
  direction: number;
  /** The rest length to which `In` and `Out` have moved. Undefined if `Length` has changed since. */
  moved?: number;
}

type WireHydraulic = Device<unknown, State>;

/** The shortest rest length that `In` reaches, in units. */
const MIN_LENGTH = 1;

const unhashedPort = (description: string): PortSpec => ({ ...port("number", description), unhashed: true });

function receive(device: WireHydraulic, input: string): void {
  const { state } = device;
  if (input === "Length") state.moved = undefined;
  else if (input === "In") state.direction = -device.number(input);
  else if (input === "Out") state.direction = device.number(input);
}

/** Returns the spring that the inputs ask for, and writes its constants to the outputs. */
function updateSpring(device: WireHydraulic): Spring {
  const usual = actuatorSpring(device, true);
  const constant = device.number("Constant", 0) || usual.constant;
  const damping = device.number("Damping", 0) || usual.damping;
  device.write("constant", constant);
  device.write("damping", damping);
  return { constant, damping, restLength: device.state.moved ?? device.number("Length") };
}

export const wireHydraulic = defineDevice({
  ...ACTUATOR,
  summary: "A linear actuator between `at` and `to` whose length is an input.",
  law: "The hydraulic is a spring with k = 100m and c = 20m, where m is the mass of the lighter body that can move. Each change of `Length` sets the rest length. `In` and `Out` move the rest length from there, to no less than 1 unit, and the one that changed last wins. A wirelink also reads `length`, `constant` and `damping` by the game's names, which are those of the inputs.",
  settings: {
    fixed,
    speed: RAMP.speed
      .default(16)
      .describe("The rate at which an `In` or `Out` of 1 moves the rest length, in units/s."),
    stretchOnly: z.boolean().default(false).describe("Makes the hydraulic slack below its rest length, as a winch is."),
    hidden,
  },
  inputs: {
    Length: port("number", "The rest length, in units. The initial value is the distance between the ends."),
    In: unhashedPort("Shortens the rest length at this multiple of `speed`."),
    Out: unhashedPort("Extends the rest length at this multiple of `speed`."),
    Constant: port("number", "A value above 0 replaces k, in kg/s²."),
    Damping: port("number", "A value above 0 replaces c, in kg/s."),
  },
  outputs: {
    ...ACTUATOR.outputs,
    "Target Length": unhashedPort("The rest length, in units."),
    constant: unhashedPort("The k in effect, in kg/s²."),
    damping: unhashedPort("The c in effect, in kg/s."),
  },
  aliases: { output: new Map(["Length", "Constant", "Damping"].map((alias) => [alias, alias.toLowerCase()])) },
  start(device): State {
    device.setInitialInput("Length", anchorDistance(device));
    return { rest: anchorDistance(device), constant: 0, direction: 0 };
  },
  onInput: reactAtOnce(receive),
  beforeStep(device) {
    forEachChangedInput(device, receive);
    const { state, settings, world } = device;
    if (state.direction) {
      const change = settings.speed * state.direction * world.tickInterval;
      state.moved = clamp((state.moved ?? device.number("Length")) + change, MIN_LENGTH, MAX_COORDINATE);
    }
    const { constant, damping, restLength } = updateSpring(device);
    if (constant !== state.constant) device.wake();
    state.constant = constant;
    setSpring(device, { constant, damping, restLength, pullsOnly: settings.stretchOnly });
  },
  measure(device) {
    measureLength(device);
    // The first measurement comes before any step.
    if (device.state.constant === 0) updateSpring(device);
    device.write("Target Length", device.state.rest);
  },
});
