import { Simulation } from "tickchip";

const scene = {
  version: 1,
  world: { quota: { soft: 50_000, size: 100_000 } },
  bodies: {
    red: { box: [24, 24, 24], pos: [0, 0, 12], mass: 100, owner: "red" },
    blue: { box: [24, 24, 24], pos: [200, 0, 12], mass: 100, owner: "blue" },
  },
  // Each user has an empty chip, which has the same owner as its body.
  chips: { redChip: { on: "red", source: "" }, blueChip: { on: "blue", source: "" } },
};

const functions = {
  goalHeight: { returns: "number", fuel: 100, description: "The height to reach, in units.", call: () => 150 },
};

const redScript = `onTick(() => {
  const accel = gravity() + 40 * (goalHeight() - body().pos().z) - 13 * body().vel().z;
  body().applyForce(vec(0, 0, body().mass() * accel * tickInterval()));
});`;

const blueScript = `after(1, () => {
  while (true) print;
});`;

export async function play(say) {
  const sim = await Simulation.create(scene, { functions });
  sim.on("fault", ({ chip, fault }) => say(`${chip} stopped at line ${fault.line}: ${fault.kind}`));

  const cheat = sim.reload("blueChip", 'onTick(() => body("red").applyForce(vec(0, 0, -1e6)));');
  if (!cheat.ok) say(`blueChip was refused: ${cheat.fault.message}`);

  sim.reload("redChip", redScript);
  sim.reload("blueChip", blueScript);
  sim.step(300);
  say(`red is at ${sim.signal("red.pos.z").toFixed(1)}`);
  sim.dispose();
}
