import { expect, test } from "vitest";
import { toTriple } from "../../../engine/math/vec3";
import { internalsOf } from "../../../runtime/simulation/internals";
import { DT, expectNear, simulate } from "../../support/simulation";

async function sleepingBoxes() {
  const box = (x) => ({ box: [10, 10, 10], mass: 10, pos: [x, 0, 5], drag: false });
  const sim = await simulate({ bodies: { left: box(0), right: box(100) } });
  sim.step(60);
  const { world } = internalsOf(sim).live;
  const activeNames = () => world.structure.active.map(({ members }) => members[0].name);
  return { sim, world, activeNames };
}

test("the active set excludes sleeping bodies, and includes one again when it is pushed", async () => {
  const { sim, activeNames } = await sleepingBoxes();
  expect(activeNames()).toEqual([]);
  sim.push("right", { impulse: [0, 0, 1000] });
  expect(activeNames()).toEqual(["right"]);
  sim.step();
  expectNear(sim.signal("right.vel.z"), 100 - 600 * DT, 1e-4);
  sim.step(200);
  expect(activeNames()).toEqual([]);
});

test("the active set includes a body that a collision has woken", async () => {
  const { sim, activeNames } = await sleepingBoxes();
  sim.push("left", { impulse: [10_000, 0, 0] });
  sim.step(10);
  expect(activeNames()).toEqual(["left", "right"]);
});

test("a force on a sleeping body is not kept for when it wakes", async () => {
  const { sim, world } = await sleepingBoxes();
  const { assembly } = world.bodyNamed("left");
  assembly.addForce({ x: 1e6, y: 0, z: 0 });
  sim.step();
  sim.push("left", { impulse: [0, 0, 1000] });
  sim.step();
  expectNear(sim.signal("left.vel.x"), 0, 1e-3);
});

test("lastImpulse reports a push for one tick", async () => {
  const { sim, world } = await sleepingBoxes();
  const { assembly } = world.bodyNamed("left");
  sim.push("left", { impulse: [0, 0, 1000] });
  const seen = [1, 2, 3].map(() => {
    sim.step();
    return toTriple(assembly.lastImpulse.linear)[2];
  });
  expect(seen).toEqual([1000, 0, 0]);
});
