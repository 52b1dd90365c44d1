import { expect, test } from "vitest";
import { expectNear, vectorOf } from "../../support/simulation";
import { chip, constraint, encodePhy, entity, vec, wireEntity } from "./encoder";
import { cube, imported, pasted } from "./importing";

const corners = (x, y, z) => [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]);
const tetrahedron = (x) => [
  [x, 0, 0],
  [x + 6, 0, 0],
  [x, 6, 0],
  [x, 0, 6],
];

test("a prop keeps its pose, mass, material, colour, gravity and frozen state", async () => {
  const { json, report } = await imported({
    1: entity({
      at: [1, 2, 3],
      angles: [10, 20, 30],
      frozen: true,
      mass: 55.5,
      CollisionGroup: 20,
      BoneMods: { 0: { physprops: { Material: "jeeptire", GravityToggle: false } } },
      mods: { colour: { Color: { r: 255, g: 128, b: 0, a: 0 } } },
    }),
    2: entity({ at: [50, 0, 0] }),
  });
  expect(json.bodies[cube(1)]).toMatchObject({
    ...{
      box: [12, 12, 12],
      pos: [1, 2, 103],
      angles: [10, 20, 30],
      mass: 55.5,
      material: "jeeptire",
      color: "#ff8000",
    },
    ...{ frozen: true, gravity: false, layers: [], mask: ["world"], visuals: [] },
  });
  expect(json.materials).toEqual({ jeeptire: { like: "rubber", friction: 1.337 } });
  expect(Object.keys(json.bodies[cube(2)])).toEqual(["box", "pos", "mass", "material", "entityModel"]);
  expect(report).toBe("");
});

test.each([
  ["models/sprops/rectangles_thin/size_2/rect_12x48x1_5.mdl", { box: [48, 12, 1.5], mass: 24 }, /^$/],
  ["models/sprops/cylinders/size_3/cylinder_6x18.mdl", { cylinder: { radius: 3, height: 18 }, mass: 24 }, /^$/],
  ["models/hunter/blocks/cube1x2x05.mdl", { box: [47.45, 94.9, 23.725] }, /mass/],
  [
    "models/sprops/trans/wheel_a/t_wheel30.mdl",
    { shapes: [{ cylinder: { radius: 15 }, angles: [0, 0, 90] }] },
    /solid/,
  ],
  ["models/somebody/sofa.mdl", { box: [12, 12, 12] }, /sofa_1: The model's size is not known/],
])("without .phy files, %s has the size in its name or a reported guess", async (Model, body, guess) => {
  const { json, report } = await imported({ 1: entity({ Model }) });
  expect(Object.values(json.bodies)).toMatchObject([body]);
  expect(report).toMatch(guess);
});

test("a .phy file gives hulls, a mass and a material, from any folder on the model's path", async () => {
  const models = {
    "models/mine/crate.phy": encodePhy([corners(10, 5, 2)], { mass: 7, surface: "Wood_Crate" }),
    "pair.phy": encodePhy([tetrahedron(0), tetrahedron(20)]),
    "mine/cut.phy": encodePhy([tetrahedron(0)]).subarray(0, 120),
  };
  const props = ["crate", "pair", "cut"].map((name, i) =>
    entity({ Model: `Models/Mine/${name}.mdl`, at: [100 * i, 0, 0] }),
  );
  const { json, guessed } = await imported(props, [], { models });
  expect(json.bodies.crate_1).toMatchObject({ box: [20, 10, 4], mass: 7, material: "wood" });
  expect(json.bodies.pair_2.shapes).toEqual([{ hull: "models/pair.obj" }, { hull: "models/pair_2.obj" }]);
  expect(guessed[0]).toBe("cut_3: The model's .phy file was not used, because it is cut short or damaged.");
  const sim = await pasted(props, [], { models, height: 1 });
  sim.step(30);
  expectNear(sim.signal("pair_2.pos.z"), 0, 0.1);
});

test("Make Spherical gives a sphere and a mass, and a stated mass wins", async () => {
  const mods = { MakeSphericalCollisions: { enabled: true, radius: 9, mass: 80, obbcenter: vec() } };
  const { json } = await imported({ 1: entity({ mods }), 2: entity({ mods, mass: 5, at: [50, 0, 0] }) });
  expect(Object.values(json.bodies)).toMatchObject(
    [80, 5].map((mass) => ({ sphere: 9, mass, visuals: [{ box: [12, 12, 12] }] })),
  );
});

test("a frozen child falls with its parent, and a cycle of parents is cut", async () => {
  const entities = {
    1: entity({ parent: 2 }),
    2: entity({ at: [0, 30, 0], parent: 1 }),
    3: entity({ at: [5, 0, 0], parent: 1, frozen: true }),
  };
  expect((await imported(entities)).dropped).toEqual([
    `${cube(2)}: The entity's parent would close a cycle of parents.`,
  ]);
  const sim = await pasted(entities);
  sim.step(10);
  const z = 100 - (600 * 55) / sim.tickRate ** 2;
  expectNear(
    [vectorOf(sim, `${cube(2)}.pos`), vectorOf(sim, `${cube(3)}.pos`)],
    [
      [0, 30, z],
      [5, 0, z],
    ],
    1e-3,
  );
});

test("an unknown entity is a plain body that keeps its joints, and each loss is reported", async () => {
  const engine = entity({
    Class: "acf_engine",
    at: [20, 0, 0],
    wires: { Throttle: [1, "Out"] },
    mods: { FuelLink: {} },
  });
  const { json, dropped } = await imported({ 1: entity(), 2: engine }, [
    constraint("Weld", 1, 2),
    constraint("Pulley", 1, 2),
    constraint("Weld", 1, 9),
  ]);
  expect(Object.values(json.joints)).toEqual([{ type: "weld", a: cube(1), b: "acf_engine_2" }]);
  expect(dropped).toEqual([
    `constraint 2 on ${cube(1)}: Constraints of the type "Pulley" are not supported.`,
    `constraint 3 on ${cube(1)}: One of the constraint's entities is not in the dupe.`,
    'acf_engine_2: The modifier "FuelLink" is not supported.',
    "acf_engine_2: The class acf_engine is not supported, so the entity is a plain body.",
    'input "Throttle" of acf_engine_2: The wire is left out, because it leads to a plain body.',
  ]);
});

test("a dupe that would start in the ground is raised, and a guessed shape does not collide with a body that it is inside", async () => {
  const sofa = (x) => entity({ Model: "models/sofa.mdl", at: [x, 0, 0] });
  const { json } = await imported(
    { 1: entity(), 2: sofa(8), 3: sofa(-12), 4: entity({ at: [0, 9, 0], parent: 1 }) },
    [],
    { height: 2 },
  );
  expect(json.bodies[cube(1)].pos).toEqual([0, 0, 6]);
  expect(Object.values(json.joints).filter(({ type }) => type === "noCollide")).toEqual([
    { type: "noCollide", a: cube(1), b: "sofa_2" },
  ]);
});

test.each([
  [undefined, true, [false, false, true]],
  [undefined, false, [true, false, true]],
  ["fixed", true, [true, true, true]],
  ["free", false, [false, false, false]],
])("with the base %s, a vehicle that is wholly frozen (%s) has the frozen states %j", async (base, frozen, wanted) => {
  const seat = entity({ Class: "prop_vehicle_prisoner_pod", parent: 1 });
  const entities = [
    entity({ frozen: true }),
    entity({ at: [20, 0, 0], frozen }),
    entity({ at: [90, 0, 0], frozen: true }),
    seat,
  ];
  const { json } = await imported(entities, [constraint("Ballsocket", 1, 2)], { base });
  expect(Object.values(json.bodies).map((body) => body.frozen === true)).toEqual(wanted);
});

test("no player's name or Steam ID reaches the output, except in a script's text", async () => {
  const id = "STEAM_0:1:2345";
  const { files, report, json } = await imported(
    {
      1: chip('@persist [Owner Id Kept Coder]:string List:array\n#include "example_builder/lib"', {
        _name: "Example Builder's car",
        code_author: { name: "Second Author", steamID: id },
        inc_files: { "example_builder/lib": "" },
        _vars: {
          Owner: "example builder",
          Id: id,
          Kept: "red",
          Coder: "by Second Author",
          List: ["76561190000000001"],
        },
      }),
      2: wireEntity("value", {
        value: [{ DataType: "STRING", Value: id }],
        mods: { WireName: { name: "ExampleBuilder" } },
      }),
      3: entity({ Model: "models/examplebuilder/examplebuilder.mdl", Class: "examplebuilder_gun", mods: { [id]: {} } }),
    },
    [constraint("Example Builder", 1, 2)],
  );
  expect(JSON.stringify([files, report])).not.toMatch(/builder|author|steam_|7656/i);
  expect(json.chips.chip_1.duped).toEqual({ Kept: "red" });
});
