import { expect, onTestFinished, test } from "vitest";
import { readVector } from "../../engine/jolt/instance";
import { fromAngles } from "../../engine/math/quat";
import { toTriple, vec3 } from "../../engine/math/vec3";
import { World } from "../../engine/world/world";
import { parseScene } from "../../runtime/scene/parse";
import { resolveBody } from "../../runtime/scene/resolve/body";
import { ShapeFactory } from "../../runtime/scene/resolve/shapes";
import { resolveWorld } from "../../runtime/scene/resolve/world";
import { expectNear, SPACE } from "../support/simulation";

async function worldWithBody() {
  const scene = { version: 1, world: SPACE, bodies: { a: { box: [4, 8, 16], mass: 5 } } };
  const parsed = parseScene(scene, "scene");
  const world = await World.create(resolveWorld(...parsed));
  onTestFinished(() => world.dispose());
  const { settings } = resolveBody("a", parsed[0].bodies.a, world.settings.materials, new ShapeFactory());
  const motion = {
    pos: vec3(10, 20, 30),
    rot: fromAngles(vec3(10, 20, 30)),
    vel: vec3(4, 5, 6),
    angVel: vec3(1, 2, 3),
  };
  const body = world.addBody(settings, motion);
  return { world, body };
}

test("values read from Jolt's heap equal the results of Jolt's getters", async () => {
  const { world, body } = await worldWithBody();
  const { joltBody } = body.assembly;
  const { handle } = joltBody;
  const inUnits = (vector) => toTriple(readVector(vector, 0.0254));
  joltBody.setForce(vec3(7, 8, 9));
  expectNear(inUnits(handle.GetAccumulatedForce()), [7, 8, 9], 1e-5);
  joltBody.setIterations(77);
  expect(handle.GetMotionProperties().GetNumVelocityStepsOverride()).toBe(77);
  world.step();
  expectNear(toTriple(joltBody.pos), inUnits(handle.GetCenterOfMassPosition()), 1e-9);
  expectNear(toTriple(joltBody.vel), inUnits(handle.GetLinearVelocity()), 1e-9);
  expectNear(toTriple(joltBody.angVel), toTriple(readVector(handle.GetAngularVelocity())), 0);
  expectNear(
    [joltBody.rot.w, ...toTriple(joltBody.rot)],
    [handle.GetRotation().GetW(), ...toTriple(readVector(handle.GetRotation()))],
    1e-6,
  );
  expectNear(
    joltBody.bounds.map(toTriple),
    [inUnits(handle.GetWorldSpaceBounds().mMin), inUnits(handle.GetWorldSpaceBounds().mMax)],
    1e-9,
  );
  expect(joltBody.awake).toBe(true);
  body.assembly.setVelocity(vec3(0, 0, 0), vec3(0, 0, 0));
  for (let i = 0; i < 100; i++) world.step();
  expect([joltBody.awake, handle.IsActive()]).toEqual([false, false]);
});
