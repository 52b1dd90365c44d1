import { expect, test, vi } from "vitest";
import { Call } from "../../../runtime/protocol/index";
import { faultOf, withScript } from "../../support/simulation";

vi.mock("../../../runtime/chip/shared-sandbox", () => import("../../support/forged-sandbox"));

const bodies = { theirs: { sphere: 5, owner: "blue" }, layered: { sphere: 5, layers: ["own"] } };

test.each([
  [`${Call.EditBody}, 1, "inertia", 1, NaN, 1`, "three finite numbers"],
  [`${Call.EditBody}, 1, "buoyancy", 2`, "from 0 to 1"],
  [`${Call.EditBody}, 1, "material", "__proto__"`, "no material"],
  [`${Call.EditBody}, 1, "owner", "blue"`, "no such edit"],
  [`${Call.EditBody}, 2, "worldOnly", 1`, "another owner"],
  [`${Call.EditBody}, 3, "worldOnly", 0`, "collision layers"],
  [`${Call.Weld}, 1, 2, 0, "parent"`, "another owner"],
  [`${Call.Unweld}, 1, 0, "thruster"`, "no such type of joint"],
  [`${Call.MeasureBody}, 99, "state"`, "removed"],
  [`${Call.FindBodies}, "*", 0, 0, 0, 1, "*".repeat(65)`, "at most 64"],
])("host(%s) is refused", async (call, why) => {
  expect(faultOf(await withScript(`host(${call})`, { bodies })).message).toContain(why);
});

test.each(["0, 0, 0", "-1, 1e-300, 1e308", "1e308, 1e308, 1e308"])("an inertia of %s is tamed", async (moments) => {
  const source = `host(${Call.EditBody}, 1, "inertia", ${moments}); onTick(() => body().applyTorque(vec(1e9, 5, -1e9)));`;
  const sim = await withScript(source, { world: { gravity: 600, ground: true }, base: { pos: [0, 0, 10] } });
  sim.step(60);
  expect(faultOf(sim)).toBeUndefined();
  expect(Object.values(sim.signals()).filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual(
    [],
  );
});
