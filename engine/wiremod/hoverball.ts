import { z } from "zod";
import type { Body, BodySettings } from "../body/body";
import { type DeviceType, defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { devicesOn } from "../device/graph";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { mayRebuildNow } from "../device/rebuild-rate";
import { primitiveOf } from "../geometry/primitive-keys";
import { clamp, MAX_COORDINATE, MAX_MASS, MIN_MASS } from "../math/units";
import { number } from "../math/value-schemas";
import { vec3 } from "../math/vec3";
import { HOVER_SETTINGS, hover, MASS_PER_STRENGTH } from "../parts/hover";
import { checkPartBody, partBodySettings } from "./part-body";

/** The target moves at ZVelocity·speed times this factor and the tick interval, in units/s. */
const CLIMB_FACTOR = 5000;

/** kg */
const MASS_WHILE_OFF = 1;

const SETTINGS = {
  speed: number(0, 1e6).default(1).describe("Scales `ZVelocity`."),
  ...HOVER_SETTINGS,
  startOn: z.boolean().default(true).describe("Whether the initial value of `On` is 1."),
  ...partBodySettings("sphere"),
  mass: number(MIN_MASS, MAX_MASS)
    .optional()
    .describe("The ball's mass while it is on, in kg. It replaces 150·strength."),
  material: z
    .string()
    .default("metal_bouncy")
    .describe("The material of the body that the part adds.")
    .meta({ refers: "material" }),
};

type Settings = SettingsOf<typeof SETTINGS>;

interface State extends InputChangeState {
  target: number;
  /** Whether the ball has the mass and the gravity of one that is on. Undefined until the part has set them. */
  on?: boolean;
}

type Hoverball = Device<Settings, State>;

const weightOf = ({ mass, strength }: Settings, on: boolean): Pick<BodySettings, "mass" | "gravity"> => ({
  mass: on ? (mass ?? MASS_PER_STRENGTH * strength) : MASS_WHILE_OFF,
  gravity: !on,
});

const isOn = (device: Hoverball): boolean => device.number("On") !== 0;

const mustSwitch = (device: Hoverball): boolean => device.state.on !== isOn(device);

/** Switches all the hoverballs of a contraption in one edit, so that the contraption is rebuilt once. */
function switchAll({ world, b }: Hoverball): void {
  const balls = devicesOn(world.contraptionOf(b as Body)).filter(({ type }) => type === wireHoverball) as Hoverball[];
  world.edit(() => {
    for (const ball of balls.filter(mustSwitch)) {
      ball.state.on = isOn(ball);
      world.changeBody(ball.b as Body, weightOf(ball.settings, ball.state.on));
    }
  });
}

/** While a switch waits for its rebuild, a force gives the ball the weight that it will have. */
function correctWeight(device: Hoverball): void {
  const ball = device.b as Body;
  const weight = MASS_WHILE_OFF * device.world.settings.gravity;
  ball.assembly.addForce(vec3(0, 0, isOn(device) ? weight : -weight), ball.pos);
}

function receive(device: Hoverball, input: string): void {
  if (input === "ZTarget") device.state.target = device.number(input, -MAX_COORDINATE, MAX_COORDINATE);
}

export const wireHoverball: DeviceType = defineDevice<typeof SETTINGS, State>({
  summary:
    "Wiremod's hoverball: a ball, welded on at `at`, that holds a target height. Mounted on the world, it floats freely. The default shape is a sphere of radius 6.",
  law: "While it is on, the ball has a mass of 150·strength kg and no gravity, and the target rises at 5000·dt·speed·ZVelocity units/s, which is 75·speed·ZVelocity at the default tick rate. With d = target − z and R = resistance, the force would give the ball on its own the accelerations a_z = clamp(dt·(300·d·|d| − 600·(R + 1)·v_z), ±5000) and a_xy = −R·v_xy. There is no force while d is exactly 0. While it is off, the ball has a mass of 1 kg and falls. A `body` gets these masses too.",
  approximation:
    "The outputs change in every tick. The game updates them a few times a second. On a contraption of more than 50 bodies, the force follows `On` at once, but the mass [may change later](wiremod.md#large-contraptions).",
  settings: SETTINGS,
  inputs: {
    On: port("number", "0 turns the hoverball off. The initial value follows `startOn`."),
    ZVelocity: port("number", "Raises the target height, or lowers it if the value is negative."),
    ZTarget: port("number", "Each change sets the target height, in units. The initial value is the starting height."),
  },
  outputs: {
    Position: port("vector", "The ball's origin, in units."),
    X: port("number", "The x coordinate, in units."),
    Y: port("number", "The y coordinate, in units."),
    Z: port("number", "The z coordinate, in units."),
    Distance: port("number", "The target height minus `Z`, in units."),
  },
  aliases: {
    input: new Map(Object.entries({ "A: ZVelocity": "ZVelocity", "B: HoverMode": "On", "C: SetZTarget": "ZTarget" })),
    output: new Map(Object.entries({ "A: Zpos": "Z", "B: Xpos": "X", "C: Ypos": "Y" })),
  },
  check: checkPartBody,
  existingBody: ({ body }) => body,
  ownBody(settings) {
    const { mass, gravity } = weightOf(settings, settings.startOn);
    const shape = primitiveOf(settings) ?? { type: "sphere", radius: 6 };
    return { shape, mass, material: settings.material, traits: { gravity } };
  },
  holds: "frames",
  mergeMode: ({ a }) => (a ? "welded" : undefined),
  start(device): State {
    const { startOn, body } = device.settings;
    const target = (device.b as Body).origin.pos.z;
    device.setInitialInput("On", Number(startOn));
    device.setInitialInput("ZTarget", target);
    return body === undefined ? { target, on: startOn } : { target };
  },
  editBeforeStep(device) {
    if (!mustSwitch(device)) return;
    if (device.state.on === undefined || mayRebuildNow(device.world, device.b as Body)) switchAll(device);
  },
  onInput: reactAtOnce(receive),
  beforeStep(device) {
    forEachChangedInput(device, receive);
    const { state, settings, world } = device;
    if (mustSwitch(device)) correctWeight(device);
    if (!isOn(device)) return;
    const ball = device.b as Body;
    const dt = world.tickInterval;
    const rate = CLIMB_FACTOR * dt * settings.speed * device.number("ZVelocity");
    state.target = clamp(state.target + rate * dt, -MAX_COORDINATE, MAX_COORDINATE);
    const error = state.target - ball.origin.pos.z;
    // A force for more mass than the assembly has would be unstable.
    const mass = state.on ? ball.settings.mass : Math.min(weightOf(settings, true).mass, ball.assembly.mass);
    if (error !== 0) hover(ball, error, settings.resistance, dt, Infinity, mass);
  },
  measure(device) {
    const { pos } = (device.b as Body).origin;
    device.write("Position", pos);
    device.write("X", pos.x);
    device.write("Y", pos.y);
    device.write("Z", pos.z);
    device.write("Distance", device.state.target - pos.z);
  },
});
