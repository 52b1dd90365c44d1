// embedding.test.js runs this with --expose-gc. It prints how much memory a round of work leaks.
import assert from "node:assert";
import { register } from "tsx/esm/api";
import { retainedBytes } from "../support/retained-bytes.js";

register();
const { JoltInstance } = await import("../../engine/jolt/instance.ts");
const { Simulation } = await import("../../runtime/index.ts");

const source =
  "const s = persist({ n: 0 }); onTick(() => { s.n += ranger(-50).distance + ranger(9, { hull: vec(2) }).distance; });";
const scene = {
  version: 1,
  bodies: { base: { box: [9, 9, 9], pos: [0, 0, 4] }, drum: { cylinder: { radius: 4, height: 9 }, pos: [0, 0, 13] } },
  chips: { chip: { on: "base", source } },
};

async function simulations(count) {
  for (let i = 0; i < count; i++) {
    const sim = await Simulation.create(scene);
    sim.step(2);
    sim.restore(sim.snapshot());
    sim.dispose();
    await Simulation.create({ ...scene, expect: [{ signal: "nothing" }] }).catch(() => {});
  }
}

async function reloads(count) {
  const sim = await Simulation.create(scene);
  for (let i = 0; i < count; i++) {
    assert(sim.reload("chip", "const f = () => 1 + f(); after(0.02, f);").ok);
    sim.step(4);
    assert.equal(sim.report().chips.chip.fault.kind, "stack");
    assert(sim.reload("chip", source).ok);
    sim.step();
  }
  const held = await retainedBytes();
  sim.dispose();
  return held;
}

async function freePhysicsBytes() {
  const jolt = await JoltInstance.acquire();
  jolt.release();
  return jolt.api.JoltInterface.prototype.sGetFreeMemory();
}

const work = { reloads, simulations }[process.argv[2]];
const count = Number(process.argv[3]);
const measure = async (rounds) => ({
  script: (await work(rounds)) ?? (await retainedBytes()),
  free: await freePhysicsBytes(),
});
const before = await measure(count / 5);
const after = await measure(count);
console.log(JSON.stringify({ scriptGrowth: after.script - before.script, physicsGrowth: before.free - after.free }));
