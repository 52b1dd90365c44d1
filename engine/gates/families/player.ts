/** The entity gates that read players and seats. Any other body gives each output its empty value. */
import { steamIdOf, UNASSIGNED_TEAM } from "../../device/entity-properties";
import { ownerOfPart } from "../../device/graph";
import { rotate } from "../../math/quat";
import { X } from "../../math/vec3";
import { AIM_RANGE, aimOf, eyeOf, keyDown, type Player, seatBodyOf, traceAim } from "../../players/controls";
import { driverOf, playerWithBody, seatWithBody } from "../../players/seating";
import type { Trace } from "../../queries/trace";
import { type Action, type ActionContext, action, type Family, POLLED } from "../action/action";
import { array, entity, flag, number, string, vector } from "../action/ports";
import type { PortsOf } from "../action/templates";
import { absentProperty, bodyProperty } from "./entity";
import { STEPS_PER_SHAPE } from "./ranger";
import { timeOf } from "./time";

const playerProperty = <T>(
  description: string,
  type: PortsOf<T>,
  read: (player: Player, gate: ActionContext) => T | undefined,
  isMetered = false,
): Action =>
  bodyProperty(
    description,
    type,
    (body, gate) => {
      const player = playerWithBody(gate.world, body);
      return player && read(player, gate);
    },
    isMetered,
  );

function lineOfSight(player: Player, gate: ActionContext): Trace {
  const trace = traceAim(player, AIM_RANGE);
  gate.charge((1 + trace.shapesTested) * STEPS_PER_SHAPE);
  return trace;
}

export function playersIn(gate: ActionContext): Player[] {
  const { world } = gate;
  const bodies = [...world.bodies()];
  gate.charge(bodies.length * 4);
  return bodies.flatMap((body) => playerWithBody(world, body) ?? []);
}

export const PLAYER: Family = {
  entity_isplayer: playerProperty("1 for a player.", flag, () => true),
  entity_name: playerProperty("The player's name.", string, ({ name }) => name),
  entity_steamid: playerProperty(
    "The made-up Steam ID that E2 gives the player.",
    string,
    ({ b }) => b && steamIdOf(b),
  ),
  entity_owner: action(
    "The first player who has the body's `owner`. Without a body, the gate's own owner counts.",
    entity("Ent"),
    entity("Out"),
    ([body], gate) => {
      const owner = body?.settings.owner ?? ownerOfPart(gate.device);
      return playersIn(gate).find(({ b }) => b?.settings.owner === owner)?.b;
    },
    { ...POLLED, isMetered: true },
  ),
  entity_isongrnd: playerProperty(
    "1 while the player stands on something.",
    flag,
    (player) => player.number("OnGround") !== 0,
  ),
  entity_iscrouching: playerProperty("1 while the player's `Duck` key is down.", flag, (player) =>
    keyDown(player, "Duck"),
  ),
  entity_getmovetype: action(
    "`WALK` for a player on foot, `NOCLIP` for a seated one, `VPHYSICS` for any other body, and `NONE` without a body.",
    entity("Ent"),
    string("Out"),
    ([body], { world }) => {
      const player = playerWithBody(world, body);
      if (player) return seatBodyOf(player) ? "NOCLIP" : "WALK";
      return body ? "VPHYSICS" : "NONE";
    },
    POLLED,
  ),
  entity_eyepos: playerProperty("The point that the player sees from.", vector, eyeOf),
  entity_aimedirection: playerProperty("The unit vector along the player's line of sight.", vector, aimOf),
  entity_aimenormal: bodyProperty(
    "As `entity_aimedirection`, but any other body gives its forward axis.",
    vector,
    (body, { world }) => {
      const player = playerWithBody(world, body);
      return player ? aimOf(player) : rotate(body.rot, X);
    },
  ),
  entity_aimpos: playerProperty(
    "Where the player's line of sight ends.",
    vector,
    (player, gate) => lineOfSight(player, gate).pos,
    true,
  ),
  entity_aimentity: playerProperty(
    "The first body on the player's line of sight.",
    entity,
    (player, gate) => lineOfSight(player, gate).body,
    true,
  ),
  entity_isvehicle: bodyProperty("1 for a seat.", flag, (body, { world }) => seatWithBody(world, body) !== undefined),
  entity_driver: bodyProperty(
    "The player in a seat.",
    entity,
    (body, { world }) => driverOf(seatWithBody(world, body))?.b,
  ),
  entity_vehicle: playerProperty("The player's seat.", entity, seatBodyOf),
  player_invehicle: playerProperty("1 while the player is seated.", flag, (player) => seatBodyOf(player) !== undefined),
  player_connected: playerProperty("For a player, the seconds since the scene began.", number, ({ world }) =>
    timeOf(world),
  ),
  player_team: action(
    "1001 and `Unassigned` for a player. Anything else gives −1 and `(none)`.",
    entity("Ent"),
    [...number("Team"), ...string("TeamName")],
    ([body], { world }) => (playerWithBody(world, body) ? [UNASSIGNED_TEAM, "Unassigned"] : [-1, "(none)"]),
    POLLED,
  ),
  player_armor: absentProperty("Always 0: players have no armour.", number),
  player_kd: action("Always 0: there is no score.", entity("Ent"), number("Kills", "Deaths"), () => undefined),
  entity_activeweapon: absentProperty("Always no body: a weapon is not a body.", entity),
  entity_weapons: absentProperty("Always empty: a weapon is not a body.", array),
};
