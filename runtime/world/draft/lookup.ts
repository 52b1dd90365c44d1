/** Finds the bodies that a name or a chip refers to. */
import type { Body } from "../../../engine/body/body";
import type { World } from "../../../engine/world/world";
import type { Chip } from "../../chip/chip";
import { InputError } from "../../text/errors";
import { namesSeenFrom } from "../../text/scoped-names";
import { quote, suggest } from "../../text/suggestions";

const NO_BODIES: ReadonlySet<Body> = new Set();

/** The suggestion is a name as it is written in `scope`. */
export function noSuchBodyMessage(world: World, name: string, scope = ""): string {
  const names = Array.from(world.bodies(), (body) => body.name);
  return `There is no body ${quote(name)}. ${suggest(name, namesSeenFrom(scope, names))}`;
}

/** Throws `InputError` if there is no such body. */
export function bodyNamed(world: World, name: string): Body {
  const body = world.bodyNamed(name);
  if (!body) throw new InputError(noSuchBodyMessage(world, name));
  return body;
}

/** The body that carries the chip. Undefined for a chip on the world. */
export const carrierOf = (world: World, chip: Chip): Body | undefined => world.body(chip.settings.carrierId);

/** The chip's carrier, and every body that joints connect to it. */
export function chipContraption(world: World, chip: Chip): ReadonlySet<Body> {
  const carrier = carrierOf(world, chip);
  return carrier ? world.contraptionOf(carrier) : NO_BODIES;
}
