/** The seats that a pod controller or a camera controller is linked to. */
import { z } from "zod";
import { type PortSpec, port } from "../device/definition";
import type { Device } from "../device/device";
import { seatWithBody } from "../players/seating";

type Controller = Device<unknown, unknown>;

export const seatSetting = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description).meta({ refers: "body" });

export const arrayPort = (description: string): PortSpec => ({ ...port("string", description), encodes: "array" });

/** A part on the world belongs to the owner "". */
export const ownerOfPart = ({ a }: Controller): string => a?.settings.owner ?? "";

/** The ids of the entities in an E2 array, which a port holds as JSON. Any other text has none. */
export function bodyIdsIn(text: string): number[] {
  try {
    const items: unknown = JSON.parse(text || "[]");
    return Array.isArray(items) ? items.map((item) => item?.entity).filter(Number.isInteger) : [];
  } catch {
    return [];
  }
}

/** The names of the seats among these bodies. A script may have chosen the bodies, so other owners' are left out. */
export const ownSeatsAmong = (controller: Controller, ids: readonly number[]): string[] =>
  ids.flatMap((id) => {
    const seat = seatWithBody(controller.world, controller.world.body(id));
    return seat?.b?.settings.owner === ownerOfPart(controller) ? seat.name : [];
  });
