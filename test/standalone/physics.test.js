import { describe, expect, test } from "vitest";
import { BodyIds } from "../../runtime/game-physics/body-ids";
import { gameCalls } from "../../runtime/game-physics/calls";
import { ChipRuntime, defineApi } from "../../runtime/standalone/index";
import { WorldExtension } from "../../runtime/world/extension";
import { fakePhysics } from "../support/game-physics";
import { faultIn, logOf, runtimeWith } from "../support/standalone";

const PUSH_UP = "onTick(() => body().applyForce(vec(0, 0, 10)))";

/** A runtime whose chip "chip" is on the body "crate". */
async function onCrate(source, { crate = {}, others = {}, overrides, language, ...options } = {}) {
  const physics = fakePhysics({ crate, ...others }, overrides);
  const chips = await runtimeWith({ chip: { source, language, on: "crate" } }, { physics, ...options });
  return { chips, physics };
}

const textOf = (chips, chip) => logOf(chips, chip).map((line) => line.text ?? line);
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const partsOf = (chips, name) => ["x", "y", "z"].map((axis) => chips.signal(`${name}.${axis}`));

/** Turned 90° to the left. */
const YAW_90 = { w: Math.SQRT1_2, x: 0, y: 0, z: Math.SQRT1_2 };

describe("reads", () => {
  test("a script and the signals see a body in the scripts' units", async () => {
    const crate = { pos: { x: 10, y: 20, z: 30 }, rot: YAW_90, angVel: [Math.PI, 0, 0], massCenter: [5, 0, 0] };
    const { chips } = await onCrate(
      `output("Pos", body().pos()); output("Centre", body().massCenter()); output("Spin", body().angVelVector());
       output("Inertia", body().inertia()); output("G", gravity()); output("Mass", body().mass());`,
      { crate },
    );
    for (const name of ["chip.Pos", "crate.pos"]) expect(partsOf(chips, name)).toEqual(near([10, 15, 30]));
    for (const name of ["chip.Spin", "crate.angVelVector"]) expect(partsOf(chips, name)).toEqual(near([0, -180, 0]));
    expect(partsOf(chips, "chip.Centre")).toEqual([10, 20, 30]);
    expect(partsOf(chips, "chip.Inertia")).toEqual(near([1000, 2000, 2500].map((moment) => moment * 0.0254 ** 2)));
    expect(chips.signals()).toMatchObject({ "chip.G": 600, "chip.Mass": 10, "crate.angles.yaw": expect.closeTo(90) });
    expect(() => chips.set("crate.pos.z", 1)).toThrow("can only be read");
  });

  test.each([0, -1, 5e-324, 2.5, 1e300])("a game's id may be %d", async (id) => {
    const { chips, physics } = await onCrate(PUSH_UP, { crate: { id } });
    chips.step();
    expect(physics.impulses).toEqual([[id, [0, 0, 10], [0, 0, 0]]]);
  });

  test("ports, queries, commands and events carry bodies by name", async () => {
    const marked = [];
    const api = defineApi({
      functions: {
        nearest: { returns: "body", query: () => "ball" },
        mark: { params: { target: "body" }, command: ({ target }) => void marked.push(target) },
      },
      events: { seen: { target: "body" } },
    });
    const { chips } = await onCrate(
      `const target = input("Target", body()); const out = output("Out", body());
       onEvent("seen", (e) => mark(e.target));
       onTick(() => { out.value = nearest(); mark(target.value); });`,
      { api, others: { ball: {}, door: {} } },
    );
    chips.set("chip.Target", "door");
    chips.emit("chip", "seen", { target: "ball" });
    chips.step();
    expect([marked, chips.signal("chip.Out")]).toEqual([["ball", "door"], "ball"]);
    expect(() => chips.set("chip.Target", "dor")).toThrow('There is no body "dor"');
  });

  test("a wire follows a body's signal, and is removed with the body", async () => {
    const { chips, physics } = await onCrate('input("In", -1)', { others: { ball: { pos: [0, 0, 7] } } });
    chips.wire("chip.In", "ball.pos.z");
    chips.step();
    expect(chips.signal("chip.In")).toBe(7);
    physics.remove("ball");
    chips.step();
    expect(chips.signal("chip.In")).toBe(-1);
  });

  test("a contraption's totals follow the parallel axis theorem", async () => {
    const { chips } = await onCrate(
      `const all = contraption(); output("Mass", all.mass()); output("Centre", all.massCenter());
       output("Inertia", all.inertia()); print(all.bodies().join(), all.joints().length);`,
      { others: { ball: { mass: 30, pos: [40, 0, 0], rot: YAW_90 } }, overrides: { joined: (id) => [1 - id] } },
    );
    const offset = 10 * 30 ** 2 + 30 * 10 ** 2;
    expect([chips.signal("chip.Mass"), ...partsOf(chips, "chip.Centre")]).toEqual(near([40, 30, 0, 0]));
    expect(partsOf(chips, "chip.Inertia")).toEqual(
      near([3000, 3000 + offset, 5000 + offset].map((i) => i * 0.0254 ** 2)),
    );
    expect(textOf(chips)[0]).toContain('body("crate"),body("ball") 1');
  });

  test("E2 gets a box from the inertia, the limits and the owner", async () => {
    // A uniform box of 10 kg and 6 × 12 × 24 units.
    const inertia = [12 ** 2 + 24 ** 2, 6 ** 2 + 24 ** 2, 6 ** 2 + 12 ** 2].map((sum) => (10 * sum) / 12);
    const { chips } = await onCrate(
      `@strict\n@outputs Size:vector Limit Mine Held\nlet E = entity():isWeldedTo()
       Size = E:boxSize(), Limit = speedLimit(), Mine = E:owner() == owner(), Held = E:isPlayerHolding()`,
      { language: "e2", crate: { inertia }, overrides: { speedLimit: 250 } },
    );
    chips.step();
    expect(faultIn(chips)).toBeFalsy();
    expect(partsOf(chips, "chip.Size")).toEqual(near([6, 12, 24]));
    expect(chips.signals()).toMatchObject({ "chip.Limit": 250, "chip.Mine": 1, "chip.Held": 0 });
  });

  test.each([
    ["body().setPos(vec(0, 0, 0))", 'The "edit" functions are switched off'],
    ["ranger(10)", 'The "ranger" functions are switched off'],
    ['findByName("*")', 'The "find" functions are switched off'],
    ['body("crat")', 'There is no body "crat"'],
  ])("%s throws an error that the script can catch", async (call, message) => {
    const { chips } = await onCrate(`try { ${call} } catch (error) { print(error.message) }`);
    expect(textOf(chips)[0]).toContain(message);
  });

  test("each call has the stub and the family of the world's call of that name", () => {
    const { calls } = new WorldExtension();
    const shape = ({ stub, returns, family }) => ({ stub, returns, family });
    for (const [name, call] of Object.entries(gameCalls())) expect(shape(call), name).toEqual(shape(calls[name]));
  });
});

describe("pushes", () => {
  test("a run reads its pushes at once, and the game gets their sum in the world frame", async () => {
    const { chips, physics } = await onCrate(
      `const b = body(); b.applyForce(vec(10, 0, 0)); b.applyOffsetForce(vec(0, 0, 20), vec(3, 0, 0));
       b.applyTorque(vec(500, 0, 0)); output("Vel", b.vel()); output("Spin", b.angVelVector());`,
      { crate: { rot: YAW_90 } },
    );
    // r × J is −60 about the world's Y, which is the body's X.
    expect(physics.impulses).toEqual([[0, [10, 0, 20], near([0, 440, 0])]]);
    expect(partsOf(chips, "chip.Vel")).toEqual(near([1, 0, 2]));
    expect(partsOf(chips, "chip.Spin")).toEqual(near([(440 / 1000) * (180 / Math.PI), 0, 0]));
  });

  test("a later chip in the tick sees what the game reports after the earlier chip's commit", async () => {
    const { chips } = await onCrate(PUSH_UP);
    chips.add("later", { source: 'const v = output("V", 0); onTick(() => { v.value = body("crate").vel().z; })' });
    chips.step();
    expect(chips.signal("later.V")).toBe(1);
  });

  test("no push of a fault, a trial, a refused reload or a failed add reaches the game", async () => {
    const push = "body().applyForce(vec(1, 0, 0));";
    const { chips, physics } = await onCrate(`onTick(() => { ${push} throw new Error("no"); })`);
    chips.step();
    expect(chips.reload("chip", `${push} onTick(() => { throw new Error("no"); })`).ok).toBe(false);
    expect(chips.reload("chip", `onTick(() => { ${push} })`).ok).toBe(true);
    expect(() => chips.add("other", { source: push, on: "crate", inputs: { Missing: 1 } })).toThrow("Missing");
    expect(physics.impulses).toEqual([]);
  });

  test("a run that the budget cuts short pushes nothing", async () => {
    const source = "onTick(() => { body().applyForce(vec(1, 0, 0)); for (let i = 0; i < 1e4; i++); })";
    const { chips, physics } = await onCrate(source, { budget: 20_000 });
    chips.step();
    expect([faultIn(chips) ?? null, physics.impulses]).toEqual([null, []]);
  });

  test("a chip may push only its owner's bodies", async () => {
    const { chips, physics } = await onCrate('body().applyForce(vec(1, 0, 0)); body("ball").applyForce(vec(1, 0, 0))', {
      crate: { owner: "red" },
      others: { ball: { owner: "blue" } },
    });
    expect([faultIn(chips).message, physics.impulses]).toEqual([
      expect.stringContaining('"ball" has another owner'),
      [],
    ]);
  });

  test("any number of pushes leaves a body within the limits", async () => {
    const { physics } = await onCrate(
      "for (let i = 0; i < 50; i++) { body().applyForce(vec(1e300, 0, 0)); body().applyTorque(vec(0, 1e300, 0)); }",
      { crate: { vel: [40, 0, 0] }, overrides: { speedLimit: 100, spinLimit: 3 } },
    );
    expect(physics.impulses).toEqual([[0, near([10 * 60, 0, 0]), near([0, 2000 * 3, 0])]]);
  });

  test("a push does not brake a body that the game has taken past the limit", async () => {
    const { physics } = await onCrate("body().applyForce(vec(-10, 0, 0))", { crate: { vel: [9000, 0, 0] } });
    expect(physics.named("crate").vel).toEqual([8999, 0, 0]);
  });

  test.each([
    [{ frozen: true }, []],
    [{ mass: 0 }, []],
    [{ fixedRotation: true }, [[0, [10, 0, 0], [0, 0, 0]]]],
    [{ inertia: [0, 0, 0] }, [[0, [10, 0, 0], [0, 0, 0]]]],
  ])("a body with %j gets only the pushes that it can respond to", async (crate, impulses) => {
    const { chips, physics } = await onCrate(
      `body().applyForce(vec(10, 0, 0)); body().applyForce(vec(NaN, 0, 0)); body().applyTorque(vec(1, 2, 3));
       output("Spin", body().angVelVector());`,
      { crate },
    );
    expect([physics.impulses, partsOf(chips, "chip.Spin")]).toEqual([impulses, [0, 0, 0]]);
  });
});

describe("a game's mistakes", () => {
  test.each([
    [{ motion: undefined }, "physics.motion: Expected a function"],
    [{ gravity: { x: 0, y: -9.81, z: 0 } }, "physics.gravity: Expected a number, not an object"],
    [{ speedLimit: -1 }, "physics.speedLimit: Must be more than 0"],
  ])("create refuses a physics with %j", async (overrides, message) => {
    await expect(ChipRuntime.create({ tickRate: 60, physics: fakePhysics({}, overrides) })).rejects.toThrow(message);
  });

  test.each([
    [
      { vel: [0, Number.NaN, 0] },
      'physics.motion gave a bad value for the body "crate": vel.y must be a finite number, not NaN',
    ],
    [{ pos: [1, 2] }, "pos must be { x, y, z } or a list of three numbers, not a list of 2"],
    [{ rot: [0, 0, 0, 1] }, "rot must be a quaternion { w, x, y, z }"],
    [{ rot: { w: 0, x: 0, y: 0, z: 0 } }, "the length of rot must be 1, not 0"],
    [{ mass: -1 }, 'physics.describe gave a bad value for the body "crate": mass must be 0 or more'],
    [{ inertia: 5 }, "inertia must be { x, y, z }"],
    [{ owner: 7 }, "owner must be a string, not 7"],
  ])("a body with %j halts only the chips that use it", async (damage, message) => {
    const { chips, physics } = await onCrate(PUSH_UP, { others: { ball: {} } });
    chips.add("reader", { source: 'onTick(() => { try { body("crate").pos(); } catch {} })' });
    chips.add("other", { source: `input("In", 0); ${PUSH_UP}`, on: "ball" });
    chips.wire("other.In", "crate.mass");
    Object.assign(physics.named("crate"), damage);
    chips.step(2);
    for (const chip of ["chip", "reader"]) expect(faultIn(chips, chip).message).toContain(message);
    expect(() => chips.signal("crate.pos.z")).toThrow(message);
    expect(chips.report().warnings).toEqual([expect.stringContaining(message)]);
    expect(chips.signals()).toMatchObject({ "ball.vel.z": 2, "other.In": 0 });
  });

  test.each([
    ["applyImpulse", () => [][0].x, "physics.applyImpulse threw an error for the body"],
    ["motion", async () => ({}), "not a promise"],
    ["find", () => "crate", "the result must be a body's id"],
    ["cast", () => ({ fraction: 12, normal: [0, 0, 1] }), "fraction must be at most 1, not 12"],
    ["cast", (ray) => void ray.charge(-1), "the charge must be 0 or more, not -1"],
    ["cast", () => false, "physics.cast gave a bad value"],
    ["gravity", Number.NaN, "gravity must be a finite number"],
  ])("a faulty %s halts the chip with the cause", async (member, value, message) => {
    const { chips, physics } = await onCrate(`onTick(() => ranger(10)); ${PUSH_UP}`, { overrides: { cast() {} } });
    physics[member] = value;
    chips.step();
    expect(faultIn(chips).message).toContain(message);
  });

  test.each(["motion", "applyImpulse"])("%s cannot step the runtime", async (member) => {
    const { chips, physics } = await onCrate(PUSH_UP);
    physics[member] = () => chips.step();
    chips.step();
    expect([chips.ticks, faultIn(chips).message]).toEqual([1, expect.stringContaining(`physics.${member} threw`)]);
  });
});

describe("identity", () => {
  const COUNTER = `const kept = persist("kept", { n: 0 }); const n = output("N", 0);
    onTick(() => { n.value = ++kept.n; body().applyForce(vec(0, 0, 10)); });`;

  test("a chip halts when its carrier is removed, and a reload revives it on a new body of that name", async () => {
    const { chips, physics } = await onCrate(COUNTER);
    chips.step();
    physics.remove("crate");
    chips.step();
    expect(faultIn(chips).message).toBe('The body "crate", which carries this chip, has been removed');
    physics.add("crate", { id: 9 });
    expect(chips.reload("chip").ok).toBe(true);
    chips.step();
    expect([chips.signal("chip.N"), physics.impulses.map(([id]) => id)]).toEqual([2, [0, 9]]);
  });

  test("a body that the game has removed is invalid, even if another body gets its id", async () => {
    const source =
      'const ball = body("ball"); const ok = output("Ok", 1); onTick(() => { ok.value = +ball.isValid(); })';
    const { chips, physics } = await onCrate(source, { others: { ball: { id: 1 } } });
    physics.add("door", { id: 1 });
    chips.step();
    expect(chips.signal("chip.Ok")).toBe(0);
  });

  test.each([true, false])("a save maps bodies by name to a world with other ids (trusted: %s)", async (trusted) => {
    const source = `const kept = persist("kept", { target: null }); kept.target ??= body("ball");
      onTick(() => { body().applyForce(vec(1, 0, 0)); kept.target.applyForce(vec(2, 0, 0)); })`;
    const { chips } = await onCrate(source, { others: { ball: {} } });
    const physics = fakePhysics({ door: {}, ball: {}, crate: {} });
    const resumed = await ChipRuntime.resume(chips.save(), { physics, trusted });
    resumed.step();
    expect(resumed.resumed).toBe(trusted ? "exact" : "portable");
    expect(physics.impulses.map(([id, [x]]) => [id, x])).toEqual([
      [2, 1],
      [1, 2],
    ]);
    await expect(ChipRuntime.resume(chips.save(), { trusted })).rejects.toThrow('needs the option "physics"');
  });

  test("a snapshot carries its bodies to another runtime", async () => {
    const { chips } = await onCrate(PUSH_UP);
    const physics = fakePhysics({ ball: {}, crate: {} });
    const other = await runtimeWith({ chip: { source: PUSH_UP, on: "ball" } }, { physics });
    other.restore(chips.snapshot());
    other.step();
    expect(physics.impulses.map(([id]) => id)).toEqual([1]);
  });

  test("the table of ids stays bounded as bodies come and go, and never reuses an id", () => {
    const ids = new BodyIds();
    const kept = ids.idOf("crate");
    for (let i = 0; i < 5000; i++) {
      expect(ids.idOf(i)).toBe(i + 2);
      ids.sweep((_, key) => key === "crate");
    }
    expect(ids.save().bodies.length).toBeLessThanOrEqual(1025);
    expect(ids.keyOf(kept)).toBe("crate");
  });
});
