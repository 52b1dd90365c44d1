import { expect, test } from "vitest";
import { bodeInSlices, loopSignals, regulatorChip, withRegulator } from "../../runtime/control/index";
import { bode, defineApi, lqr } from "../../runtime/index";
import { exactMargins, expectExactLoop, hoverLoop, hoverScript, modelLoop, PUSH, thrustedSlab } from "../support/loops";
import { CART_POLE } from "../support/plants";
import { DT, expectNear, expectRatio, listen, simulate, withScript } from "../support/simulation";
import { IS_SOAK } from "../support/soak";

const measure = async (script, setup, options) => bode(await withScript(script, setup), { loop: PUSH, ...options });

test("a proportional speed loop has the margins of a discrete integrator", async () => {
  // L = k / (z − 1), so |L| = 1 where 2·sin(θ/2) = k. The phase there is −90° − θ/2, and L(−1) = −k/2.
  const k = 0.4;
  const response = await measure(`onTick(() => body().applyForce(vec(0, 0, -${k} * 100 * body().vel().z)))`);
  const angle = 2 * Math.asin(k / 2);
  expectRatio(response.crossover, angle / (2 * Math.PI * DT), 0.002);
  expectNear(response.phaseMargin, 90 - (angle * 90) / Math.PI, 0.1);
  expectNear(response.gainMargin, 20 * Math.log10(2 / k), 0.05);
  expectRatio(response.phaseCrossover, 0.5 / DT, 1e-6);
  expectRatio(response.delayMargin, ((Math.PI / 2 - angle / 2) / angle) * DT, 0.005);
  expect(response.warnings).toEqual([]);
});

test.each([
  { P: 40, D: 12.6, delay: 4 },
  { P: 48, D: 12, I: 64 },
  ...(IS_SOAK
    ? [
        { P: 40, D: 12.6 },
        { P: 40, D: 0.5 },
        { P: 0.02, D: 0.2 },
        { P: 2000, D: 100 },
        { P: 2, D: 2, delay: 25 },
        { P: 40, D: 12.6, I: 0.5 },
      ]
    : []),
])("a hover with %j matches its exact discrete loop", async (gains) => {
  expectExactLoop(await measure(hoverScript(gains)), hoverLoop(gains));
});

test.runIf(IS_SOAK)(
  "the delay margin lies between the longest stable delay and the shortest unstable one",
  async () => {
    const gains = { P: 100, D: 25 };
    const ticks = Math.floor((await measure(hoverScript(gains))).delayMargin / DT);
    expect((await measure(hoverScript({ ...gains, delay: ticks }))).stable).toBe(true);
    const unstable = await measure(hoverScript({ ...gains, delay: ticks + 1 }));
    expect(unstable).toMatchObject({ stable: false, phaseMargin: null, frequencies: [] });
    expect(unstable.warnings[0]).toMatch(/unstable/);
  },
);

test("a torque's loop is measured in the body's own axes", async () => {
  const script = "onTick(() => body().applyTorque(vec(0, -0.3 * 20400 * toRad(body().angVelVector().y), 0)))";
  const response = await measure(script, { base: { angles: [20, 70, 10] } }, { loop: "base.appliedTorque.y" });
  expectNear(response.gainMargin, 20 * Math.log10(2 / 0.3), 0.05);
});

test.runIf(IS_SOAK).each(["ts", "e2"])("a cart-pole's regulator in %s has two gain margins", async (language) => {
  const open = await simulate(CART_POLE);
  const design = lqr(open, { inputs: ["rail.Force"], q: [1, 10, 0.1, 0.1], r: [1e-5] });
  const chip = regulatorChip(open, design, language, "regulator");
  const script = `regulator.${language}`;
  const scene = withRegulator(JSON.stringify(CART_POLE), "regulator", script, chip, design);
  const response = bode(await simulate(scene, { files: { [script]: chip.source } }), { loop: "rail.Force" });
  expectExactLoop(response, modelLoop(design));
  expect(response.phaseCrossings.map(({ gainMargin }) => Math.sign(gainMargin))).toEqual([-1, 1]);
  expect(response.gainMargin).toBeLessThan(0);
});

test("a spring that outweighs an unstable one has its lower gain margin at 0 Hz", async () => {
  // The second chip is part of the plant, and pushes the slab away with a quarter of the controller's stiffness.
  const response = bode(await thrustedSlab({ P: 80, D: 15, repulsion: 20 }), { loop: "rail.Force" });
  expect(response.phaseCrossover).toBe(0);
  expectNear(response.gainMargin, -20 * Math.log10(4), 0.1);
});

test("the worst of several gain crossings is reported", async () => {
  const gains = { P: 10, D: 3, delay: 2, repulsion: -100 };
  const response = bode(await thrustedSlab(gains), { loop: "rail.Force" });
  expect(response.gainCrossings).toHaveLength(2);
  expectExactLoop(response, hoverLoop(gains));
});

test.each(IS_SOAK ? ["rail.Force", "chip.Position"] : ["chip.Position"])(
  "a sensor's noise and delay at %s leave the margins exact",
  async (loop) => {
    const sim = await thrustedSlab({ P: 40, D: 10, differences: true, sensor: { noise: 0.5, delay: 2 * DT } });
    expectExactLoop(bode(sim, { loop }), hoverLoop({ P: 40, D: 10, differences: true, delay: 2 }));
  },
);

test.runIf(IS_SOAK)(
  "a coarse encoder and a force limit leave a narrow range of amplitudes, which is found",
  async () => {
    const gains = { P: 40, D: 10, differences: true };
    const sim = await thrustedSlab({ ...gains, limit: 600, sensor: { noise: 0.02, resolution: 0.05 } });
    expectExactLoop(bode(sim, { loop: "rail.Force" }), hoverLoop(gains), { withCurve: false });
  },
);

test("a chip that runs in every third tick is measured at its own rate", async () => {
  const script = "let n = 0; onTick(() => { if (++n % 3 === 0) body().applyForce(vec(0, 0, -50 * body().vel().z)); })";
  const response = await measure(script);
  expectNear(response.gainMargin, 20 * Math.log10(2 / 0.5), 0.05);
  expectRatio(response.phaseCrossover, 0.5 / (3 * DT), 1e-6);
  expect(response.warnings).toEqual([]);
});

test.runIf(IS_SOAK)("a tight limit lowers the chosen amplitude, and spoils a given one with a warning", async () => {
  const gains = { P: 40, D: 12.6, limit: 3 };
  const sim = await withScript(hoverScript(gains));
  expectExactLoop(bode(sim, { loop: PUSH }), hoverLoop(gains));
  expect(bode(sim, { loop: PUSH, amplitude: 600 }).warnings.join()).toMatch(/saturation/i);
});

test("an amplitude that saturates the chip gets a warning", async () => {
  const { warnings } = await measure(hoverScript({ P: 40, D: 12.6, limit: 100 }), {}, { amplitude: 40_000 });
  expect(warnings.join()).toMatch(/saturation/i);
});

test("one component of a wired vector is a loop of its own", async () => {
  const script = `const speed = input("Speed", vec(0, 0, 0));
    onTick(() => body().applyForce(vec(-20 * speed.value.x, -60 * speed.value.y, 0)))`;
  const response = await measure(script, { wires: { "chip.Speed": "base.vel" } }, { loop: "chip.Speed.y" });
  expectNear(response.gainMargin, 20 * Math.log10(2 / 0.6), 0.05);
});

test.runIf(IS_SOAK)("a slow chip, measured at its input, is reported to vary in time", async () => {
  // The position changes in every tick, but the chip reads it only in every third.
  const script = `const x = input("X", 0); let n = 0, last = 0;
    onTick(() => {
      if (++n % 3) return;
      body().applyForce(vec(-400 * x.value - 1200 * (x.value - last), 0, 0));
      last = x.value;
    })`;
  const { warnings } = await measure(script, { wires: { "chip.X": "base.pos.x" } }, { loop: "chip.X" });
  expect(warnings.join()).toMatch(/varies in time/);
});

test("the loop settles first, and the timeline acts only at tick 0", async () => {
  const gains = { P: 40, D: 12.6, limit: 100 };
  const timeline = [
    { at: 0, set: { "base.mass": 200 } },
    { at: 1, set: { "base.frozen": true } },
  ];
  const response = await measure(hoverScript(gains), { base: { pos: [0, 0, 20] }, timeline });
  expect(response.start).toBeGreaterThan(2);
  expectExactLoop(response, hoverLoop({ P: 20, D: 6.3 }));
});

test("an unstable loop's warning gives the doubling time of its pole", async () => {
  // s² + D·s + P has the real part −D/2.
  const { warnings } = await measure(hoverScript({ P: 40, D: -2 }), { base: { pos: [0, 0, 101] } });
  expectRatio(Number(/doubles about every ([\d.]+) s/.exec(warnings[0])[1]), Math.LN2, 0.25);
});

test.runIf(IS_SOAK)("an undamped loop and a limit cycle have no margins", async () => {
  expect((await measure(hoverScript({ P: 40, D: 0 }))).warnings[0]).toMatch(/undamped/);
  const relay = await measure(hoverScript({ P: 1e6, D: 1e5, limit: 50, delay: 3 }), { base: { pos: [0, 0, 101] } });
  expect(relay.warnings.join()).toMatch(/unstable|not steady|Saturation/);
});

test("a loop whose gain stays below 0 dB has a curve, and a message in place of a phase margin", async () => {
  const gains = { P: 20, D: 0, repulsion: -100, friction: 15 };
  const response = bode(await thrustedSlab(gains), { loop: "rail.Force" });
  expect(response).toMatchObject({ stable: true, crossover: null, phaseMargin: null, delayMargin: null });
  expect(response.warnings[0]).toMatch(/no crossover.*stays below 0 dB/);
  expectNear(Math.max(...response.gain), exactMargins(hoverLoop(gains)).peak, 0.1);
});

test("a signal that is in no loop gets a message with the cause", async () => {
  const sim = await thrustedSlab({ P: 40, D: 10 });
  const failure = (loop, options) => () => bode(sim, { loop, ...options });
  expect(failure("rail.Froce")).toThrow(/no signal "Froce".*Force/);
  expect(failure("chip.Force")).toThrow(/is a wire's source.*rail\.Force/);
  expect(failure("base.pos.z")).toThrow(/not a wired input.*rail\.Force.*base\.appliedForce\.z/);
  expect(failure("base.appliedForce")).toThrow(/three parts/);
  expect(failure("rail.Force", { amplitude: 0 })).toThrow(/amplitude/);
  expect(failure("base.appliedForce.x", { amplitude: 1 })).toThrow(/no crossover, because nothing .* returns/);
  const faulting = await withScript('every(1, () => { throw new Error("late"); })');
  expect(() => bode(faulting, { loop: PUSH })).toThrow(/chip faulted at chip.ts:1: .*late/);
});

test("a measurement changes nothing, and the game and the listeners hear nothing of it", async () => {
  const calls = [];
  const options = {
    record: true,
    functions: { note: { fuel: 1, call: (_, { trial }) => void (trial || calls.push("note")) } },
    api: defineApi({ functions: { earn: { params: {}, command: () => void calls.push("earn") } } }),
  };
  const script = `${hoverScript({ P: 100, D: 20 })}; every(0.1, () => { note(); earn(); print("hello"); })`;
  const [sim, twin] = [await withScript(script, { options }), await withScript(script, { options })];
  for (const each of [sim, twin]) each.set("base.vel.z", 5);
  const events = listen(sim, "log");
  expect(loopSignals(sim)).toEqual([PUSH]);
  const slices = bodeInSlices(sim, { loop: PUSH });
  const progress = [slices.next().value];
  sim.step(0);
  expect([calls, events]).toEqual([[], []]);
  let slice = slices.next();
  for (; !slice.done; slice = slices.next()) {
    progress.push(slice.value);
    sim.step();
  }
  expect(progress).toEqual(progress.toSorted((p, q) => p - q));
  expect(progress.at(-1)).toBeLessThan(1);
  expect(slice.value).toEqual(bode(twin, { loop: PUSH }));
  twin.step(sim.ticks);
  expect(sim.recording()).toBe(twin.recording());
  expect(sim.report()).toEqual(twin.report());
});
