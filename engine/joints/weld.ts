import { devicesOn } from "../body";
import { type Device, defineDevice } from "../device";
import { addScaled, length, ZERO } from "../math/vec3";
import { number } from "../settings";
import { joinSamePair, movingPartOf } from "../strain";
import { FORCE_OUTPUT, perSubstep, span } from "./common";

/** Measured in the game: a weld breaks at forceLimit · 30.325 · √m. */
const BREAK_FORCE = 30.325;

/** Welds between the same two pieces do not share a load, so each is taken to carry all that they carry together. */
export function measureWeld(device: Device<unknown, unknown>): void {
  const own = device as Device;
  const piece = movingPartOf(own.a) ?? movingPartOf(own.b);
  let total = ZERO;
  for (const weld of own.links.length && piece ? devicesOn(piece.members) : []) {
    if (weld.links[0]?.settings.kind !== "fixed" || !joinSamePair(own, weld)) continue;
    total = addScaled(total, weld.links[0].impulse, movingPartOf(weld.a) === piece ? 1 : -1);
  }
  device.write("force", length(total) * perSubstep(device));
}

export const weld = defineDevice({
  summary: "Fixes two bodies together. With a `forceLimit` it is a forceweld, which can break.",
  law: "Without a limit, the bodies move as one rigid piece at any mass ratio, and `force` reads 0. With one, it breaks when its force passes forceLimit·30.325·√m, where m is the lighter mass that can move. Torque never breaks it, and several welds do not share a load.",
  approximation: "Only welds between the same two rigid pieces each feel the whole load.",
  settings: { forceLimit: number(0, 1e12).default(0).describe("The tool's force limit. 0 never breaks.") },
  outputs: FORCE_OUTPUT,
  merges: ({ settings }) => (settings.forceLimit === 0 ? "welded" : undefined),
  links: () => [{ kind: "fixed" }],
  gap: span,
  measure: measureWeld,
  afterStep(device) {
    if (device.settings.forceLimit === 0) return;
    const limit = device.settings.forceLimit * BREAK_FORCE * Math.sqrt(device.lighterMass);
    if (device.number("force", 0, Number.MAX_VALUE) > limit) device.world.setBroken(device, true);
  },
});
