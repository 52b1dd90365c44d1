import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compose, fromAngles, fromAxisAngle, IDENTITY, rotate, rotationVectorBetween } from "../../engine/math/quat";
import { add, addScaled, fromTriple, length, normalize, sub, vec3, Y, Z, ZERO } from "../../engine/math/vec3";
import { solveChain } from "../../runtime/world/kinematics/inverse-kinematics";
import { anglesOf, expectNear, faultOf, logOf, SEEDED, SPACE, simulate, vectorOf } from "../support/simulation";
import { runLength } from "../support/soak";

const DEGREES = 180 / Math.PI;

const hinge = (anchor, axis, min = -Infinity, max = Infinity) => ({
  isSlider: false,
  anchor,
  axis,
  position: 0,
  min,
  max,
});
const chainOf = (joints, tip) => ({ joints, tip: { pos: tip, rot: IDENTITY } });

/** Links of 50 and 30 units that lie along X, and turn about Z. */
const twoLinks = (min, max) => chainOf([hinge(ZERO, Z), hinge(vec3(50, 0, 0), Z, min, max)], vec3(80, 0, 0));

/** The shoulder's and the elbow's angles, by the law of cosines. `side` is the sign of the elbow's angle. */
function closedForm({ x, y }, side) {
  const elbow = side * Math.acos((x * x + y * y - 50 ** 2 - 30 ** 2) / (2 * 50 * 30));
  const shoulder = Math.atan2(y, x) - Math.atan2(30 * Math.sin(elbow), 50 + 30 * Math.cos(elbow));
  return [shoulder * DEGREES, elbow * DEGREES];
}

/** An upright arm with a spherical wrist. */
const SIX_JOINTS = chainOf(
  [
    [20, Z, -170, 170],
    [36, Y, -45, 90],
    [86, Y, 0, 150],
    [116, Z],
    [132, Y, -120, 120],
    [142, Z],
  ].map(([z, ...rest]) => hinge(vec3(0, 0, z), ...rest)),
  vec3(0, 0, 146),
);

/** Moves the tip by one joint at a time, from the last to the first. The solver works in the opposite order. */
function forwardKinematics({ joints, tip }, positions) {
  return joints.reduceRight(({ pos, rot }, { isSlider, anchor, axis, position }, i) => {
    if (isSlider) return { pos: addScaled(pos, axis, positions[i] - position), rot };
    const turn = fromAxisAngle(axis, positions[i] - position);
    return { pos: add(anchor, rotate(turn, sub(pos, anchor))), rot: compose(turn, rot) };
  }, tip);
}

/** Solves for each point of a path in turn. Returns the solutions, and the largest change of a joint between two. */
function track(chain, path, rot) {
  const solutions = [];
  for (let i = 0; i <= 100; i++) solutions.push(solveChain(chain, { pos: path(i / 100), rot }, solutions.at(-1)));
  const changes = solutions.slice(1).flatMap((each, i) => each.positions.map((p, k) => p - solutions[i].positions[k]));
  return { solutions, largestChange: Math.max(...changes.map(Math.abs)) };
}

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
const RUNS = { ...SEEDED, numRuns: runLength({ quick: 50, soak: 1000 }) };

describe("the solver", () => {
  test("agrees with the closed form for two links, on the side that the elbow's limits allow", () => {
    fc.assert(
      fc.property(between(21, 79), between(-180, 180), fc.constantFrom(1, -1), (radius, bearing, side) => {
        const pos = rotate(fromAxisAngle(Z, bearing), vec3(radius, 0, 0));
        const { positions } = solveChain(side > 0 ? twoLinks(0, 180) : twoLinks(-180, 0), { pos });
        const errors = closedForm(pos, side).map((angle, i) => ((positions[i] - angle + 900) % 360) - 180);
        expectNear(errors, [0, 0], 0.001);
      }),
      RUNS,
    );
  });

  test("reaches any pose that forward kinematics gives, within the limits", () => {
    const offset = fc.tuple(between(-30, 30), between(-30, 30), between(5, 30)).map(fromTriple);
    const link = fc.record({
      offset,
      axis: offset.map((v) => normalize(vec3(v.z, v.x, v.y))),
      isSlider: fc.constantFrom(false, false, false, true),
      position: between(-10, 10),
      min: between(-120, -10),
      max: between(10, 120),
      fraction: between(0, 1),
    });
    fc.assert(
      fc.property(fc.array(link, { minLength: 1, maxLength: 8 }), offset, fc.boolean(), (links, last, isOriented) => {
        let anchor = ZERO;
        const joints = links.map((each) => {
          anchor = add(anchor, each.offset);
          return { ...each, anchor };
        });
        const chain = chainOf(joints, add(anchor, last));
        const wanted = joints.map(({ min, max, fraction }) => min + fraction * (max - min));
        const target = forwardKinematics(chain, wanted);
        const { positions, distance } = solveChain(chain, isOriented ? target : { pos: target.pos });
        const reached = forwardKinematics(chain, positions);
        expect(positions.every((each, i) => each >= joints[i].min && each <= joints[i].max)).toBe(true);
        expectNear([length(sub(reached.pos, target.pos)), distance], [0, 0], 0.05);
        if (isOriented) expectNear(length(rotationVectorBetween(reached.rot, target.rot)) * DEGREES, 0, 0.05);
      }),
      RUNS,
    );
  });

  test.each([
    ["too far away", vec3(0, 200, 0), 120, [90, 0]],
    ["very far away", vec3(0, -1e6, 0), 1e6 - 80, [-90, 0]],
    ["out of the plane", vec3(50, 30, 10), 10, [0, 90]],
    ["nearer than the elbow's limit allows", vec3(10, 0, 0), Math.sqrt(1900) - 10, [-36.587, 120]],
  ])("gives the nearest pose to a target that is %s, and then stays there", (_, pos, distance, positions) => {
    const chain = twoLinks(0, 120);
    const first = solveChain(chain, { pos });
    expectNear(first.distance, distance, 0.001);
    expectNear(first.positions, positions, 0.05);
    expectNear(solveChain(chain, { pos }, first).positions, first.positions, 0.05);
  });

  test("bends a straight limb whose target moves along the limb's own line", () => {
    const { solutions, largestChange } = track(twoLinks(), (t) => vec3(80 - 30 * t, 0, 0));
    expectNear(Math.abs(solutions[100].positions[1]), closedForm(vec3(50, 0, 0), 1)[1], 0.001);
    expect(largestChange).toBeLessThan(10);
  });

  test("spreads the flip at a wrist singularity over several steps, and catches up afterwards", () => {
    // At y = 0 the forearm is level, and so in line with the hand. The exact solution there turns the wrist by 180°.
    const { solutions, largestChange } = track(
      SIX_JOINTS,
      (t) => vec3(60, 40 * t - 20, 86),
      fromAngles(vec3(90, 0, 0)),
    );
    expect(largestChange).toBeLessThan(20);
    expect(Math.max(...solutions.map(({ distance }) => distance))).toBeLessThan(1);
    expectNear([solutions[100].distance, solutions[100].angle], [0, 0], 0.001);
  });

  test("leaves a joint alone that does not move the tip", () => {
    for (const pos of [vec3(0, 0, 100), vec3(-60, 5, 20), vec3(300, 0, 0)])
      expectNear(solveChain(SIX_JOINTS, { pos }).positions[5], 0, 1e-6);
  });
});

describe("a script's solver", () => {
  const link = (pos) => ({ box: [4, 4, 4], pos, mass: 1 });

  /** A turning column with a lift and a tilting tool. The lift's and the tilt's `b` is the body nearer to the tool. */
  const crane = (source, joints) =>
    simulate({
      world: SPACE,
      bodies: {
        column: link([500, 0, 0]),
        jib: link([520, 0, 10]),
        head: link([540, 0, 10]),
        tool: { ...link([540, 0, 0]), massCenter: [1, 0, 0] },
      },
      joints: {
        turn: { type: "servo", a: "column", b: "world", axis: [0, 0, 1], angle: 10 },
        lift: { type: "linearServo", a: "column", b: "jib", axis: [0, 0, 1], min: -30, max: 5 },
        tilt: { type: "servo", a: "jib", b: "head", at: [540, 0, 10], axis: [0, 1, 0] },
        mount: { type: "weld", a: "tool", b: "head" },
        ...joints,
      },
      chips: { chip: { on: "column", source } },
    });

  const CHAIN = '["turn", joint("lift"), "tilt"], body("tool")';

  test("drives real joints to a position and an orientation, whichever way round their bodies are", async () => {
    // Pitched by −90°, the tool's −Z points outwards. The tip is then 40 + 10 + 5 units from the column.
    const sim = await crane(`const ik = inverseKinematics(${CHAIN}, vec(0, 0, -5));
      onTick(() => {
        const { positions, distance, angle } = ik.solve(vec(500, 55, 30), ang(-90, 90, 0));
        ["turn", "lift", "tilt"].forEach((name, i) => joint(name).drive(positions[i]));
        if (curtime() === 0) print(...positions, distance, angle);
      });`);
    sim.step(100);
    expect(faultOf(sim)).toBeUndefined();
    expectNear(logOf(sim)[0].split(" ").map(Number), [90, -20, 90, 0, 0], 0.01);
    expectNear([vectorOf(sim, "tool.pos"), anglesOf(sim, "tool")[0]], [500, 50, 30, -90], 0.05);
  });

  test("starts from its last solution until it is reset", async () => {
    const sim = await crane(`const ik = inverseKinematics(["turn"], body("jib"));
      const at = (yaw) => ik.solve(vec(20, 0, 10).rotate(ang(0, yaw, 0)).add(vec(500, 0, 0))).positions[0].toFixed(2);
      print(at(120), at(240), at(359), ik.reset(), at(359));`);
    expect(logOf(sim)).toEqual(["120.00 240.00 359.00 undefined -1.00"]);
  });

  test.each([
    [
      '["tilt", "lift", "turn"], body("tool"))',
      'The joint "turn" does not lead to the body "tool". List the joints in order',
    ],
    ['["lift", "turn", "tilt"], body("tool"))', 'The joint "turn" does not lead to the joint "tilt"'],
    ['["turn", "mount"], body("tool"))', "has the type weld, so it cannot be in a chain"],
    ['["turn", "turn"], body("tool"))', "is in the chain twice"],
    ['["trun"], body("tool"))', 'Did you mean "turn"?'],
    ['[], body("tool"))', "A chain has 1 to 16 joints"],
    ['"turn", body("tool"))', "a list of joints or their names"],
    ['["turn"], "tool")', 'such as body("hand")'],
    [`${CHAIN}, [0, 0, 1])`, "The tip is a vector"],
    [`${CHAIN}).solve([1, 2, 3])`, "The target is a vector"],
    [`${CHAIN}).solve(vec(0 / 0))`, "The target must be finite"],
    [`${CHAIN}).solve(vec(), vec(0, 0, -1))`, "The orientation is an ang or a quat"],
    [`${CHAIN}).solve(vec(), quat(0, 0, 0, 0))`, "The orientation must be finite, and not zero"],
    [`${CHAIN})`, "is in a closed loop", { brace: { type: "ballSocket", a: "tool", b: "jib", at: [540, 0, 10] } }],
  ])("`inverseKinematics(%s` faults with: %s", async (rest, message, joints = {}) => {
    const sim = await crane(`inverseKinematics(${rest}`, joints);
    expect(faultOf(sim)).toMatchObject({ line: 1, message: expect.stringContaining(message) });
  });
});
