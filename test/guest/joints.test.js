import { describe, expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { expectNear, expectRatio, faultOf, logOf, SPACE, simulate } from "../support/simulation";

/** A rod on a servo and a ram on a linear servo, both on a frozen post. A gear turns a wheel with the rod. */
const BODIES = {
  post: { box: [4, 4, 4], pos: [0, 0, 100], frozen: true },
  rod: { box: [40, 2, 2], pos: [20, 0, 110], mass: 10 },
  ram: { box: [2, 2, 2], pos: [0, 50, 100], mass: 10 },
  wheel: { sphere: 3, pos: [0, -50, 100], mass: 1 },
};
const JOINTS = {
  hip: { type: "servo", a: "rod", b: "post", at: [0, 0, 110], axis: [0, 1, 0], min: -60, max: 120 },
  lift: { type: "linearServo", a: "ram", b: "post", axis: [0, 0, 1], max: 30 },
  axle: { type: "axis", a: "wheel", b: "post", axis: [1, 0, 0] },
  teeth: { type: "gear", driver: "hip", driven: "axle", ratio: 2 },
};

const machine = (source, { chip, bodies, joints, chips, world, ...rest } = {}) =>
  simulate({
    world: { ...SPACE, ...world },
    bodies: { ...BODIES, ...bodies },
    joints: { ...JOINTS, ...joints },
    chips: { chip: { on: "post", source, ...chip }, ...chips },
    ...rest,
  });

const E2 = { chip: { language: "e2" } };
const inputsOf = (sim) => ["Angle", "Speed", "Torque"].map((input) => sim.signal(`hip.${input}`));

const DRIVERS = {
  ts: `const [hip, lift] = [joint("hip"), joint("lift")];
    onTick(() => { hip.drive(30); lift.drive(12); });
    after(2.5, () => print(hip.angle(), hip.speed(), hip.torque(), lift.length(), lift.force(), joint("axle").angle(),
      ...hip.limits(), ...[lift.anchor(), hip.axis()].flatMap(({ x, y, z }) => [x, y, z])));`,
  e2: `@persist [Hip Lift]:wirelink
    Hip = joint("hip"), Lift = joint("lift")
    event tick() { Hip:jointDrive(30), Lift:jointDrive(12) }
    timer(2.5, function() {
      let A = Lift:jointAnchor(), let X = Hip:jointAxis(), let L = Hip:jointLimits()
      print(Hip:jointAngle(), Hip:jointSpeed(), Hip:jointTorque(), Lift:jointLength(), Lift:jointForce(),
        joint("axle"):jointAngle(), L:x(), L:y(), A:x(), A:y(), A:z(), X:x(), X:y(), X:z())
    })`,
};
DRIVERS.js = DRIVERS.ts;

test.each(["ts", "js", "e2"])("a script in %s drives and reads joints by name", async (language) => {
  const sim = await machine(DRIVERS[language], { chip: { language }, world: { gravity: 600 } });
  sim.step(170);
  expect(faultOf(sim)).toBeUndefined();
  const [angle, speed, torque, length, force, geared, ...geometry] = logOf(sim)[0].split(/\s/).map(Number);
  // Gravity turns the rod about +Y. Each joint yields by its load over the default stiffness of 100,000.
  const load = 10 * 600 * 20 * Math.cos((angle * Math.PI) / 180);
  expectNear([angle, speed, length, geared], [30 + load / 1e5, 0, 12 - 0.06, angle / 2], 0.02);
  expectRatio(torque, -load, 0.01);
  expectRatio(force, 6000, 0.01);
  expectNear(geometry, [-60, 120, 0, 50, 111.94, 0, 1, 0], 0.02);
});

test.each([
  ["ts", 'const [now, goal] = [input("Now", 0), output("Goal", 0)]; onTick(() => { goal.value = 40 - now.value; });'],
  ["e2", "@inputs Now\n@outputs Goal\nevent tick() { Goal = 40 - Now }"],
])("wires connect a script in %s to servos", async (language, source) => {
  const wires = { "chip.Now": "lift.length", "hip.Angle": "chip.Goal", "lift.Length": "hip.angle" };
  const sim = await machine(source, { chip: { language }, wires });
  sim.step(200);
  expectNear([sim.signal("hip.angle"), sim.signal("lift.length")], [20, 20], 0.02);
});

test("a contraption's joints can be read and driven, and keep their four properties", async () => {
  const sim = await machine(`const all = contraption().joints();
    for (const each of all) if (each.type === "servo") each.drive(5, 6, 7);
    print(all.map(({ name }) => name).sort().join(), all.find(({ name }) => name === "hip"));
    print(joint("axle").limits(), joint("lift").limits());`);
  expect(logOf(sim)).toEqual([
    'axle,hip,lift,teeth { name: "hip", type: "servo", a: body("rod"), b: body("post") }',
    "[-Infinity, Infinity] [-Infinity, 30]",
  ]);
  expect(inputsOf(sim)).toEqual([5, 6, 7]);
});

test("in E2, a listed joint and a wirelink from the scene are joints too", async () => {
  const source = `@inputs Ram:wirelink
    foreach (_:number, J:wirelink = entity():joints()) { if (J:jointType() == "servo") { J:jointDrive(5, 6, 7) } }
    Ram:jointDrive(3)
    print(Ram:jointName(), Ram == joint("lift"), joint("hip")["speed", number], entity():joints():count())`;
  const sim = await machine(source, { chip: { language: "e2", inputs: { Ram: "lift" } } });
  expect(logOf(sim)).toEqual(["lift\t1\t0\t4"]);
  expect([...inputsOf(sim), sim.signal("lift.Length")]).toEqual([5, 6, 7, 3]);
});

test("a slider has a speed, although it has no such output", async () => {
  const rail = { type: "slider", a: "ram", b: "post", axis: [0, 0, 1], speed: 7 };
  const sim = await machine('print(joint("lift").speed().toFixed(3))', { joints: { lift: rail } });
  expect(logOf(sim)).toEqual(["7.000"]);
});

test("E2's constraint queries count servos and gears under their own kinds", async () => {
  const source = `let Post = entity():isWeldedTo(), let Rod = Post:isConstrainedTo("servo")
    print(Post:hasConstraints(), Post:hasConstraints("axis"), Rod:name(), Post:isConstrainedTo("linearServo"):name(),
      Rod:isConstrainedTo("gear"):name(), Rod:getConstraints():count())
    Post:constraintBreak("LinearServo")`;
  const sim = await machine(source, E2);
  // The first count includes the chip's own weld.
  expect(logOf(sim)).toEqual(["4\t1\trod\tram\twheel\t3"]);
  expect(["lift", "hip"].map((name) => sim.signal(`${name}.broken`))).toEqual([1, 0]);
});

test.each([
  ["ts", 'joint("hip").drive(1); joint("/hip").drive(2); print(joint("hip").name, joint("lift").name)'],
  [
    "e2",
    `@inputs Own:wirelink
    let Outer = joint("/hip")
    Outer["Angle", number] = 2, Own:jointDrive(1)
    assert(Own == joint("hip") & Own != Outer)
    print(joint("hip"):jointName() + " " + joint("lift"):jointName())`,
  ],
])("a script in %s in a prefab finds its own instance's joints first", async (language, source) => {
  const leg = {
    bodies: { shin: { sphere: 1 } },
    joints: { hip: { type: "servo", a: "shin", b: "post" } },
    chips: { brain: { on: "shin", language, source, inputs: language === "e2" ? { Own: "hip" } : {} } },
  };
  const sim = await machine("", { prefabs: { leg }, instances: { left: { of: "leg" } } });
  expect([faultOf(sim, "left/brain"), logOf(sim, "left/brain")]).toEqual([undefined, ["left/hip lift"]]);
  expect([sim.signal("left/hip.Angle"), sim.signal("hip.Angle")]).toEqual([1, 2]);
});

describe("drive", () => {
  test("sets an omitted input to 0, unless that input is wired", async () => {
    const source = 'const hip = joint("hip"); hip.drive(1, 2); onTick(() => hip.drive(4));';
    const sim = await machine(source, { joints: { hip: { ...JOINTS.hip, inputs: { Torque: 9 } } } });
    expect(inputsOf(sim)).toEqual([1, 2, 0]);
    sim.add({ wires: { "hip.Torque": "ram.mass" } });
    sim.step(2);
    expect([faultOf(sim), ...inputsOf(sim)]).toEqual([undefined, 4, 0, 10]);
  });

  test.each([
    ["ts", 'joint("hip").drive(1, 2)'],
    ["e2", 'joint("hip"):jointDrive(1, 2)'],
  ])("in %s refuses a value for a wired input", async (language, call) => {
    const source = language === "e2" ? `event tick() { ${call} }` : `onTick(() => ${call})`;
    const sim = await machine(source, { chip: { language }, wires: { "hip.Speed": "ram.mass" } });
    sim.step();
    expect(faultOf(sim).message).toContain('"hip.Speed" cannot be driven: it is wired to ram.mass');
    expect(inputsOf(sim)).toEqual([0, 10, 0]);
  });

  test("has no effect in a run that faults, or in a reload's trial", async () => {
    const sim = await machine('onTick(() => { joint("hip").drive(9); throw new Error("late"); })');
    sim.step();
    expect(faultOf(sim).message).toContain("late");
    expect(sim.reload("chip", 'onTick(() => joint("hip").drive(8))').ok).toBe(true);
    expect(inputsOf(sim)).toEqual([0, 0, 0]);
    sim.step();
    expect(inputsOf(sim)).toEqual([8, 0, 0]);
  });

  test("drops all of its values, with a warning, if one is not finite", async () => {
    const sim = await machine('joint("hip").drive(1, 2, 3); joint("hip").drive(4, 0 / 0);');
    expect(inputsOf(sim)).toEqual([1, 2, 3]);
    expect(logOf(sim)).toEqual([expect.stringMatching(/^warning: .*:1: The joint "hip" was not driven/)]);
  });

  test("goes on bit for bit after a restore and after a save", async () => {
    const sim = await machine('const hip = joint("hip"); onTick(() => hip.drive(hip.angle() + 3, 10))');
    sim.step(5);
    const [snapshot, bytes] = [sim.snapshot(), sim.save()];
    sim.step(20);
    const hash = sim.hash();
    sim.restore(snapshot);
    const resumed = await Simulation.resume(bytes, { trusted: true });
    for (const each of [sim, resumed]) each.step(20);
    expect([sim.hash(), resumed.hash()]).toEqual([hash, hash]);
    resumed.dispose();
  });
});

test("a wirelink's write to a wired input gives one warning", async () => {
  const source = 'event tick() { let Hip = joint("hip"), Hip["Angle", number] = 5 }';
  const sim = await machine(source, { ...E2, wires: { "hip.Angle": "ram.mass" } });
  sim.step(3);
  expect(logOf(sim)).toEqual([expect.stringContaining("sets hip.Angle, but the wire from ram.mass overwrites it")]);
});

test("a broken joint can still be found and read, and a removed one cannot", async () => {
  const source = 'const lift = joint("lift"); onTick(() => { print(lift.isValid()); lift.length(); })';
  const sim = await machine(source);
  sim.step();
  sim.set("lift.broken", 1);
  expect(sim.reload("chip", source).ok).toBe(true);
  sim.step();
  sim.remove("lift");
  sim.step();
  expect(logOf(sim)).toEqual(["true", "false", "false"]);
  expect(faultOf(sim).message).toContain('The joint "lift" has been removed');
});

const FOREIGN = { bodies: { rod: { ...BODIES.rod, owner: "blue" } } };

test.each([
  ['joint("hpi")', 'There is no joint "hpi". Did you mean "hip"?'],
  ['joint("rod")', '"rod" is a body, not a joint. There are: hip, lift, axle, teeth.'],
  ['joint("lift").angle()', "has the type linearServo, so it has no angle. It has: length, speed, force"],
  ['joint("axle").drive(1)', "has the type axis, so it cannot be driven"],
  ['joint("teeth").anchor()', "has no anchor"],
  ['joint("teeth").limits()', "has no limits"],
  ['joint("hip").drive({ angle: 1 })', "drive takes one to three numbers"],
  ['joint("hip").drive([][0])', "drive takes one to three numbers"],
  ['joint("hip").drive(1)', 'The joint "hip" has another owner', FOREIGN],
  ['joint("hip").torque()', 'The joint "hip" has another owner', FOREIGN],
  ['joint("hip")', '"find" functions are switched off', { chip: { disable: ["find"] } }],
  ['joint("hip").drive(1)', '"push" functions are switched off', { chip: { disable: ["push"] } }],
  ['joint("hpi")', 'There is no joint "hpi". Did you mean "hip"?', E2],
  ["nowirelink():jointAngle()", "The wirelink has no target", E2],
  ['joint("hip"):jointDrive(1)', 'The joint "hip" has another owner', { ...E2, ...FOREIGN }],
])("`%s` faults with: %s (%#)", async (source, message, setup = {}) => {
  const sim = await machine(source, setup);
  expect(faultOf(sim)).toMatchObject({ kind: "error", line: 1, message: expect.stringContaining(message) });
  expect(inputsOf(sim)).toEqual([0, 0, 0]);
});
