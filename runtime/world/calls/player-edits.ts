/** Calls that change a player of the chip's own owner. A script sees the change from the next tick. */

import { z } from "zod";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { toPortText } from "../../../engine/math/port-text";
import { clamp } from "../../../engine/math/units";
import * as schemas from "../../../engine/math/value-schemas";
import { bodyOf, modesOf, type Player, setModes } from "../../../engine/players/controls";
import { modesSchema } from "../../../engine/players/modes";
import type { MoveSpeeds } from "../../../engine/players/movement";
import { playerWithId } from "../../../engine/players/seating";
import { anyBody, ownBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { type CallParam, options, refine } from "../../chip/params";
import type { PlayerModesInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { EDIT_FUEL, QUERY_FUEL } from "../draft/prices";

const asPlayer = (body: typeof anyBody): CallParam<Player, WorldDraft> =>
  refine(body, (id, { world }: WorldDraft) => {
    const player = playerWithId(world, id);
    if (!player) throw new HostCallError("This body is not a player");
    return player;
  });

const editSchema = modesSchema.extend({
  aim: schemas.vector.optional(),
  weapon: z.string().max(64).optional(),
  health: schemas.number(1, 1e9).optional(),
  /** A multiple of the player's `gravity` setting. */
  gravityScale: schemas.number(-100, 100).optional(),
});

const gravitySettingOf = (player: Player): number => (player.settings as { gravity: number }).gravity;

export const PLAYER_EDIT_CALLS = {
  describePlayerModes: defineCall({
    fuel: QUERY_FUEL.base,
    params: [asPlayer(anyBody)],
    returns: "json",
    handle(_: WorldDraft, player): PlayerModesInfo {
      const { walkSpeed, runSpeed, jumpSpeed } = player.settings as MoveSpeeds;
      const gravityScale = Number(bodyOf(player).settings.gravity) / gravitySettingOf(player) || 0;
      return { walkSpeed, runSpeed, jumpSpeed, gravityScale, ...modesOf(player) };
    },
  }),

  editPlayer: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [asPlayer(ownBody), options(editSchema)],
    handle(draft: WorldDraft, player, { aim, weapon, health, gravityScale, ...modes }) {
      const { id } = bodyOf(player);
      const settings = {
        ...(modes.noclip !== undefined && { collide: !modes.noclip }),
        ...(gravityScale !== undefined && {
          gravity: clamp(gravityScale * gravitySettingOf(player), -100_000, 100_000),
        }),
      };
      if (Object.keys(settings).length > 0) {
        draft.chargeRebuild([id], WeldChange.Split);
        draft.notePlacement(id);
        draft.edit(id, settings, {});
      }
      if (health) draft.setStatus(id, { health }, (body) => body.setStatus({ health }));
      draft.enqueueOn([id], () => {
        setModes(player, modes);
        if (aim) player.write("Aim", aim);
        if (weapon !== undefined) player.write("Weapon", toPortText(weapon));
      });
    },
  }),

  /** The player uses a body before the tick's step, as with the `Use` key but from any distance. */
  useBody: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [asPlayer(ownBody), ownBody],
    handle(draft: WorldDraft, player, uses) {
      draft.chargeRebuild([uses], WeldChange.Merged);
      draft.enqueueOn([uses], () => {
        player.state = { ...(player.state as object), uses };
      });
    },
  }),
};
