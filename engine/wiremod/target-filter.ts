/** The settings that say which bodies a target finder looks for. */

import { z } from "zod";
import type { Body } from "../body/body";
import type { SettingsOf } from "../device/definition";
import { BODY_CLASSES, classOfBody, PROP_CLASS, VEHICLE_CLASS } from "../device/entity-class";
import { flag } from "../math/value-schemas";
import { patternMatcher } from "../queries/name-pattern";

const pattern = (subject: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .max(200)
    .default("*")
    .describe(`The pattern that the name of ${subject} must match. \`*\` matches any text.`)
    .meta({ refers: "bodyPattern" });

export const FILTER_SETTINGS = {
  props: flag("Looks for props: the bodies that are not players, wheels, hoverballs or the like.").meta({
    show: "always",
  }),
  players: flag("Looks for players.").meta({ show: "always" }),
  hoverballs: flag("Looks for hoverballs."),
  thrusters: flag("Looks for bodies that carry a thruster."),
  vehicles: flag("Looks for seats."),
  classes: z
    .array(z.enum(BODY_CLASSES))
    .max(BODY_CLASSES.length)
    .default([])
    .describe('Looks for bodies of these classes, such as `"gmod_balloon"`.'),
  matchProps: pattern("a prop"),
  matchPlayers: pattern("a player"),
  ignoreOwner: flag("Skips the players that have the finder's owner."),
  ignoreOwned: flag("Skips the other bodies that have the finder's owner."),
};

type Filter = SettingsOf<typeof FILTER_SETTINGS>;

const THRUSTERS = ["thruster", "vectorThruster", "wireThruster", "wireVectorThruster"];

const carriesThruster = ({ devices }: Body): boolean => devices.some(({ setup }) => THRUSTERS.includes(setup.typeName));

export const looksForNothing = ({ props, players, hoverballs, thrusters, vehicles, classes }: Filter): boolean =>
  !(props || players || hoverballs || thrusters || vehicles || classes.length);

/** Returns the test for a finder whose carrier has this owner. */
export function targetFilter(filter: Filter, owner: string): (body: Body) => boolean {
  const [matchesProp, matchesPlayer] = [filter.matchProps, filter.matchPlayers].map(patternMatcher);
  return (body) => {
    const [kind, isOwned] = [classOfBody(body), body.settings.owner === owner];
    if (kind !== "player" && filter.ignoreOwned && isOwned) return false;
    return (
      (filter.players && kind === "player" && !(filter.ignoreOwner && isOwned) && matchesPlayer(body.name)) ||
      (filter.props && kind === PROP_CLASS && matchesProp(body.name)) ||
      (filter.hoverballs && kind.endsWith("hoverball")) ||
      (filter.thrusters && carriesThruster(body)) ||
      (filter.vehicles && kind === VEHICLE_CLASS) ||
      filter.classes.includes(kind)
    );
  };
}
