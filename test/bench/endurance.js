// Measures the growth of memory over a simulated hour, and the size of a recording's journal.
import assert from "node:assert";
import { json } from "node:stream/consumers";
import { getHeapSnapshot } from "node:v8";
import { register } from "tsx/esm/api";
import { assertNoFault, controller } from "./fleet.js";
import { table } from "./timing.js";

const SPAWNER = `let last;
  every(0.5, () => { last?.remove(); last = spawn({ box: vec(5 + curtime() % 7), pos: vec(300, 0, 40) }); print(curtime()); });
  every(29, () => findByName("*_*").forEach((each) => each !== last && each.remove()));`;

/** The types of a heap snapshot's nodes that hold V8's compiled code and its bookkeeping. */
const V8_TYPES = ["code", "hidden", "object shape"];

/** The bytes of the program's live objects and buffers, and the bytes of V8's own nodes. */
async function heapBytes() {
  const { snapshot, nodes } = await json(getHeapSnapshot());
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = ["type", "self_size"].map((field) => fields.indexOf(field));
  let [data, code] = [0, 0];
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (V8_TYPES.includes(types[type][nodes[at + type]])) code += nodes[at + size];
    else data += nodes[at + size];
  }
  return [data, code];
}

const flyer = (name, x, language) => ({
  bodies: { [`${name}Body`]: { box: [24, 24, 24], pos: [x, 0, 50] } },
  chips: { [name]: { on: `${name}Body`, language, source: controller(language) } },
});

/** Every chip and body has a new name, so that a table that keeps old names shows as growth. */
async function hour(Simulation, internalsOf) {
  const sim = await Simulation.create({ version: 1, chips: { spawner: { source: SPAWNER } } });
  const { api } = internalsOf(sim).live.world.joltWorld.jolt;
  const samples = [];
  for (let half = 1; half <= 120; half++) {
    const [js, e2] = [`js${half}`, `e2${half}`];
    sim.add(flyer(js, 0, "js"));
    sim.add(flyer(e2, 100, "e2"));
    sim.step(1000);
    assert(sim.reload("spawner", `${SPAWNER} // ${half}`).ok && sim.reload(e2).ok);
    sim.step(Math.round(30 * sim.tickRate) - 1000);
    assertNoFault(sim);
    for (const name of [js, e2]) sim.remove(`${name}Body`);
    if (half % 20 === 0)
      samples.push([...(await heapBytes()), api.HEAPU8.length - api.JoltInterface.prototype.sGetFreeMemory()]);
  }
  sim.dispose();
  table(
    "An hour of reloads, spawns and removals: the KB more than at minute 10. Target: flat",
    ["minute", "JavaScript data", "V8's code", "physics"],
    samples.map((sample, i) => [10 * (i + 1), ...sample.map((bytes, k) => Math.round((bytes - samples[0][k]) / 1024))]),
  );
}

async function journal(Simulation) {
  const count = 20_000;
  const rows = [];
  for (const record of [false, true]) {
    const scene = { version: 1, chips: { c: { source: 'input("In", 0); onTick(() => sample());' } } };
    const functions = { sample: { params: [], returns: "number", fuel: 100, call: () => 0.5 } };
    const sim = await Simulation.create(scene, { record, functions });
    const bytesOf = async (event) => {
      for (let i = 0; i < count; i++) event(i);
      const [before] = await heapBytes();
      for (let i = 0; i < count; i++) event(i);
      return Math.round(((await heapBytes())[0] - before) / count);
    };
    rows.push([record, await bytesOf((i) => sim.set("c.In", i + 0.5)), await bytesOf(() => sim.step())]);
    assertNoFault(sim);
    sim.dispose();
  }
  table("The bytes that one event keeps", ["record", "a set", "a host function's result"], rows);
}

/** The bundle does not expose the physics heap, so this section imports the sources. */
export async function endurance() {
  register();
  const { Simulation } = await import("../../runtime/index.ts");
  const { internalsOf } = await import("../../runtime/simulation/internals.ts");
  await hour(Simulation, internalsOf);
  await journal(Simulation);
}
