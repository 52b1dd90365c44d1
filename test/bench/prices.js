import { Simulation } from "../../dist/index.js";
import { median, milliseconds, table } from "./timing.js";

const HERE = "vec(0, 0, 100)";

/** The body of each loop. The first is the baseline. */
const WORK = {
  "vector arithmetic": "v.add(v).cross(v)",
  "a push": "b.applyForce(v)",
  "another body's state": "b.pos(), crate.pos()",
  "a body's name": "b.name()",
  "a port": "out.value = out.value",
  "a log line": 'print("hello")',
  "a ranger to the ground": "ranger(-500)",
  "a ranger to a body": `rangerOffset(${HERE}, vec(900, 0, 100))`,
  "a ranger past 100 bodies": `rangerOffset(${HERE}, vec(9000, 0, 100), { only: [] })`,
  "a hull to a body": `rangerOffset(${HERE}, vec(900, 0, 100), { hull: vec(9) })`,
  "a hull inside 25 bodies": "rangerOffset(vec(1500, 0, 100), vec(1501, 0, 100), { hull: vec(1000) })",
  "moving a body": `b.setPos(${HERE})`,
  "setting a velocity": "b.setVel(v)",
  "a spawn and a removal": "spawn({ sphere: 2, pos: v }).remove()",
  "a contraption's mass": "contraption().mass()",
  "a search of 100 bodies": "findInSphere(v, 500)",
  "damaging a body": "b.damage(1)",
  "a player's keys": 'player().keyDown("Use")',
  "a marker": 'mark("a", v)',
  "moving a screen's shape": "panel.move(1, n++, 0)",
  "a screen's polygon": 'panel.draw(2, { type: "polygon", points, angle: n++ })',
  "a screen's cursor": "panel.cursor()",
  "a host function": "ask(v)",
  "a refused call": 'try { body("nobody"); } catch {}',
  "a thrown value": "try { throw 1; } catch {}",
};

const crates = Array.from({ length: 100 }, (_, i) => [
  `crate${i}`,
  { cylinder: { radius: 15, height: 30 }, pos: [200 + 40 * i, 0, 100], frozen: true },
]);
const functions = { ask: { params: ["vector"], returns: "number", fuel: 0, call: () => 1 } };

async function nanosecondsPerFuel(work) {
  const source = `const b = body(), crate = body("crate0"), v = vec(1e-9), out = output("Out", 0);
    const panel = screen("panel"), points = Array.from({ length: 100 }, (_, i) => [i, i * i]);
    let n = 0;
    panel.draw(1, { type: "circle", x: 0, y: 0, radius: 1 });
    onTick(() => { while (perf()) for (let i = 0; i < 4; i++) { ${work}; } });`;
  const bodies = { base: { sphere: 5, pos: [0, 0, 100] }, ...Object.fromEntries(crates) };
  const world = { gravity: 0, quota: { soft: 2e6, hard: 1e7, debt: 1e9 } };
  const sim = await Simulation.create(
    {
      version: 1,
      world,
      bodies,
      parts: { you: { type: "player", at: [0, 900, 0] }, panel: { type: "screen" } },
      chips: { chip: { on: "base", source } },
    },
    { functions },
  );
  sim.step(20);
  const { fault } = sim.report().chips.chip;
  if (fault) throw new Error(`${work}: ${fault.message}`);
  const samples = Array.from(
    { length: 21 },
    () => (1e6 * milliseconds(() => sim.step())) / sim.signal("chip.quota.fuel"),
  );
  sim.dispose();
  return median(samples);
}

export async function prices() {
  const rates = [];
  for (const [name, work] of Object.entries(WORK)) rates.push([name, await nanosecondsPerFuel(work)]);
  const rows = rates.map(([name, rate]) => [name, rate.toFixed(1), (rate / rates[0][1]).toFixed(2)]);
  table("The time per unit of fuel. A well calibrated price has a ratio near 1", ["a loop of", "ns", "ratio"], rows);
}
