// One controller on 200 chips, in Tickchip and in its peers.
import assert from "node:assert";
import { controller, fleet, insistNoFault } from "./fleet.js";
import { luajit, plainQuickJs, READINGS, unsandboxed, wasmoon } from "./peers.js";
import { inTurns, median, TICK_MS, table } from "./timing.js";

const CHIPS = 200;
const ROUNDS = { warm: 30, timed: 40, steps: 5 };
const TICKS = (ROUNDS.warm + ROUNDS.timed) * ROUNDS.steps;

const placeOf = (sim) => ["x", "y", "z"].map((axis) => sim.signal(`b0.pos.${axis}`));

/** What one chip read and pushed in each tick of a real flight, and where it ended. */
async function recordFlight() {
  const spy = `const real = globalThis.body();
    const pushes = [];
    const noting = (name) => (v) => { pushes.push(v.x, v.y, v.z); real[name](v); };
    const body = () => ({ __proto__: real, applyForce: noting("applyForce"), applyTorque: noting("applyTorque") });
    onTick(() => print(JSON.stringify({ ${READINGS.map((name) => `${name}: real.${name}()`)}, mass: real.mass() })));`;
  const sim = await fleet(
    1,
    "js",
    () => `${spy}\n${controller("js")}\nonTick(() => print(JSON.stringify(pushes.splice(0))));`,
  );
  const lines = [];
  sim.on("log", ({ text }) => lines.push(JSON.parse(text)));
  sim.step(TICKS);
  const tape = Array.from({ length: TICKS }, (_, i) => ({ state: lines[2 * i], pushes: lines[2 * i + 1] }));
  const end = placeOf(sim);
  sim.dispose();
  return { tape, end };
}

function insistNear(name, found, wanted, within) {
  const agree = wanted.every((each, i) => Math.abs(found[i] - each) <= within * (1 + Math.abs(each)));
  assert(agree, `${name} gave ${found}, not ${wanted}`);
}

async function replaying(name, embed, tape) {
  const io = { state: tape[0].state, pushes: new Float64Array(6) };
  const ticks = await embed(CHIPS, io);
  let done = 0;
  return () => {
    io.state = tape[done].state;
    for (const tick of ticks) tick();
    insistNear(name, io.pushes, tape[done++].pushes, 1e-9);
  };
}

export async function race() {
  const { tape, end } = await recordFlight();
  const sims = {
    JavaScript: await fleet(CHIPS, "js"),
    E2: await fleet(CHIPS, "e2"),
    "JavaScript, a script each": await fleet(CHIPS, "js", (i) => `${controller("js")}// ${i}`),
    "E2, a script each": await fleet(CHIPS, "e2", (i) => `${controller("e2")}# ${i}`),
  };
  const contestants = {};
  const peers = { "plain quickjs-emscripten": plainQuickJs, wasmoon, "V8, with no sandbox": unsandboxed };
  for (const [name, embed] of Object.entries(peers)) contestants[name] = await replaying(name, embed, tape);
  for (const [name, sim] of Object.entries(sims)) contestants[`Tickchip, ${name}`] = () => sim.step();
  const times = inTurns(contestants, ROUNDS);
  for (const [name, sim] of Object.entries(sims)) {
    insistNoFault(sim);
    insistNear(name, placeOf(sim), end, 1e-6);
    sim.dispose();
  }
  const lua = luajit(CHIPS, tape);
  for (const [i, [, ...pushes]] of lua?.entries() ?? []) insistNear("luajit", pushes, tape[i].pushes, 1e-9);
  if (lua) times["luajit -joff, with no sandbox"] = median(lua.map(([time]) => time));
  const [plain] = Object.values(times);
  table(
    `${CHIPS} chips; for Tickchip, the whole tick. All gave the same pushes. Targets: 2 times the plain embedding in JavaScript, and 4 in E2`,
    ["", "µs a chip", "times faster than plain", "chips in real time"],
    Object.entries(times).map(([name, time]) => [
      name,
      ((1000 * time) / CHIPS).toFixed(1),
      (plain / time).toFixed(2),
      Math.floor((CHIPS * TICK_MS) / time),
    ]),
  );
}
