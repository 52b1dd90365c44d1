import { expect, test } from "vitest";
import { rotate, unrotate } from "../../engine/math/quat";
import { diagonalOf } from "../../engine/math/tensor";
import { scale, toTriple, X, Y, Z } from "../../engine/math/vec3";
import { fillBodyWindow } from "../../runtime/bodies/window";
import { Slot } from "../../runtime/protocol/index";
import { internalsOf } from "../../runtime/simulation/internals";
import { WorldDraft } from "../../runtime/world/draft/draft";
import { DEG, SLAB, SPACE, simulate } from "../support/simulation";

const TUMBLING = { angles: [20, 30, -15], vel: [40, -25, 10], angVelVector: [30, 20, 50] };

test.each(["alone", "lopsided", "welded", "frozen"])(
  "a body that is %s fills the window with the values of its getters",
  async (name) => {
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
    const { world } = internalsOf(sim).live;
    const body = world.bodyNamed(name);
    const { pos, rot, vel, angVel, origin, settings } = body;
    const shared = new Float64Array(Slot.Count).fill(-1);
    fillBodyWindow(new WorldDraft(world, { sandbox: { shared } }), body.id);
    expect([...shared.subarray(Slot.Window - 1, Slot.Result + 1)]).toEqual([
      -1,
      body.id,
      body.id,
      ...[origin.pos, pos].flatMap(toTriple),
      rot.w,
      ...[rot, vel, scale(unrotate(rot, angVel), DEG)].flatMap(toTriple),
      settings.mass,
      ...toTriple(scale(scale(diagonalOf(settings.shape.inertia), settings.mass), 0.0254 * 0.0254)),
      ...[X, Y, Z].flatMap((axis) => toTriple(rotate(rot, axis))),
      -1,
    ]);
  },
);
