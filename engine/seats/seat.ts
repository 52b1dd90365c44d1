import { z } from "zod";
import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import type { Device } from "../device/device";
import { mayRebuildNow } from "../device/rebuild-rate";
import { WORLD_ONLY } from "../geometry/filter";
import { NO_BODY } from "../math/ports";
import { fromAxisAngle } from "../math/quat";
import { MAX_MASS, MIN_MASS } from "../math/units";
import { number } from "../math/value-schemas";
import { vec3, Z } from "../math/vec3";
import type { Player } from "../players/controls";
import {
  driverOf,
  entryRefusal,
  leaveSeat,
  playerWithId,
  type Seat,
  type SeatState,
  setDriver,
  shareOwner,
} from "../players/seating";

/** The size of the seat's cushion, which is its only solid part, in units. */
export const CUSHION = vec3(22, 22, 4);

/** The reason that a wire or a wirelink cannot put this player into the seat. A script may be the source of either. */
function inputRefusal(seat: Seat, player: Player | undefined): string | undefined {
  if (!player) return "the body is not a player";
  if (!shareOwner(seat, player)) return "the player has another owner";
  return entryRefusal(seat, player);
}

function followInput(seat: Seat): void {
  const { world } = seat;
  const requested = seat.number("Driver");
  if (requested === seat.state.requested) return;
  const [old, player] = [driverOf(seat), playerWithId(world, requested)];
  if (old !== player && !mayRebuildNow(world, seat.b as Body)) return;
  seat.state = { ...seat.state, requested };
  if (old && old === player) return;
  const refusal = requested === NO_BODY ? undefined : inputRefusal(seat, player);
  if (refusal) {
    world.onWarning(`${seat.name}.Driver was ignored, because ${refusal}.`);
    return;
  }
  if (old) leaveSeat(old);
  setDriver(seat, player);
}

export const seat = defineDevice({
  summary: "A seat for one player, its driver. The seat is a body of its own, and faces its +Y axis, as in the game.",
  law: "The seat is welded to the body that carries it. The driver follows the seat exactly, and has no mass and no collisions. A driver who leaves, dies or loses the seat stands up beside it, with the seat's velocity.",
  approximation:
    "Only the cushion is solid: a box of 22 × 22 × 4 units, centred on `at`. The eye is 32 units above `at`. These sizes and the default mass are estimates.",
  settings: {
    yaw: number(-360, 360)
      .default(0)
      .describe("Turns the seat about `direction`, in degrees. With −90, the seat faces its carrier's +X axis."),
    mass: number(MIN_MASS, MAX_MASS).default(20).describe("The seat's mass, in kg."),
    loose: z.boolean().default(false).describe("Lets a seat on the world move as any other body does."),
    frozen: z.boolean().default(false).describe("Starts the seat's body frozen."),
    collidesWith: z
      .enum(["all", "ground", "nothing"])
      .default("all")
      .describe('The things that the seat collides with: `"all"`, `"ground"` or `"nothing"`.'),
    thirdPerson: z
      .boolean()
      .default(true)
      .describe("Whether the driver's view starts behind the seat. The driver's `Duck` key switches the view."),
  },
  inputs: {
    Driver: port("body", "The player who sits in the seat. A new value changes the driver, and none empties the seat."),
  },
  check: (settings) =>
    settings.loose && "on" in settings && settings.on !== "world"
      ? 'A loose seat cannot be mounted on a body. Remove "on" or "loose".'
      : undefined,
  holds: "frames",
  ownBody: ({ mass, yaw, frozen, collidesWith }) => ({
    shape: { type: "box", size: CUSHION },
    mass,
    material: "default",
    traits: { frozen, collide: collidesWith !== "nothing" },
    filter: collidesWith === "ground" ? WORLD_ONLY : undefined,
    rot: fromAxisAngle(Z, yaw),
  }),
  mergeMode: ({ settings }) => (settings.loose ? undefined : "welded"),
  start: ({ settings: { thirdPerson } }: Device<{ thirdPerson: boolean }, unknown>): SeatState => ({
    requested: NO_BODY,
    locked: false,
    thirdPerson,
    ejects: false,
  }),
  editBeforeStep(device) {
    const ejected = device.state.ejects && driverOf(device);
    if (device.state.ejects) device.state = { ...device.state, ejects: false };
    followInput(device);
    if (ejected && ejected === driverOf(device)) leaveSeat(ejected);
  },
  afterStep(device) {
    // A value that the seat has not acted on stays in the input.
    if (device.number("Driver") === device.state.requested) device.write("Driver", driverOf(device)?.b?.id ?? NO_BODY);
  },
});
