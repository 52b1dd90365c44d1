import { describe, expect, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import {
  DT,
  expectNear,
  faultOf,
  listen,
  logOf,
  SPACE,
  simulate,
  vectorOf,
  withScript,
} from "../../support/simulation";

const CHANGES = ["move", "rotate", "parentChange", "collisionChange", "sleep", "wake"];

test("a bounce begins and ends, with its point, normal and impulse", async () => {
  const base = { box: undefined, sphere: 6, pos: [7, 8, 30], vel: [0, 0, -300], mass: 10, material: "gmod_bouncy" };
  const report = (when) =>
    `({ pos, normal, impulse, other }) => print("${when}", pos.z.toFixed(0) * 1, normal.z, impulse.toFixed(0), other)`;
  const sim = await withScript(`onCollision(${report("start")}); onCollisionEnd(${report("end")});`, {
    world: { ground: "concrete" },
    base,
  });
  const events = listen(sim, "collision", "collisionEnd");
  sim.step(20);
  expect(events.map(({ event, a, b, sensor }) => [event, a, b, sensor])).toEqual([
    ["collision", "world", "base", false],
    ["collisionEnd", "world", "base", false],
  ]);
  for (const { pos, normal } of events) expectNear([pos, normal], [7, 8, 0, 0, 0, 1], 0.5);
  expectNear(
    events.map(({ impulse }) => impulse),
    [6000, 0],
    1,
  );
  expect(logOf(sim)).toEqual(["start 0 1 6000 null", "end 0 1 0 null"]);
});

test("a contact lasts through sleep, and ends when a body is removed", async () => {
  const sim = await simulate({ bodies: { crate: { box: [8, 8, 8], pos: [0, 0, 4] } } });
  const events = listen(sim, "collisionEnd");
  sim.step(100);
  expect(events).toEqual([]);
  sim.remove("crate");
  sim.step();
  expect(events).toMatchObject([{ tick: 101, a: "world", b: "crate" }]);
});

describe("a body's changes", () => {
  const world = { ...SPACE, sleep: { time: 0.1 } };
  /** Collects the events of the body `b` that an embedder and a chip each receive. */
  async function observe(scene) {
    const source = `for (const event of ${JSON.stringify([...CHANGES, "remove"])}) body("b").on(event, () => print(event));`;
    const sim = await simulate({ world, chips: { chip: { source } }, ...scene });
    const events = listen(sim, ...CHANGES);
    let linesRead = 0;
    sim.on("log", () => {});
    const next = (ticks = 1) => {
      events.length = 0;
      sim.step(ticks);
      return events.filter(({ body }) => body === "b").map(({ event }) => event);
    };
    const chipEvents = () => {
      const lines = logOf(sim).slice(linesRead);
      linesRead += lines.length;
      return lines;
    };
    return { sim, next, chipEvents };
  }

  test("sleep, wake, move, rotate and collision change", async () => {
    const { sim, next, chipEvents } = await observe({ bodies: { b: { sphere: 5, mass: 1 } } });
    expect([next(20), chipEvents()]).toEqual([["sleep"], ["sleep"]]);
    sim.push("b", { impulse: [50, 0, 0] });
    expect(next()).toEqual(["move", "wake"]);
    sim.set("b.vel", [0, 0, 0]);
    sim.set("b.angVelVector", [0, 0, 90]);
    expect([next(), chipEvents()]).toEqual([["rotate"], ["move", "wake"]]);
    sim.set("b.angVelVector", [0, 0, 0]);
    sim.set("b.collides", 0);
    expect(next()).toEqual(["collisionChange"]);
    expect(chipEvents()).toEqual(["rotate", "collisionChange"]);
    sim.remove("b");
    expect([next(3), chipEvents()]).toEqual([[], ["remove"]]);
  });

  test("a child does not move when its parent does, but a new parent is a move", async () => {
    const { sim, next, chipEvents } = await observe({
      bodies: { car: { sphere: 5, vel: [99, 0, 0], angVelVector: [0, 0, 99] }, b: { sphere: 1, pos: [0, 20, 0] } },
      joints: { seat: { type: "parent", a: "b", b: "car" } },
    });
    expect([next(5), chipEvents()]).toEqual([[], []]);
    sim.set("seat.broken", 1);
    expect([next(), chipEvents()]).toEqual(Array(2).fill(["move", "parentChange", "collisionChange"]));
  });

  test("a new body is a collision change, and a restore is no change at all", async () => {
    const sim = await simulate({ world, bodies: { a: { sphere: 1, frozen: true } } });
    const events = listen(sim, ...CHANGES);
    const saved = sim.snapshot();
    sim.add({ bodies: { b: { sphere: 1, frozen: true } } });
    sim.set("a.pos.x", 5);
    sim.step();
    sim.restore(saved);
    sim.step();
    expect(events.map(({ event, body }) => `${body} ${event}`)).toEqual(["a move", "b collisionChange"]);
  });

  test("an unknown event is refused, with the nearest name as a suggestion", async () => {
    expect(faultOf(await withScript('body().on("slep", () => {})')).message).toContain('Did you mean "sleep"?');
  });
});

describe("an embedder's controllers", () => {
  const scene = {
    world: SPACE,
    bodies: { a: { sphere: 5, mass: 2 } },
    chips: { chip: { source: 'const n = output("N", 0); onTick(() => { n.value++; });' } },
  };

  test("run in order, after the chips, and before and after the step", async () => {
    const sim = await simulate(scene);
    const seen = [];
    const note = (text) => () => seen.push(`${text} ${sim.signal("chip.N")} ${sim.ticks}`);
    sim.addController({ beforeStep: note("second"), afterStep: note("after") });
    const stop = sim.addController({ order: -1, beforeStep: note("first") });
    sim.addController({ beforeStep: note("third") });
    sim.step();
    stop();
    sim.step();
    expect(seen).toEqual(["first 1 0", "second 1 0", "third 1 0", "after 1 1", "second 2 1", "third 2 1", "after 2 2"]);
  });

  test("push within the tick, and a recording replays them without the host", async () => {
    const sim = await simulate({ ...scene, timeline: [{ tick: 3, set: { "a.vel.x": 0 } }] }, { record: true });
    sim.addController({
      beforeStep: () => sim.push("a", { impulse: [20, 0, 0], point: [sim.signal("a.pos.x"), -1, 0] }),
      afterStep: () => sim.ticks === 4 && sim.add({ bodies: { late: { sphere: 1, pos: [0, 99, 0], vel: [1, 0, 0] } } }),
    });
    sim.step(6);
    expectNear(
      [sim.signal("a.vel.x"), sim.signal("late.pos.x"), vectorOf(sim, "a.angVelVector")[2]],
      [30, 2 * DT, (6 * 180) / Math.PI],
      0.01,
    );
    const replay = await Simulation.replay(sim.recording());
    replay.step(6);
    expect([replay.hash(), replay.report().warnings]).toEqual([sim.hash(), []]);
    replay.dispose();
  });

  test("that throw let the tick finish, and cannot step or restore", async () => {
    const sim = await simulate(scene);
    const saved = sim.snapshot();
    for (const [i, forbidden] of [() => sim.step(), () => sim.restore(saved), () => sim.dispose()].entries()) {
      const stop = sim.addController({ beforeStep: forbidden });
      expect(() => sim.step(5)).toThrow("A controller may read, set, push, add and remove.");
      expect([sim.ticks, sim.signal("chip.N")]).toEqual([i + 1, i + 1]);
      stop();
    }
    expect(() => sim.addController({})).toThrow(TypeError);
    expect(() => sim.push("a", { impulse: [Number.NaN, 0, 0] })).toThrow("impulse[0]");
  });
});
