/** The seats that a pod controller, a camera controller or a HUD is linked to. */
import { z } from "zod";
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { ownerOfPart } from "../device/graph";
import { seatWithBody } from "../players/seating";

type Controller = Device<unknown, unknown>;

export const seatSetting = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description).meta({ refers: "body" });

/** The names of the seats among these bodies. A script may have chosen the bodies, so other owners' are left out. */
export const ownSeatsAmong = (controller: Controller, bodies: Iterable<Body | undefined>): string[] =>
  [...bodies].flatMap((body) => {
    const seat = seatWithBody(controller.world, body);
    return seat?.b?.settings.owner === ownerOfPart(controller) ? seat.name : [];
  });

/** The name of the first seat in the controller's contraption, or "". */
export const defaultSeatOf = (controller: Controller): string =>
  (controller.a && ownSeatsAmong(controller, controller.world.contraptionOf(controller.a))[0]) ?? "";
