import { describe, expect, test } from "vitest";
import { DT, expectRatio, simulate } from "../../support/simulation";

/** With the part's own body and a driver, the contraption has between 101 and 150 bodies. */
const PLATES = 121;
const PERIOD = 3;

const named = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, i) => entry(i)));

/** A weightless row of plates of 1 kg, whose middle is the plate `p60`. */
const row = (parts, rest) =>
  simulate({
    world: { airDensity: 0 },
    bodies: named(PLATES, (i) => [`p${i}`, { box: [4, 40, 4], pos: [4 * i, 0, 500], mass: 1, gravity: false }]),
    joints: named(PLATES - 1, (i) => [`w${i}`, { type: "weld", a: `p${i}`, b: `p${i + 1}` }]),
    parts,
    ...rest,
  });

const chip = (source, inputs) => ({ chip: { language: "e2", source, inputs } });

/** The number of ticks, of the next `ticks`, in which the signal changes. */
function changesOf(sim, signal, ticks) {
  let count = 0;
  for (let i = 0; i < ticks; i++) {
    const before = sim.signal(signal);
    sim.step();
    count += Number(sim.signal(signal) !== before);
  }
  return count;
}

describe("an input that changes in every tick edits a contraption of over 100 bodies in every third tick", () => {
  test.each([
    ["ball.mass", { ball: { type: "wireHoverball", on: "p60" } }, "ball.On", "Out", "Out = !Out"],
    ["p0.mass", { set: { type: "gate", action: "entity_setmass", inputs: { Ent: "p0" } } }, "set.Val", "Out", "Out++"],
    [
      "chair.Driver",
      { bob: { type: "player" }, chair: { type: "seat", on: "p60" } },
      "chair.Driver",
      "Out:entity",
      "Out = Out ? noentity() : owner()",
    ],
  ])("%s", async (signal, parts, input, output, statement) => {
    const chips = chip(`@outputs ${output}\nevent tick() { ${statement} }`);
    const sim = await row(parts, { chips, wires: { [input]: "chip.Out" } });
    sim.step(PERIOD);
    expect(changesOf(sim, signal, 4 * PERIOD)).toBe(4);
  });
});

test("a driver that a wirelink sets once takes the seat after the wait", async () => {
  const parts = { bob: { type: "player" }, chair: { type: "seat", on: "p60" } };
  const chips = chip('@inputs Chair:wirelink Go\nif (~Go & Go) { Chair["Driver", entity] = owner() }', {
    Chair: "chair",
  });
  const sim = await row(parts, { chips });
  sim.step();
  sim.set("chip.Go", 1);
  sim.step();
  expect(sim.signal("chair.Driver")).toBe("");
  sim.step(PERIOD);
  expect(sim.signal("chair.Driver")).toBe("bob");
});

describe("a hoverball's force follows On before its mass does", () => {
  async function switched(startOn) {
    const sim = await row({ ball: { type: "wireHoverball", on: "p60", mass: 100, startOn } });
    sim.step();
    const before = sim.signal("p60.vel.z");
    sim.set("ball.On", Number(!startOn));
    sim.set("ball.ZTarget", 10_000);
    sim.step();
    return { mass: sim.signal("ball.mass"), acceleration: (sim.signal("p60.vel.z") - before) / DT };
  }

  test("a ball that turns off weighs 1 kg", async () => {
    const { mass, acceleration } = await switched(true);
    expect(mass).toBe(100);
    expectRatio(acceleration, -600 / (PLATES + 100), 1e-3);
  });

  test("a ball that turns on pulls with its whole strength", async () => {
    const { mass, acceleration } = await switched(false);
    expect(mass).toBe(1);
    expectRatio(acceleration, (100 * 5000) / (PLATES + 1), 1e-4);
  });
});
