import { NO_BODY } from "../../engine/math/ports";
import { driverOf, entryRefusal, playerWithBody, type Seat, setDriver } from "../../engine/players/seating";
import type { World } from "../../engine/world/world";
import type { Quantity } from "../chip/quantities";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";

/**
 * The signal of a seat's `Driver`. Unlike a wire, the scene and the host change the driver at once, and may choose a
 * player of any owner.
 */
export const driverQuantity = (world: World, seat: Seat): Quantity => ({
  type: "body",
  port: seat.ports.get("Driver"),
  read: () => driverOf(seat)?.b?.id ?? NO_BODY,
  prepare(id) {
    const body = world.body(id as number);
    const player = playerWithBody(world, body);
    const refusal = body && (player ? entryRefusal(seat, player) : 'it is not a part of the type "player"');
    if (body && refusal) throw new InputError(`${quote(body.name)} cannot take the seat, because ${refusal}.`);
    return () => {
      setDriver(seat, player);
      seat.state = { ...seat.state, requested: id as number };
    };
  },
});
