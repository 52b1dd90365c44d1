import { expect, test } from "vitest";
import { momentsOf } from "../../../engine/body/body";
import { rotate, unrotate } from "../../../engine/math/quat";
import { scale, toTriple, X, Y, Z } from "../../../engine/math/vec3";
import { internalsOf } from "../../../runtime/simulation/internals";
import { DEG, SLAB, SPACE, simulate } from "../../support/simulation";

const TUMBLING = { angles: [20, 30, -15], vel: [40, -25, 10], angVelVector: [30, 20, 50] };

test.each(["alone", "lopsided", "welded", "frozen"])("a body that is %s writes what its getters give", async (name) => {
  const sim = await simulate({
    world: SPACE,
    bodies: {
      alone: { ...SLAB, ...TUMBLING },
      lopsided: { shapes: [{ box: [4, 8, 16], at: [5, 6, 7] }], pos: [200, 0, 0], ...TUMBLING },
      welded: { ...SLAB, ...TUMBLING, pos: [400, 0, 0] },
      partner: { ...SLAB, pos: [500, 0, 0] },
      frozen: { ...SLAB, angles: [1, 2, 3], pos: [800, 0, 0], frozen: true },
    },
    joints: { weld: { type: "weld", a: "welded", b: "partner" } },
  });
  sim.step(5);
  const body = internalsOf(sim).live.world.bodyNamed(name);
  const { pos, rot, vel, angVel: spin, origin, settings } = body;
  const written = new Float64Array(31).fill(-1);
  body.writeState(written, 1);
  expect([...written]).toEqual([
    -1,
    ...[origin.pos, pos].flatMap(toTriple),
    rot.w,
    ...[rot, vel, scale(unrotate(rot, spin), DEG)].flatMap(toTriple),
    settings.mass,
    ...toTriple(scale(momentsOf(settings), 0.0254 * 0.0254)),
    ...[X, Y, Z].flatMap((axis) => toTriple(rotate(rot, axis))),
    -1,
  ]);
});
