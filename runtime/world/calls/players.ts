import { toTriple } from "../../../engine/math/vec3";
import { aimOf, bodyOf, eyeAngles, eyeOf, isPlayer, KEYS, type Key, keyDown } from "../../../engine/players/controls";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import type { PlayerInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { textAt } from "./crossing";

export function findPlayer(run: Run, args: Arguments): number {
  run.require("find");
  const { world, chip, sandbox } = run;
  sandbox.charge(PRICE.player);
  if (args.count > 1) {
    const device = world.devices.named(textAt(args, 1));
    return isPlayer(device) ? bodyOf(device).id : 0;
  }
  for (const device of world.devices) {
    sandbox.charge(PRICE.perFilteredBody);
    if (isPlayer(device) && bodyOf(device).settings.owner === chip.settings.owner) return bodyOf(device).id;
  }
  return 0;
}

export function describePlayer(run: Run, args: Arguments): string {
  run.sandbox.charge(PRICE.player);
  const player = run.world.devices.named(run.body(args.number(1)).settings.name);
  if (!isPlayer(player)) throw new HostCallError("This body is not a player");
  const facts: PlayerInfo = {
    eye: toTriple(eyeOf(player)),
    aim: toTriple(aimOf(player)),
    angles: toTriple(eyeAngles(player)),
    keys: Object.fromEntries((Object.keys(KEYS) as Key[]).map((key) => [key, keyDown(player, key)])),
    onGround: player.number("OnGround") !== 0,
  };
  return JSON.stringify(facts);
}

export function listPlayers(run: Run): string {
  run.require("find");
  const devices = [...run.world.devices];
  run.sandbox.charge(PRICE.player + devices.length * PRICE.perFilteredBody);
  return JSON.stringify(devices.filter(isPlayer).map((device) => bodyOf(device).id));
}
