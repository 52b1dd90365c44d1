// Counts the fuel that the manual quotes for common work. The counts are the same on every computer.
import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { defineApi, Simulation } from "../../dist/index.js";
import { assertNoFault, fleet } from "./fleet.js";
import { table } from "./timing.js";

const AMPLE = { soft: 1e8, hard: 1e8, load: 1e8, memory: 32 << 20 };

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each chip's fuel in the third tick. A chip is given as its source. */
async function fuelOf(language, sources, { wires, api } = {}) {
  const chips = Object.fromEntries(sources.map((source, i) => [`c${i}`, { source, language, on: "base" }]));
  const bodies = { base: { sphere: 1, frozen: true } };
  const sim = await Simulation.create({ version: 1, world: { quota: AMPLE }, bodies, chips, wires }, { api });
  sim.step(3);
  assertNoFault(sim);
  const used = Object.keys(chips).map((chip) => sim.signal(`${chip}.quota.fuel`));
  sim.dispose();
  return used;
}

/** Each chip's fuel for one more item, where `sourcesFor` gives the scripts for a number of items. */
async function fuelPerItem(sourcesFor, options) {
  const [few, many] = [await fuelOf("e2", sourcesFor(100), options), await fuelOf("e2", sourcesFor(200), options)];
  return many.map((fuel, i) => Math.round((fuel - few[i]) / 100));
}

async function controllers() {
  const rows = [];
  for (const language of ["js", "e2"]) {
    const sim = await fleet(1, language);
    sim.step(3);
    rows.push([language, sim.signal("c0.quota.fuel")]);
    sim.dispose();
  }
  table("A tick of the PD controller (sandbox.md)", ["", "fuel"], rows);
}

/** The model is a row of double integrators, whose positions are measured. */
async function kalmanFilters() {
  const rows = [];
  for (const size of [4, 12, 16]) {
    const half = size / 2;
    const A = times(size, (i) => times(size, (j) => (i === j ? 1 : j === i + half ? 0.015 : 0)));
    const B = times(size, (i) => [i < half ? 0 : 0.015]);
    const measured = times(half, (i) => times(size, (j) => Number(i === j)));
    const options = { measured, q: times(size, () => 0.01), r: times(half, () => 1) };
    const source = `const before = fuelUsed(), filter = kalmanFilter("f", ${JSON.stringify({ A, B })}, ${JSON.stringify(options)});
      output("Created", fuelUsed() - before);
      onTick(() => { filter.update([${times(half, () => 1)}], [0]); });`;
    const sim = await Simulation.create({ version: 1, world: { quota: AMPLE }, chips: { c: { source } } });
    sim.step(3);
    rows.push([size, sim.signal("c.Created"), sim.signal("c.quota.fuel")]);
    sim.dispose();
  }
  table("A Kalman filter (control.md)", ["states", "to create", "each update"], rows);
}

async function inverseKinematics() {
  const { bodies, joints } = parse(readFileSync("scripts/robot-arm/robot-arm.scene.json", "utf8"));
  const targets = {
    "A moving target": "vec(50, 30 * Math.cos(curtime()), 40)",
    "An unreachable target": "vec(500, 30 * Math.cos(curtime()), 40)",
    "An unreachable target that jumps": "vec(500 * Math.cos(n++ * Math.PI), 0, 40)",
  };
  const rows = [];
  for (const [name, target] of Object.entries(targets)) {
    const source = `const ik = inverseKinematics(["waist", "shoulder", "elbow", "roll", "bend", "twist"], body("hand"));
      let n = 0;
      onTick(() => { ik.solve(${target}, ang(180, 0, 0)); });`;
    const sim = await Simulation.create({ version: 1, bodies, joints, chips: { c: { source } } });
    sim.step(30);
    assertNoFault(sim);
    rows.push([name, sim.signal("c.quota.fuel")]);
    sim.dispose();
  }
  table("A call of inverse kinematics, with six joints (control.md)", ["", "fuel"], rows);
}

const filledWith = (item, count) => `if (first()) { for (I = 1, ${count}) { ${item} } }`;

async function wires() {
  const items = {
    "A whole number": ["array", "Items[I, number] = I"],
    "A fraction": ["array", "Items[I, number] = I / 7"],
    "A short string": ["array", 'Items[I, string] = "item" + I'],
    "A vector": ["array", "Items[I, vector] = vec(I, 2, 3)"],
    "An entity": ["array", "Items[I, entity] = entity():isWeldedTo()"],
    "A table's entry": ["table", 'Items["key" + I, number] = I'],
  };
  const rows = [];
  for (const [name, [type, item]] of Object.entries(items)) {
    const sourcesFor = (count) => [
      `@outputs Items:${type}\n${filledWith(item, count)}\nevent tick() { Items[0, number] = curtime() }`,
      `@inputs Items:${type}\n@outputs Count\nCount = Items:count()`,
    ];
    rows.push([name, ...(await fuelPerItem(sourcesFor, { wires: { "c1.Items": "c0.Items" } }))]);
  }
  table("One item of an E2 value on a wire (e2-wires.md)", ["", "sender", "receiver"], rows);
}

async function sharing() {
  const repeated = (work) => (count) => [
    `@persist G:gtable X\nG = gTable("g")\nG["n", number] = 1\nevent tick() { for (I = 1, ${count}) { ${work} } }`,
    'if (first()) { dsJoinGroup("group") }',
  ];
  const shared = (count) => [
    `@persist G:gtable Items:array\n${filledWith("Items[I, number] = I", count)}
      G = gTable("g")\nG["items", array] = Items\nevent tick() { Items[1, number] = curtime() }`,
    '@persist Items:array\nevent tick() { Items = gTable("g")["items", array] }',
  ];
  const [sending, fetching] = await fuelPerItem(shared);
  table(
    "Sharing between E2 chips (e2-sharing.md)",
    ["", "fuel"],
    [
      ["Reading a number from a gTable", (await fuelPerItem(repeated('X = G["n", number]')))[0]],
      ["Storing a number", (await fuelPerItem(repeated('G["n", number] = I')))[0]],
      ["Sending a changed array, for each number", sending],
      ["Fetching it, for each number", fetching],
      ["Sending a data signal to one receiver", (await fuelPerItem(repeated('dsSend("s", "group", I)')))[0]],
    ],
  );
}

async function apiLists() {
  const api = defineApi({
    functions: {
      numbers: { returns: ["number"], query: () => times(100, (i) => i) },
      records: {
        returns: [{ x: "number", y: "number", name: "string" }],
        query: () => times(100, (i) => ({ x: i, y: i, name: "item" })),
      },
    },
  });
  const names = ["numbers", "records"];
  const used = await fuelOf(
    "e2",
    names.map((name) => `event tick() { let List = ${name}() }`),
    { api },
  );
  table(
    "A list of 100 items from a game's API, in E2 (e2-api.md)",
    ["", "fuel"],
    names.map((name, i) => [name, used[i]]),
  );
}

/** The most one-line functions that load under the default quotas, to the nearest 500. */
async function declarations() {
  const lines = {
    ts: (i) => `function f${i}() { return ${i}; }`,
    e2: (i) => `function number f${i}() { return ${i} }`,
  };
  const rows = [];
  for (const [language, line] of Object.entries(lines)) {
    let [loads, fails] = [0, 16_000];
    while (fails - loads > 500) {
      const count = (loads + fails) / 2;
      const sim = await Simulation.create({
        version: 1,
        chips: { c: { language, source: times(count, line).join("\n") } },
      });
      if (sim.inspect("c").fault) fails = count;
      else loads = count;
      sim.dispose();
    }
    rows.push([language, loads, fails]);
  }
  table("Functions in one scope (sandbox.md)", ["", "load", "do not"], rows);
}

export async function fuel() {
  for (const part of [controllers, kalmanFilters, inverseKinematics, wires, sharing, apiLists, declarations])
    await part();
}
