import { expect, test, vi } from "vitest";
import { inlineStubs } from "../../../build/inline-stubs";
import { faultOf, withScript } from "../../support/simulation";

vi.mock("../../../runtime/chip/shared-sandbox", () => import("../../support/forged-sandbox"));

const bodies = { theirs: { sphere: 5, owner: "blue" }, layered: { sphere: 5, layers: ["own"] } };

test.each([
  ["host.setInertia(1, 1, NaN, 1)", "three finite numbers"],
  ["host.setBuoyancy(1, 2)", "from 0 to 1"],
  ['host.setMaterial(1, "__proto__")', "no material"],
  ['host("setOwner", 1, "blue")', "no such call"],
  ["host.setWorldOnly(2, true)", "another owner"],
  ["host.setWorldOnly(3, false)", "collision layers"],
  ["host.addParent(1, 2)", "another owner"],
  ['host.cutJoints(1, 0, "thruster")', "no such type of joint"],
  ["host.describePhysics(99)", "removed"],
  ['host.findTouchingSphere("*", "*".repeat(65), 0, 0, 0, 1)', "at most 64"],
])("%s is refused", async (call, why) => {
  expect(faultOf(await withScript(inlineStubs(call), { bodies })).message).toContain(why);
});

test.each(["0, 0, 0", "-1, 1e-300, 1e308", "1e308, 1e308, 1e308"])("an inertia of %s is tamed", async (moments) => {
  const source = inlineStubs(`host.setInertia(1, ${moments}); onTick(() => body().applyTorque(vec(1e9, 5, -1e9)));`);
  const sim = await withScript(source, { world: { gravity: 600, ground: true }, base: { pos: [0, 0, 10] } });
  sim.step(60);
  expect(faultOf(sim)).toBeUndefined();
  expect(Object.values(sim.signals()).filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual(
    [],
  );
});
