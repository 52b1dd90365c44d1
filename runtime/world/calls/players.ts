import type { BodySettings } from "../../../engine/body/body";
import { toTriple } from "../../../engine/math/vec3";
import {
  aimOf,
  bodyOf,
  eyeAngles,
  eyeOf,
  isPlayer,
  keysDown,
  localEyeAngles,
  seatBodyOf,
  weaponNameOf,
} from "../../../engine/players/controls";
import { anyBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { text } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import type { PlayerInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { enclosingScopes } from "../../text/scoped-names";
import type { WorldDraft } from "../draft/draft";

const PLAYER_FUEL = 1000;

/** These calls identify a player by its body's id, and return 0 if there is no such player. */
export const PLAYER_CALLS = {
  findPlayer: defineCall({
    family: "find",
    fuel: PLAYER_FUEL,
    params: [text],
    returns: "number",
    handle(draft: WorldDraft, name) {
      const device = draft.findDevice(name, isPlayer);
      return isPlayer(device) ? bodyOf(device).id : 0;
    },
  }),

  /** Finds the first player that has the chip's owner. */
  findOwnPlayer: defineCall({
    family: "find",
    fuel: PLAYER_FUEL,
    params: [],
    returns: "number",
    handle({ world, run }: WorldDraft) {
      for (const device of world.devices) {
        run.charge(SCAN_FUEL);
        if (isPlayer(device) && bodyOf(device).settings.owner === run.chip.settings.owner) return bodyOf(device).id;
      }
      return 0;
    },
  }),

  /** The players in the chip's own instance come first, so that a search by name finds them first. */
  listPlayers: defineCall({
    family: "find",
    fuel: PLAYER_FUEL,
    params: [],
    returns: "json",
    handle({ world, run, scope }: WorldDraft) {
      const devices = [...world.devices];
      const scopes = enclosingScopes(scope);
      run.charge(devices.length * scopes.length * SCAN_FUEL);
      const players = devices.filter(isPlayer);
      const nearestFirst = new Set(scopes.flatMap((each) => players.filter(({ name }) => name.startsWith(each))));
      return Array.from(nearestFirst, (player) => bodyOf(player).id);
    },
  }),

  describePlayer: defineCall({
    fuel: PLAYER_FUEL,
    params: [anyBody],
    returns: "json",
    handle(draft: WorldDraft, id): PlayerInfo {
      const player = draft.world.devices.named((draft.settingsOf(id) as BodySettings).name);
      if (!isPlayer(player)) throw new HostCallError("This body is not a player");
      const seat = seatBodyOf(player);
      return {
        eye: toTriple(eyeOf(player)),
        aim: toTriple(aimOf(player)),
        angles: toTriple(eyeAngles(player)),
        keys: keysDown(player),
        weapon: weaponNameOf(player) || undefined,
        ...(seat && { seat: seat.id, localAngles: toTriple(localEyeAngles(player)) }),
        onGround: player.number("OnGround") !== 0,
      };
    },
  }),
};
