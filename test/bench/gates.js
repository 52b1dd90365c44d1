// Times 1,000 gates against real time: with inputs that change in every tick, and with inputs that never do.
import { Simulation } from "../../dist/index.js";
import { assertNoFault, named } from "./fleet.js";
import { TICK_MS, table, timeInterleaved } from "./timing.js";

const COUNT = 1000;
const ROUNDS = { warmUp: 5, timed: 15, steps: 20 };

/** Each of these changes its output whenever A changes. */
const LINKS = [
  { action: "+", inputs: { B: 1 } },
  { action: "*", inputs: { B: 1.001 } },
  { action: "-", inputs: { B: 0.5 } },
  { action: "max", inputs: { B: -1e9 } },
  { action: "/", inputs: { B: 1.001 } },
];

const TIMER = { parts: { source: { type: "gate", action: "timer", inputs: { Run: 1 } } } };
const CONSTANT = { parts: { source: { type: "constant", value: 1 } } };
const CHIP = { chips: { source: { script: "source.e2" } } };
const files = { "source.e2": "@outputs Out\nrunOnTick(1)\nOut += 1" };

/** Chains of `length` gates. Each gate reads the next one in the scene, which is the worst order. */
function sceneOf(source, length) {
  const sourceOf = (i) => ((i + 1) % length === 0 ? "source.Out" : `g${i + 1}.Out`);
  return {
    version: 1,
    ...source,
    parts: { ...named(COUNT, "g", (i) => ({ type: "gate", ...LINKS[i % LINKS.length] })), ...source.parts },
    wires: Object.fromEntries(Array.from({ length: COUNT }, (_, i) => [`g${i}.A`, sourceOf(i)])),
  };
}

const SCENES = {
  "One chain, fed by a timer": sceneOf(TIMER, COUNT),
  "100 chains, fed by a timer": sceneOf(TIMER, 10),
  "100 chains, fed by an E2 chip": sceneOf(CHIP, 10),
  "100 chains, unchanged": sceneOf(CONSTANT, 10),
  "1,000 constants, for comparison": { version: 1, parts: named(COUNT, "g", () => CONSTANT.parts.source) },
};

export async function gates() {
  const sims = {};
  for (const [name, scene] of Object.entries(SCENES)) sims[name] = await Simulation.create(scene, { files });
  const cases = Object.fromEntries(Object.entries(sims).map(([name, sim]) => [name, () => sim.step()]));
  const times = timeInterleaved(cases, ROUNDS);
  // The count shows that the gates did evaluate.
  const rows = Object.entries(sims).map(([name, sim]) => {
    const outputs = () => Array.from({ length: COUNT }, (_, i) => sim.signal(`g${i}.Out`));
    const before = outputs();
    sim.step();
    const changed = outputs().filter((value, i) => value !== before[i]).length;
    assertNoFault(sim);
    sim.dispose();
    return [name, (times[name] / TICK_MS).toFixed(3), changed];
  });
  table(`${COUNT} gates`, ["", "÷ real time", "Outputs changed in a tick"], rows);
}
