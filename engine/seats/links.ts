/** The seats that a pod controller or a camera controller is linked to. */
import { z } from "zod";
import type { Device } from "../device/device";
import { seatWithBody } from "../players/seating";

type Controller = Device<unknown, unknown>;

export const seatSetting = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description).meta({ refers: "body" });

/** A part on the world belongs to the owner "". */
export const ownerOfPart = ({ a }: Controller): string => a?.settings.owner ?? "";

/** The names of the seats among these bodies. A script may have chosen the bodies, so other owners' are left out. */
export const ownSeatsAmong = (controller: Controller, ids: Iterable<number>): string[] =>
  [...ids].flatMap((id) => {
    const seat = seatWithBody(controller.world, controller.world.body(id));
    return seat?.b?.settings.owner === ownerOfPart(controller) ? seat.name : [];
  });
