// Times the linear model of the walker against a minute of its simulation.
import { linearize as modelOf, Simulation } from "../../dist/index.js";
import { exampleFiles } from "./example-files.js";
import { median, milliseconds, table } from "./timing.js";

const files = exampleFiles("walker");

export async function linearize() {
  const sim = await Simulation.create(files("walker.scene.json"), { files });
  const inputs = Object.keys(sim.signals()).filter((signal) => signal.endsWith(".Angle"));
  sim.step(66);
  const trotting = sim.snapshot();
  const rounds = Array.from({ length: 3 }, () => {
    sim.restore(trotting);
    return [milliseconds(() => modelOf(sim, { inputs })), milliseconds(() => sim.step(Math.round(60 * sim.tickRate)))];
  });
  sim.dispose();
  const [model, minute] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
  table(
    `The walker, with ${inputs.length} inputs`,
    ["", "ms", "÷ a simulated minute", "target"],
    [
      ["linearize", model.toFixed(0), (model / minute).toFixed(2), 1],
      ["linearize, the first time", rounds[0][0].toFixed(0), (rounds[0][0] / minute).toFixed(2), ""],
    ],
  );
}
