import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import type { Device } from "../device/device";
import { UNASSIGNED_TEAM } from "../device/entity-properties";
import { devicesOf, ownerOfPart } from "../device/graph";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { bodiesIn, entitiesPort } from "../device/port-json";
import { NO_BODY } from "../math/ports";
import { toAngles } from "../math/quat";
import { clamp, unwrap } from "../math/units";
import { length, sub, ZERO } from "../math/vec3";
import {
  AIM_RANGE,
  bodyOf,
  eyeAngles,
  facingOf,
  type Key,
  keyDown,
  modesOf,
  type Player,
  traceAim,
} from "../players/controls";
import { driverOf, leaveSeat, type Seat, seatNamed } from "../players/seating";
import { defaultSeatOf, ownSeatsAmong, seatSetting } from "./links";

/** The player's key behind each output. */
const KEY_OUTPUTS: readonly [output: string, key: Key][] = Object.entries({
  W: "Forward",
  A: "Left",
  S: "Back",
  D: "Right",
  Mouse1: "Attack",
  Mouse2: "Attack2",
  R: "Reload",
  Space: "Jump",
  Shift: "Sprint",
  Zoom: "Zoom",
  Alt: "Walk",
  Duck: "Duck",
  Noclip: "Noclip",
  TurnLeftKey: "TurnLeft",
  TurnRightKey: "TurnRight",
  PrevWeapon: "PrevWeapon",
  NextWeapon: "NextWeapon",
  Light: "Light",
});

const MAX_DAMAGE = 100;
/** In units: the farthest that a button can be from the seat, and from the point that the driver aims at. */
const BUTTON_REACH = 82;
const BUTTON_RADIUS = 8;

interface PodState extends InputChangeState {
  /** The name of the linked seat. Undefined until the first `measure` has looked for one, and "" if there is none. */
  seat: string | undefined;
  /** The effects on the driver that are due before the next step. */
  damage: number;
  strips: boolean;
  ejects: boolean;
  /** The name of the button that the driver is holding down, or "" if the press found none. Undefined between presses. */
  button: string | undefined;
}

export type PodController = Device<{ seat?: string }, PodState>;

export const linkedSeat = ({ world, state }: PodController): Seat | undefined => seatNamed(world, state.seat);

function link(pod: PodController, bodies: Iterable<Body | undefined>): void {
  pod.state = { ...pod.state, seat: ownSeatsAmong(pod, bodies).at(-1) ?? pod.state.seat };
}

function commandDriver(pod: PodController, input: string, value: number, driver: Player): void {
  const { state } = pod;
  if (input === "Eject") state.ejects = true;
  else if (input === "Strip Weapons") state.strips = true;
  else if (input === "Terminate") state.damage += bodyOf(driver).status.health ?? 0;
  else if (input === "Damage Health" && !modesOf(driver).god) state.damage += clamp(value, 0, MAX_DAMAGE);
}

/** Acts on an input's new value. The effects that edit the world wait in the state. */
function react(pod: PodController, input: string): void {
  const seat = linkedSeat(pod);
  const driver = driverOf(seat);
  if (input === "Vehicles") link(pod, bodiesIn(pod, input));
  else if (input === "Vehicle") link(pod, [pod.world.body(pod.number(input))]);
  else if (input === "Lock" && seat) seat.state = { ...seat.state, locked: pod.number(input) !== 0 };
  else if (driver && pod.number(input) !== 0) commandDriver(pod, input, pod.number(input), driver);
}

function affectDriver(pod: PodController): void {
  const { damage, strips, ejects } = pod.state;
  if (!damage && !strips && !ejects) return;
  pod.state = { ...pod.state, damage: 0, strips: false, ejects: false };
  const driver = driverOf(linkedSeat(pod));
  if (!driver) return;
  if (strips) driver.write("Weapon", "");
  pod.world.damage.apply(bodyOf(driver), damage, "direct");
  if (ejects || bodyOf(driver).status.health === 0) leaveSeat(driver);
}

/** A button has no shape, so the driver aims at the place on its carrier where it is mounted. */
function aimedButton(pod: PodController, seat: Seat, driver: Player): Device | undefined {
  const { body, pos } = traceAim(driver, AIM_RANGE);
  if (body?.settings.owner !== ownerOfPart(pod) || length(sub(pos, seat.endB.pos)) >= BUTTON_REACH) return undefined;
  return devicesOf(body).find(
    ({ setup, endA }) => /button$/i.test(setup.typeName) && length(sub(endA.pos, pos)) <= BUTTON_RADIUS,
  );
}

function pressButtons(pod: PodController): void {
  const seat = linkedSeat(pod);
  const driver = driverOf(seat);
  const isDown = seat && driver && pod.number("Allow Buttons") !== 0 && keyDown(driver, "Attack");
  const { button: held } = pod.state;
  if (Boolean(isDown) === (held !== undefined)) return;
  const button = isDown ? aimedButton(pod, seat, driver) : pod.world.devices.named(held as string);
  if (button?.ports.has("Pressed")) button.write("Pressed", Number(Boolean(isDown)));
  pod.state = { ...pod.state, button: isDown ? (button?.name ?? "") : undefined };
}

function writeAim(pod: PodController, seat: Seat | undefined, driver: Player | undefined): void {
  const trace = driver && traceAim(driver, AIM_RANGE);
  const pos = trace?.pos ?? ZERO;
  const seatBody = seat?.b as Body;
  const angles = driver ? eyeAngles(driver) : ZERO;
  const facing = driver && pod.number("Relative") !== 0 ? toAngles(facingOf(seatBody.rot)) : undefined;
  pod.write("X", pos.x);
  pod.write("Y", pos.y);
  pod.write("Z", pos.z);
  pod.write("AimPos", pos);
  pod.write("Distance", driver ? length(sub(pos, seatBody.pos)) : 0);
  pod.write("Bearing", unwrap(angles.y - (facing?.y ?? 0), 0, 360));
  // The game's relative elevation has the opposite sign to its absolute one.
  pod.write("Elevation", facing ? angles.x - facing.x : 0 - angles.x);
}

function writeOutputs(pod: PodController): void {
  const seat = linkedSeat(pod);
  const driver = driverOf(seat);
  const hasKeys = driver !== undefined && pod.number("Disable") === 0;
  for (const [output, key] of KEY_OUTPUTS) pod.write(output, Number(hasKeys && keyDown(driver, key)));
  writeAim(pod, seat, driver);
  pod.write("ThirdPerson", Number(driver !== undefined && seat?.state.thirdPerson));
  pod.write("Team", driver ? UNASSIGNED_TEAM : 0);
  pod.write("Health", driver?.b?.status.health ?? 0);
  pod.write("Active", Number(driver !== undefined));
  pod.write("Entity", seat?.b?.id ?? NO_BODY);
  pod.write("Driver", driver?.b?.id ?? NO_BODY);
}

export const podController = defineDevice({
  summary: "Wiremod's pod controller. Its outputs give the keys and the aim of a seat's driver.",
  law: "The outputs follow the driver before the chips run, in the same tick. Without a driver, every output but `Entity` is zero. `Terminate`, `Strip Weapons`, `Eject`, `Damage Health`, `Lock`, `Vehicle` and `Vehicles` act once for each new value.",
  approximation:
    "A line of sight that hits nothing ends after 32,768 units, where the game's hits the sky. Players have no armour, and a seat has no engine to brake.",
  settings: { seat: seatSetting("The seat. The default is the first seat in the controller's own contraption.") },
  inputs: {
    Vehicle: port("body", "Links the controller to this seat, if both have the same owner."),
    Vehicles: entitiesPort("Links the controller to the last of these seats that has the controller's owner."),
    Lock: port("number", "A nonzero value keeps new drivers out. The driver can still leave."),
    Terminate: port("number", "A nonzero value kills the driver."),
    "Strip Weapons": port("number", "A nonzero value clears the driver's `Weapon`."),
    Eject: port("number", "A nonzero value makes the driver leave."),
    Disable: port("number", "A nonzero value holds the outputs for keys at 0."),
    Crosshairs: port("number", "A nonzero value makes the editor mark the point that the driver aims at."),
    Brake: port("number", "Has no effect."),
    "Allow Buttons": port("number", "A nonzero value lets `Attack` press a button within 82 units of the seat."),
    Relative: port("number", "A nonzero value measures `Bearing` and `Elevation` from the way that the seat faces."),
    "Damage Health": port("number", "Damages the driver by this amount, up to 100."),
    "Damage Armor": port("number", "Has no effect."),
    "Hide Player": port("number", "A nonzero value hides the driver in the editor."),
    "Hide HUD": port("number", "A nonzero value hides the editor's help while the user drives."),
    "Show Cursor": port("number", "Has the same effect as `Crosshairs`."),
  },
  outputs: {
    ...Object.fromEntries(
      KEY_OUTPUTS.map(([output, key]) => [output, port("number", `1 while the driver's \`${key}\` key is down.`)]),
    ),
    X: port("number", "The x of `AimPos`."),
    Y: port("number", "The y of `AimPos`."),
    Z: port("number", "The z of `AimPos`."),
    AimPos: port("vector", "The first point that the driver's line of sight hits, apart from the seat."),
    Distance: port("number", "The distance from the seat to `AimPos`, in units."),
    Bearing: port("number", "The yaw of the driver's aim, in degrees. Positive is to the left."),
    Elevation: port("number", "The aim's angle above the horizon, in degrees. With `Relative`, positive is downwards."),
    ThirdPerson: port("number", "1 while the driver's view is behind the seat."),
    Team: port("number", "1001, the game's number for a player without a team."),
    Health: port("number", "The driver's health."),
    Armor: port("number", "Always 0."),
    Active: port("number", "1 while the seat has a driver."),
    Entity: port("body", "The seat."),
    Driver: port("body", "The driver."),
  },
  start: ({ settings }): PodState => ({
    seat: settings.seat,
    damage: 0,
    strips: false,
    ejects: false,
    button: undefined,
  }),
  beforeChips: writeOutputs,
  onInput: reactAtOnce(react),
  editBeforeStep(pod) {
    forEachChangedInput(pod, react);
    affectDriver(pod);
    pressButtons(pod);
  },
  measure(pod) {
    if (pod.state.seat === undefined) pod.state = { ...pod.state, seat: defaultSeatOf(pod) };
    writeOutputs(pod);
  },
});
