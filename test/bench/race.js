// Measures a flight controller on 200 chips, in Tickchip and in its peers.
import assert from "node:assert";
import { assertNoFault, controller, fleet, variedFleet } from "./fleet.js";
import { luajit, plainQuickJs, READINGS, unsandboxed, wasmoon } from "./peers.js";
import { median, TICK_MS, table, timeInterleaved } from "./timing.js";

const CHIPS = 200;
const ROUNDS = { warmUp: 30, timed: 40, steps: 5 };
const TICKS = (ROUNDS.warmUp + ROUNDS.timed) * ROUNDS.steps;

const positionOf = (sim) => ["x", "y", "z"].map((axis) => sim.signal(`b0.pos.${axis}`));

/** Records one chip's readings and pushes in each tick of a real flight, and its body's final position. */
async function recordFlight() {
  const spy = `const real = globalThis.body();
    const pushes = [];
    const recording = (name) => (v) => { pushes.push(v.x, v.y, v.z); real[name](v); };
    const body = () => ({ __proto__: real, applyForce: recording("applyForce"), applyTorque: recording("applyTorque") });
    onTick(() => print(JSON.stringify({ ${READINGS.map((name) => `${name}: real.${name}()`)}, mass: real.mass() })));`;
  const sim = await fleet(
    1,
    "js",
    () => `${spy}\n${controller("js")}\nonTick(() => print(JSON.stringify(pushes.splice(0))));`,
  );
  const lines = [];
  sim.on("log", ({ text }) => lines.push(JSON.parse(text)));
  sim.step(TICKS);
  const flight = Array.from({ length: TICKS }, (_, i) => ({ state: lines[2 * i], pushes: lines[2 * i + 1] }));
  const end = positionOf(sim);
  sim.dispose();
  return { flight, end };
}

function assertNear(name, found, wanted, within) {
  const agree = wanted.every((each, i) => Math.abs(found[i] - each) <= within * (1 + Math.abs(each)));
  assert(agree, `${name} gave ${found}, not ${wanted}`);
}

async function replaying(name, embed, flight) {
  const io = { state: flight[0].state, pushes: new Float64Array(6) };
  const ticks = await embed(CHIPS, io);
  let done = 0;
  return () => {
    io.state = flight[done].state;
    for (const tick of ticks) tick();
    assertNear(name, io.pushes, flight[done++].pushes, 1e-9);
  };
}

export async function race() {
  const { flight, end } = await recordFlight();
  const sims = {
    "JavaScript, a script each": await variedFleet(CHIPS, "js"),
    "E2, a script each": await variedFleet(CHIPS, "e2"),
    "JavaScript, one script": await fleet(CHIPS, "js"),
    "E2, one script": await fleet(CHIPS, "e2"),
  };
  const cases = {};
  const peers = { "plain quickjs-emscripten": plainQuickJs, wasmoon, "V8, with no sandbox": unsandboxed };
  for (const [name, embed] of Object.entries(peers)) cases[name] = await replaying(name, embed, flight);
  for (const [name, sim] of Object.entries(sims)) cases[`Tickchip, ${name}`] = () => sim.step();
  const times = timeInterleaved(cases, ROUNDS);
  for (const [name, sim] of Object.entries(sims)) {
    assertNoFault(sim);
    assertNear(name, positionOf(sim), end, 1e-6);
    sim.dispose();
  }
  const lua = luajit(CHIPS, flight);
  for (const [i, [, ...pushes]] of lua?.entries() ?? []) assertNear("luajit", pushes, flight[i].pushes, 1e-9);
  if (lua) times["luajit -joff, with no sandbox"] = median(lua.map(([time]) => time));
  const [plain] = Object.values(times);
  table(
    `${CHIPS} chips; for Tickchip, the whole tick. All gave the same pushes. Target: 8 times the plain embedding, with a script each`,
    ["", "µs a chip", "times faster than plain", "chips in real time"],
    Object.entries(times).map(([name, time]) => [
      name,
      ((1000 * time) / CHIPS).toFixed(1),
      (plain / time).toFixed(2),
      Math.floor((CHIPS * TICK_MS) / time),
    ]),
  );
}
