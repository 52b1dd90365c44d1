import { expect, test } from "vitest";
import { SPACE, simulate } from "../support/simulation";

const sceneWith = (body, rest) => ({ world: SPACE, bodies: { a: { box: [10, 10, 10], ...body } }, ...rest });

test.each([
  ["mass", 60_000, "50000 kg"],
  ["mass", 0.0001, "0.001 kg"],
  ["angVelVector", [3000, 3000, 0], "3500 deg/s"],
  ["vel", [0, 5000, 0], "4000 units/s"],
])("a %s of %j gets a warning with its key and the limit, however it is given", async (key, value, limit) => {
  const set = { [`a.${key}`]: value };
  const sims = [
    await simulate(sceneWith({ [key]: value })),
    await simulate(sceneWith({}), { set }),
    await simulate(sceneWith({}, { timeline: [{ tick: 0, set }] })),
    await simulate({ world: SPACE }),
  ];
  sims[3].add({ bodies: sceneWith({ [key]: value }).bodies });
  for (const sim of sims) {
    sim.step();
    expect(sim.report().warnings).toEqual([expect.stringMatching(new RegExp(`a\\.${key}: .*limit of ${limit}`))]);
  }
});

test("the warning gives the line, also for a shape's mass and for the shapes' sum", async () => {
  const shapes = '[{ "sphere": 1, "mass": 1 },\n{ "sphere": 1, "mass": 7e4 }]';
  const sim = await simulate(`{ "version": 1, "bodies": { "a": {\n"shapes": ${shapes} } } }`, { name: "s.json" });
  expect(sim.report().warnings).toEqual([
    expect.stringMatching(/^s\.json:3:24: bodies\.a\.shapes\[1\]\.mass: .*50000/),
    expect.stringMatching(/^s\.json:2:11: bodies\.a\.shapes: .*50000/),
  ]);
});

test("a value at its limit, or a mass computed from density, gets no warning", async () => {
  const sim = await simulate(sceneWith({ mass: 50_000, vel: [4000, 0, 0], angVelVector: [0, 0, 3500] }));
  sim.add({ bodies: { floor: { box: [5000, 5000, 100], pos: [0, 0, -500] } } });
  expect(sim.report().warnings).toEqual([]);
});

test("a body's own limit replaces the world's", async () => {
  const warningsWith = async (spinLimit) =>
    (await simulate(sceneWith({ spinLimit, angVelVector: [0, 0, 5000] }))).report().warnings;
  expect([await warningsWith(6000), await warningsWith(90)]).toEqual([
    [],
    [expect.stringContaining("limit of 90 deg/s")],
  ]);
});
