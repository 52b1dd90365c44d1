import { expect, onTestFinished, test } from "vitest";
import { readVector } from "../../engine/jolt/instance";
import { MATERIALS } from "../../engine/materials";
import { fromAngles } from "../../engine/math/quat";
import { toTriple, vec3 } from "../../engine/math/vec3";
import { World } from "../../engine/world";
import { expectNear } from "../support/sim";

async function worldWithBody() {
  const world = await World.create({
    tickrate: 66,
    gravity: 0,
    airDensity: 0,
    speedLimit: 4000,
    spinLimit: 60,
    seed: 1,
  });
  onTestFinished(() => world.dispose());
  const shape = { type: "box", size: vec3(4, 8, 16) };
  const body = world.addBody(
    { name: "a", shape, material: MATERIALS.get("metal"), mass: 5, frozen: false, owner: "" },
    { pos: vec3(10, 20, 30), rot: fromAngles(vec3(10, 20, 30)), vel: vec3(4, 5, 6), spin: vec3(1, 2, 3) },
  );
  return { world, body };
}

test("what is read from Jolt's heap is what its getters give", async () => {
  const { world, body } = await worldWithBody();
  const { rigid } = body.assembly;
  const { handle } = rigid;
  const inUnits = (vector) => toTriple(readVector(vector, 0.0254));
  rigid.setForce(vec3(7, 8, 9));
  expectNear(inUnits(handle.GetAccumulatedForce()), [7, 8, 9], 1e-5);
  world.step();
  expectNear(toTriple(rigid.pos), inUnits(handle.GetCenterOfMassPosition()), 1e-9);
  expectNear(toTriple(rigid.vel), inUnits(handle.GetLinearVelocity()), 1e-9);
  expectNear(toTriple(rigid.spin), toTriple(readVector(handle.GetAngularVelocity())), 0);
  expectNear(
    [rigid.rot.w, ...toTriple(rigid.rot)],
    [handle.GetRotation().GetW(), ...toTriple(readVector(handle.GetRotation()))],
    1e-6,
  );
  expectNear(
    rigid.bounds.map(toTriple),
    [inUnits(handle.GetWorldSpaceBounds().mMin), inUnits(handle.GetWorldSpaceBounds().mMax)],
    1e-9,
  );
  expect(rigid.awake).toBe(true);
  body.assembly.setVelocity(vec3(0, 0, 0), vec3(0, 0, 0));
  for (let i = 0; i < 100; i++) world.step();
  expect([rigid.awake, handle.IsActive()]).toEqual([false, false]);
});

test("controllers run in order, before and after the step", async () => {
  const { world, body } = await worldWithBody();
  const seen = [];
  for (const name of ["first", "second"]) {
    const note = (when) => () => seen.push(`${name} ${when} ${body.pos.x > 10.01}`);
    world.controllers.push({ beforeStep: note("before"), afterStep: note("after") });
  }
  world.step();
  expect(seen).toEqual(["first before false", "second before false", "first after true", "second after true"]);
});
