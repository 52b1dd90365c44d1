import { ignite } from "../../../engine/damage/fire";
import { ownBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { numberIn } from "../../chip/params";
import type { WorldDraft } from "../draft/draft";

const DAMAGE = { family: "edit", fuel: 1500 } as const;

const amount = numberIn(0, 1e9, "Expected a number from 0 to 1e9");

export const DAMAGE_CALLS = {
  damageBody: defineCall({
    ...DAMAGE,
    params: [ownBody, amount],
    handle(draft: WorldDraft, id, damage) {
      const { health } = draft.statusOf(id);
      if (health !== undefined && damage >= health) draft.noteSplit(id);
      const status = { health: health && Math.max(0, health - damage) };
      draft.setStatus(id, status, (body) => draft.world.damage.apply(body, damage, "direct"));
    },
  }),

  igniteBody: defineCall({
    ...DAMAGE,
    params: [ownBody, amount],
    handle(draft: WorldDraft, id, seconds) {
      draft.setStatus(id, { burnsUntil: seconds || undefined }, (body) => ignite(draft.world, body, seconds));
    },
  }),
};
