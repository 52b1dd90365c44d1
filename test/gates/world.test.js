import { expect, test } from "vitest";
import { circuit, gate, outputOf } from "../support/gates";
import { DEG, expectNear, SLAB, SLAB_MOMENTS } from "../support/simulation";

const CUBE = { box: [10, 10, 10], mass: 10 };

test("entity gates read a body in its own frame", async () => {
  const on = (action, inputs) => gate(action, { Ent: "slab", ...inputs });
  const sim = await circuit(
    {
      local: on("entity_wor2loc", { Vec: [0, 10, 100] }),
      speed: on("entity_vell"),
      turned: on("entity_loc2worang", { Ang: [10, 20, 0] }),
      radius: on("entity_radius"),
      color: on("entity_clr"),
      heading: gate("entity_heading", { Entity: "slab", Position: [-5, 0, 105] }),
      id: gate("entity_entid", { A: "slab" }),
      body: gate("entity_id2ent"),
      listed: gate("array_find_ENTITY", { R: '[1,{"entity":"slab"}]', Value: "slab" }),
      exists: gate("entity_isvalid", { A: "slab" }),
    },
    { "body.A": "id.Out" },
    { bodies: { slab: { ...SLAB, angles: [0, 90, 0], vel: [3, 0, 0], color: "#ff8000" } } },
  );
  sim.step();
  const signals = sim.signals();
  expectNear(
    [
      ...["local", "speed", "turned", "radius", "color", "exists"].map((name) => outputOf(signals, name)),
      outputOf(signals, "heading", "Heading"),
    ],
    [[10, 0, 0], [0, -3, 0], [10, 110, 0], Math.hypot(24, 12, 6), [255, 128, 0], 1, [90, 45, 0]],
    1e-3,
  );
  expect([signals["body.Out"], signals["listed.Out"]]).toEqual(["slab", 2]);
  sim.remove("slab");
  sim.step();
  expect([sim.signal("exists.Out"), sim.signal("radius.Out")]).toEqual([0, 0]);
});

test.each([
  ["entity_applyf", { Vec: [0, 500, 0] }, "vel.y", 5],
  ["entity_applyof", { Vec: [0, 50, 0], Offset: [10, 0, 100] }, "angVelVector.z", (500 / SLAB_MOMENTS[2]) * DEG],
  ["entity_applytorq", { Vec: [600, 0, 0] }, "angVelVector.x", (600 / SLAB_MOMENTS[0]) * DEG],
  ["entity_applyaf", { Ang: [600, 0, 0] }, "angVelVector.y", (600 / SLAB_MOMENTS[1]) * DEG],
  ["entity_setvelocity", { Vec: [0, 0, 1e300] }, "vel.z", 4000],
  ["entity_setanglevelocity", { Vec: [0, 0, 30] }, "angVelVector.z", 30],
  ["entity_setmass", { Val: 1e9 }, "mass", 50_000],
])("%s changes only a body of the gate's owner", async (action, inputs, signal, wanted) => {
  const sim = await circuit(
    {
      own: gate(action, { Ent: "mine", ...inputs }, { on: "mount" }),
      other: gate(action, { Ent: "theirs", ...inputs }, { on: "mount" }),
    },
    {},
    {
      bodies: { mount: { ...CUBE, owner: "a" }, mine: { ...SLAB, owner: "a" }, theirs: { ...SLAB, pos: [500, 0, 0] } },
    },
  );
  const before = sim.signal(`theirs.${signal}`);
  sim.step();
  expectNear([sim.signal(`mine.${signal}`), sim.signal(`theirs.${signal}`)], [wanted, before], 1e-2);
  expect(sim.report().warnings).toEqual([expect.stringMatching(/"other".*"theirs".*another owner/)]);
});

test("a high-speed gate cannot reach the cells of another owner's part", async () => {
  const sim = await circuit(
    { ram: gate("ram8", {}, { on: "cube" }), g: gate("highspeed_write", { Clk: 1, Memory: "ram", Data: 1 }) },
    {},
    { bodies: { cube: { ...CUBE, owner: "a" } } },
  );
  sim.step();
  sim.set("ram.Data", 5);
  sim.step();
  expect([sim.signal("g.Out"), sim.signal("ram.Out"), sim.report().warnings.length]).toEqual([0, 0, 1]);
});

test("ranger gates trace rays and boxes", async () => {
  const sim = await circuit(
    {
      ray: gate("rd_trace", { Startpos: [0, 0, 200], Endpos: [0, 0, -200] }),
      box: gate("rd_hull_ang", { Angle: [90, 0, 0], Size: [8, 8, 8], Parent: "cube" }),
      hitBody: gate("rd_entity"),
      rayLength: gate("rd_distance"),
      boxLength: gate("rd_distance"),
      ground: gate("rd_hitworld"),
    },
    { "hitBody.A": "ray.Out", "rayLength.A": "ray.Out", "boxLength.A": "box.Out", "ground.A": "box.Out" },
    { world: { ground: true }, bodies: { cube: { ...CUBE, pos: [0, 0, 50] } } },
  );
  sim.step();
  expect(sim.signal("hitBody.Out")).toBe("cube");
  expectNear(
    ["rayLength", "boxLength", "ground"].map((name) => sim.signal(`${name}.Out`)),
    [145, 46, 1],
    1e-3,
  );
});

test("a find gate searches at most once a second", async () => {
  const sim = await circuit(
    {
      cone: gate("find_incone", { Clk: 1, Direction: [1, 0, 0], Filter: "^PROP_%a+$" }),
      box: gate("find_inbox", { Clk: 1, Min: [50, 50, 50], Max: [-50, 150, -50] }),
      first: gate("array_read_ENTITY", { Index: 1 }),
    },
    { "first.R": "box.Entities" },
    { bodies: { ahead: { ...CUBE, pos: [100, 0, 0] }, beside: { ...CUBE, pos: [0, 100, 0] } } },
  );
  sim.step();
  expect([sim.signal("cone.Count"), sim.signal("first.Out")]).toEqual([1, "beside"]);
  sim.remove("ahead");
  sim.step(66);
  expect(sim.signal("cone.Count")).toBe(1);
  sim.step();
  expect(sim.signal("cone.Count")).toBe(0);
});

test("player gates follow a player into a seat", async () => {
  const sim = await circuit({
    ann: { type: "player", at: [200, 0, 0] },
    chair: { type: "seat", inputs: { Driver: "ann" } },
    driver: gate("entity_driver", { Ent: "chair" }),
    seated: gate("player_invehicle", { Ent: "ann" }),
    notPlayer: gate("entity_isplayer", { Ent: "chair" }),
    players: gate("sv_numplayers"),
  });
  sim.step(2);
  expect(["driver", "seated", "notPlayer", "players"].map((name) => sim.signal(`${name}.Out`))).toEqual([
    "ann",
    1,
    0,
    1,
  ]);
});

test("a gate in an instance names its own bodies and parts", async () => {
  const rig = {
    bodies: { cube: CUBE },
    parts: {
      mass: gate("entity_mass", { Ent: "cube" }),
      ram: gate("ram8"),
      writer: gate("highspeed_write", { Clk: 1, Memory: "ram" }),
    },
  };
  const sim = await circuit({}, {}, { prefabs: { rig }, instances: { a: { of: "rig" } } });
  sim.step();
  expect([sim.signal("a/mass.Out"), sim.signal("a/writer.Out")]).toEqual([10, 1]);
});
