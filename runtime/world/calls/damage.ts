import type { Body } from "../../../engine/body/body";
import { applyBlastDamage, blastEffectOn } from "../../../engine/damage/blast";
import { ignite } from "../../../engine/damage/fire";
import type { Trace, TraceQuery } from "../../../engine/queries/trace";
import { ownBody } from "../../bodies/params";
import { clearBodyWindow } from "../../bodies/window";
import { defineCall } from "../../chip/call";
import { boundedVector, numberIn } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { RunCastMeter } from "../draft/cast-meter";
import type { WorldDraft } from "../draft/draft";

const DAMAGE = { family: "edit", fuel: 1500 } as const;

const amount = numberIn(0, 1e9, "Expected a number from 0 to 1e9");

/** The fixed fuel for each of the two rays that a blast casts to a body. */
const BLAST_RAY_FUEL = 600;

/** Records a loss of health in the draft. `apply` makes the same change at the commit. */
function dealDamage(draft: WorldDraft, id: number, damage: number, apply: (body: Body) => void): void {
  const { health } = draft.statusOf(id);
  if (health !== undefined && damage >= health) draft.noteSplit(id);
  draft.setStatus(id, { health: health && Math.max(0, health - damage) }, apply);
}

export const DAMAGE_CALLS = {
  damageBody: defineCall({
    ...DAMAGE,
    params: [ownBody, amount],
    handle(draft: WorldDraft, id, damage) {
      dealDamage(draft, id, damage, (body) => draft.world.damage.apply(body, damage, "direct"));
    },
  }),

  /** Raises the health of a body that can be damaged and is not yet destroyed. */
  healBody: defineCall({
    ...DAMAGE,
    params: [ownBody, amount],
    handle(draft: WorldDraft, id, gain) {
      const before = draft.statusOf(id).health;
      if (!before) return;
      const status = { health: Math.min(before + gain, 1e9) };
      draft.setStatus(id, status, (body) => body.setStatus(status));
    },
  }),

  /**
   * An explosive's blast, which damages and pushes only the bodies that have the chip's owner. Like a ranger, the blast
   * finds the bodies where they were when the run began. A body that the run has removed shields nothing.
   */
  blast: defineCall({
    ...DAMAGE,
    params: [boundedVector, amount, amount],
    handle(draft: WorldDraft, pos, radius, damage) {
      const { world, run } = draft;
      run.charge(world.bodyCount * SCAN_FUEL);
      const meter = new RunCastMeter(run);
      const trace = (query: TraceQuery): Trace => {
        run.charge(BLAST_RAY_FUEL);
        const accepts = (body: Body): boolean => draft.settingsOf(body.id) !== undefined && query.accepts(body);
        return world.trace({ ...query, meter, accepts });
      };
      const metered = { trace, settings: world.settings, tickCount: world.tickCount };
      const blast = { name: run.chip.name, pos, damage, radius, carrier: undefined };
      for (const body of world.bodies()) {
        if (draft.settingsOf(body.id)?.owner !== run.chip.settings.owner) continue;
        const effect = blastEffectOn(metered, body, blast);
        if (!effect) continue;
        draft.push(body.id, { impulse: effect.impulse });
        dealDamage(draft, body.id, effect.damage, (hit) => applyBlastDamage(world, hit, effect.damage));
      }
      clearBodyWindow(draft);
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
