// Measures two scripts that are unlike the flight controller: one of tables and strings, and one of rangers.
import assert from "node:assert";
import { assertNoFault, script, variedFleet } from "./fleet.js";
import { plainQuickJs } from "./peers.js";
import { table, timeInterleaved } from "./timing.js";

const CHIPS = 200;
const ROUNDS = { warmUp: 10, timed: 20, steps: 3 };
const LANGUAGES = { JavaScript: "js", E2: "e2" };

const vectorOf = (sim, signal) =>
  Object.fromEntries(["x", "y", "z"].map((axis) => [axis, sim.signal(`${signal}.${axis}`)]));

/** The body's state before each tick of a real run. */
async function recordStates(name) {
  const sim = await variedFleet(1, "js", name);
  const states = Array.from({ length: (ROUNDS.warmUp + ROUNDS.timed) * ROUNDS.steps }, () => {
    const state = { pos: vectorOf(sim, "b0.pos"), vel: vectorOf(sim, "b0.vel"), mass: sim.signal("b0.mass") };
    sim.step();
    return state;
  });
  sim.dispose();
  return states;
}

async function measure(name) {
  const states = await recordStates(name);
  // The plain embedding has no world, so a formula answers its rangers.
  const distanceToGround = (from, direction) => (from[2] * Math.hypot(...direction)) / -direction[2];
  const io = { state: states[0], pushes: new Float64Array(6), distanceToGround };
  const ticks = await plainQuickJs(CHIPS, io, script(name, "js"));
  const cases = {
    plain() {
      io.state = states.shift();
      for (const tick of ticks) tick();
    },
  };
  const sims = {};
  for (const [title, language] of Object.entries(LANGUAGES)) {
    sims[title] = await variedFleet(CHIPS, language, name);
    cases[title] = () => sims[title].step();
  }
  const times = timeInterleaved(cases, ROUNDS);
  const microseconds = (title) => ((1000 * times[title]) / CHIPS).toFixed(1);
  return Object.entries(sims).map(([title, sim]) => {
    assertNoFault(sim);
    const [total, fuel] = [sim.signal("c0.Total"), sim.signal("c0.quota.fuel")];
    assert(Math.abs(total / io.output - 1) < 1e-4, `${name} in ${title} gave ${total}, not ${io.output}`);
    sim.dispose();
    return [
      `${name}, ${title}`,
      microseconds(title),
      fuel,
      microseconds("plain"),
      (times.plain / times[title]).toFixed(2),
    ];
  });
}

export async function workloads() {
  table(
    `${CHIPS} chips with a script each; for Tickchip, the whole tick. All gave the same output`,
    ["", "µs a chip", "fuel", "µs in plain quickjs-emscripten", "times faster than plain"],
    [...(await measure("ledger")), ...(await measure("skimmer"))],
  );
}
