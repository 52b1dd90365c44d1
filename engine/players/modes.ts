import { z } from "zod";
import { number } from "../math/value-schemas";

/** Measured in the game, in units/s. */
export const SPEED_LIMIT = 3500;

const speed = number(0, SPEED_LIMIT).optional();

/** The changes that scripts have made to a player's law. A speed replaces the setting of the same name. */
export const modesSchema = z.strictObject({
  /** Only direct damage hurts the player. */
  god: z.boolean().optional(),
  /** The player flies, and ignores gravity. */
  noclip: z.boolean().optional(),
  /** The player presses no keys. */
  frozen: z.boolean().optional(),
  walkSpeed: speed,
  runSpeed: speed,
  jumpSpeed: speed,
});

export type PlayerModes = Readonly<z.output<typeof modesSchema>>;
