import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { expectNear, logOf, vectorOf } from "../../support/simulation";
import { ang, car, chip, constraint, entity, vec, wireEntity } from "./encoder";
import { cube, imported, pasted } from "./importing";

const WEIGHTLESS = { world: { gravity: 0 } };
const seat = (saved) => entity({ Class: "prop_vehicle_prisoner_pod", ...saved });
const constants = (...pairs) =>
  wireEntity("value", { frozen: true, value: pairs.map(([DataType, Value]) => ({ DataType, Value })) });

test("a car that was saved frozen drives forwards when its driver presses W", async () => {
  const { Entities, Constraints } = car();
  for (const { PhysicsObjects } of Object.values(Entities)) PhysicsObjects[0].Frozen = undefined;
  const sim = await pasted(Entities, Constraints, {
    height: 12,
    parts: { pilot: { type: "player", at: [0, 200, 0] } },
  });
  sim.set("seat_2.Driver", "pilot");
  sim.set("pilot.Keys", "w");
  sim.step(40);
  // Four solid spheres of 30 kg push themselves, their own rotation, the plate and the chip.
  const spin = 4 * 0.4 * 30;
  const speed = ((0.017426 * 3000 * 12 * spin) / (spin + 120 + 224)) * (40 / sim.tickRate);
  expectNear(vectorOf(sim, "rect_36x72x3_1.vel"), [speed, 0, 0], 0.05 * speed);
});

test("a seat keeps its whole orientation, and the linked seat comes first", async () => {
  const entities = [
    seat(),
    seat({ at: [50, 0, 0], angles: [20, -70, 130], frozen: true }),
    wireEntity("pod", { links: { pod: 2 } }),
  ];
  expect(Object.keys((await imported(entities)).json.parts)).toEqual(["seat_2", "seat_1", "pod_3"]);
  const sim = await pasted(entities);
  sim.step(5);
  const pose = [
    ...vectorOf(sim, "seat_2.pos"),
    ...["pitch", "yaw", "roll"].map((axis) => sim.signal(`seat_2.angles.${axis}`)),
  ];
  expectNear(pose, [50, 0, 100, 20, -70, 130], 0.01);
});

test.each([
  ["Wiremod's", wireEntity("thruster", { angles: [90, 0, 0], mass: 10, force: 2, wires: { A: [2, "1"] } }), 3],
  ["Sandbox's", entity({ Class: "gmod_thruster", angles: [90, 0, 0], mass: 10, force: 2, key: 11 }), 1],
])(
  "%s thruster pushes against its top, with a force that follows its model's height",
  async (_, thruster, throttle) => {
    const sim = await pasted([thruster, constants(["NORMAL", "3"])], [], WEIGHTLESS);
    if (throttle === 1) sim.set("key_a.Pressed", 1);
    sim.step(4);
    expectNear(vectorOf(sim, "thruster_1_body.vel"), [(-50 * 6.25 * 2 * throttle * 4) / 10 / sim.tickRate, 0, 0], 0.01);
  },
);

test("a hoverball lifts the prop that it is welded to, through an old name of its input", async () => {
  const ball = wireEntity("hoverball", { at: [0, 0, 12], strength: 2, wires: { "C: SetZTarget": [3, "1"] } });
  const sim = await pasted([entity({ mass: 1 }), ball, constants(["NORMAL", "150"])], [constraint("Weld", 2, 1)]);
  sim.step(200);
  expect(sim.signal("hoverball_2_body.mass")).toBe(300);
  expectNear(sim.signal(`${cube(1)}.pos.z`), 138, 2);
});

test.each([
  [
    "ranger",
    { range: 90, default_zero: false, hires: true },
    { type: "wireRanger", length: 90, zeroOnMiss: false, period: 0 },
  ],
  [
    "vectorthruster",
    { force: 5, mode: 1, bidir: false },
    { type: "wireVectorThruster", force: 5, frame: "world", reversible: false },
  ],
  [
    "forcer",
    { Length: 40, links: { ForceMul: 9, Reaction: true } },
    { type: "wireForcer", length: 40, multiplier: 9, reaction: true },
  ],
  ["turret", { numbullets: 3 }, { type: "wireTurret", numBullets: 3, direction: [1, 0, 0] }],
  ["gyroscope", { out180: 1 }, { type: "wireGyroscope", signed: true }],
  ["speedometer", {}, { type: "wireSpeedometer" }],
  ["gps", {}, { type: "wireGps" }],
  ["target_finder", { props: true, maxtargets: 2 }, { type: "wireTargetFinder", props: true, maxTargets: 2 }],
  ["button", { toggle: true, value_on: 4 }, { type: "wireButton", toggle: true, valueOn: 4 }],
  ["input", { keygroup: 65, value_off: -1 }, { type: "keyboard", key: "Space", valueOff: -1 }],
  [
    "cameracontroller",
    { AutoMove: true, links: { Vehicles: [2] } },
    { type: "cameraController", autoMove: true, seat: "seat_2" },
  ],
  ["egp", {}, { type: "screen", size: [12, 12], at: [0, 0, 6.05] }],
  ["egp_hud", { links: { egp_hud_vehicles: [2] } }, { type: "screen", hud: true, seat: "seat_2" }],
  [
    "value",
    { value: ["vector:1,2,3", "ANGLE:4,5,6", "string:a\\nb"] },
    { values: [[1, 2, 3], { angle: [4, 5, 6] }, "a\nb"] },
  ],
])("Wiremod's %s keeps its settings, on its own body", async (kind, saved, part) => {
  const { json } = await imported([wireEntity(kind, saved), seat()]);
  expect(json.parts[`${kind}_1`]).toMatchObject({ ...part, on: `${kind}_1_body` });
});

test("a fin's normal is the forward axis of its saved angles", async () => {
  const fin2 = { ang: ang(0, 90, 0), efficiency: 100, pln: 0, lift: "lift_normal" };
  const { json } = await imported([entity({ mods: { fin2 } })]);
  expect(Object.values(json.parts)).toEqual([
    { type: "fin", on: cube(1), direction: [0, 1, 0], efficiency: 100, flat: false, lift: "normal" },
  ]);
});

test("a setting that is out of range, an unknown gate and a wire that cannot fit are reported", async () => {
  const gate = wireEntity("gate", { action: "+", wires: { A: [3, "1"], B: [9, "Out"], Q: [3, "1"] } });
  const { report, json } = await imported([
    wireEntity("ranger", { range: -5 }),
    wireEntity("gate", { action: "toString" }),
    constants(["STRING", "a"]),
    gate,
  ]);
  for (const line of [
    /ranger_1: .*"length" is out of range/,
    /gate_2: .*"toString"/,
    /"A" of gate_4: .*different types/,
    /"B" of.*not in the dupe/,
    /"Q" of.*no such input/,
  ])
    expect(report).toMatch(line);
  expect(json.wires).toBeUndefined();
});

test("a chip starts as after a paste, with its includes and its saved variables", async () => {
  const source = `@inputs In\n@outputs In N\n@persist [V Old]:vector R:array T:table
#include "Lib/My Maths"
if (first()) { print("first") }
if (duped()) { print("р£ " + N + " " + $N + " " + V:y() + Old:z() + R[3, angle]:yaw() + T["k", table][1, string] + In) }
if (dupefinished()) { print(twice(In)) }`;
  const T = { s: { k: { n: ["x"], ntypes: ["s"], stypes: {} } }, stypes: { k: "t" } };
  const _vars = { N: 7, $N: 4, V: vec(1, 2, 3), Old: [4, 5, 6], R: { 1: 1, 3: ang(0, 8, 0) }, T };
  const inc_files = {
    "Lib/My Maths": '#include "../../base"',
    "../../base": "function number twice(X) { return 2 * X }",
  };
  const entities = [chip(source, { _vars, inc_files, wires: { In: [2, "1"] } }), constants(["NORMAL", "21"])];
  expect(
    Object.keys((await imported(entities)).files)
      .slice(1)
      .sort(),
  ).toEqual(["base", "chip_1", "lib/my_maths"].map((name) => `scripts/chip_1/${name}.e2`));
  const sim = await pasted(entities);
  sim.step(2);
  expect(logOf(sim, "chip_1")).toEqual(["р£ 7 3 268x0", "42"]);
});

test("a chip has the welds, the parent and the pose of its own entity, and sees classes and models", async () => {
  const source = `let E = entity()
if (duped()) { print(E:isWeldedTo():name() + "|" + E:parent():name() + "|" + E:hasConstraints() + "|" + round(E:angles():yaw())) }
if (duped() & E:isWeldedTo()) { print(E:isWeldedTo():type() + "|" + E:isWeldedTo():model() + "|" + (E:isWeldedTo():isWeldedTo() == E)) }`;
  const gun = entity({ Class: "acf_gun", Model: "models/gun.mdl" });
  const entities = [gun, chip(source, { angles: [0, 30, 0] }), chip(source, { parent: 1 }), chip(source)];
  const sim = await pasted(entities, [constraint("Weld", 2, 1)]);
  expect([2, 3, 4].map((id) => logOf(sim, `chip_${id}`))).toEqual([
    ["acf_gun_1||1|30", "acf_gun|models/gun.mdl|1"],
    ["|acf_gun_1|0|0"],
    ["||0|0"],
  ]);
});

test("wires carry entities, wirelinks, and the entities of markers", async () => {
  const source = `@inputs [A B]:entity [L G]:wirelink R:array
if (dupefinished()) { print(A:name() + " " + B:name() + " " + L:entity():name() + " " + G["Out", number] + " " + R[2, entity]:name()) }`;
  const wires = { A: [2, "entity"], B: [3, "Entity"], L: [2, "wirelink"], G: [5, "link"], R: [4, "Entities"] };
  const markers = [
    wireEntity("emarker", { links: { mark: 2 } }),
    wireEntity("adv_emarker", { links: { marks: [3, 2] } }),
  ];
  const sim = await pasted([chip(source, { wires }), entity(), ...markers, wireEntity("button", { value_off: 6 })]);
  sim.step(2);
  expect(logOf(sim, "chip_1")).toEqual([`${cube(2)} ${cube(2)} ${cube(2)} 6 ${cube(2)}`]);
});

test("a script can turn a child of a moving body in every tick", async () => {
  const source = "@inputs E:entity\nevent tick() { if (E) { E:setLocalAng(ang(10, curtime() * 90, 20)) } }";
  const entities = [
    entity({ angles: [5, 33, 7] }),
    entity({ parent: 1, at: [9, 0, 0] }),
    chip(source, { parent: 1, wires: { E: [2, "entity"] } }),
  ];
  const sim = await pasted(entities, [], WEIGHTLESS);
  sim.set(`${cube(1)}.vel`, [100, 0, 0]);
  sim.step(60);
  expectNear(vectorOf(sim, `${cube(2)}.pos`), [9 + 6000 / sim.tickRate, 0, 100], 0.05);
});

test("a chip's own entity, its model and a seat's collisions survive a portable save", async () => {
  const source = "@outputs S:string\nevent tick() { S = entity():isWeldedTo():name() + entity():model() }";
  const ghost = seat({ at: [0, 0, -95], mods: { ncEverything: { noWorld: true } } });
  const sim = await pasted(
    [entity({ frozen: true }), chip(source, { Model: "m.mdl" }), ghost],
    [constraint("Weld", 2, 1)],
  );
  const resumed = await Simulation.resume(sim.save());
  onTestFinished(() => resumed.dispose());
  resumed.step(20);
  expect([resumed.resumed, resumed.signal("chip_2.S")]).toEqual(["portable", `${cube(1)}m.mdl`]);
  expect(resumed.signal("seat_3.pos.z")).toBeLessThan(-10);
});
