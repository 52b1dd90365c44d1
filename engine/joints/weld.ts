import { devicesOn } from "../body/body";
import { type Device, defineDevice } from "../device/device";
import type { Constraint } from "../jolt/constraint";
import { number } from "../math/value-schemas";
import { addScaled, length, type Vec3, ZERO } from "../math/vec3";
import { groupByPieces, movingPartOf } from "../structure/solver-effort";
import { FORCE_OUTPUT, perSubstep, span } from "./measurements";

/** Measured in the game: a weld breaks at forceLimit · 30.325 · √m. */
const BREAK_FORCE = 30.325;

interface ParallelWelds {
  readonly welds: readonly Device[];
  /** Their impulse together, and the step that it is of. */
  load: number;
  step: number;
}

/** For each fixed link, the links between the same two pieces. An edit of either piece replaces them all. */
const parallelWelds = new WeakMap<Constraint, ParallelWelds>();

/** Welds between the same two pieces do not share a load, so each is taken to carry all that they carry together. */
function sharedLoad(device: Device): number {
  const [link] = device.constraints;
  const piece = movingPartOf(device.a) ?? movingPartOf(device.b);
  if (!link || !piece) return 0;
  if (!parallelWelds.has(link)) {
    const fixed = devicesOn(piece.members).filter(({ constraints: links }) => links[0]?.settings.kind === "fixed");
    for (const welds of groupByPieces(fixed)) {
      const shared = { welds: welds.sort((p, q) => (p.name < q.name ? -1 : 1)), step: -1, load: 0 };
      for (const { constraints: links } of welds) parallelWelds.set(links[0], shared);
    }
  }
  const shared = parallelWelds.get(link) as ParallelWelds;
  if (shared.step !== device.world.tickCount) {
    const side = movingPartOf(shared.welds[0].a);
    const sum = (total: Vec3, { a, constraints: links }: Device): Vec3 =>
      addScaled(total, links[0].impulse, movingPartOf(a) === side ? 1 : -1);
    shared.load = length(shared.welds.reduce(sum, ZERO));
    shared.step = device.world.tickCount;
  }
  return shared.load;
}

export function measureWeld(device: Device<unknown, unknown>): void {
  device.write("force", sharedLoad(device as Device) * perSubstep(device));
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
