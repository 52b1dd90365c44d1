// A two-wheeled robot balances on a noisy gyroscope, and
// drives to a goal.

// The inner loop drives the wheels under the body. Lean is
// its spring: at 0.035 it would only just match gravity, and
// a little over twice that makes it quick.
const LEAN = param("Lean", 0.08, { min: 0, max: 0.3, unit: "1/deg" });
// Spin is its damper. More is calmer, but turns more of the
// noise into throttle.
const SPIN = param("Spin", 0.018, { min: 0, max: 0.05, unit: "s/deg" });
// The outer loop asks for a lean, and each degree of that
// gives g·π/180 = 10.5 units/s². So Home is a spring of
// about 1 rad/s, far slower than the inner loop, as it must
// be.
const HOME = param("Home", 0.07, { min: 0, max: 0.3, unit: "deg/unit" });
// Brake leans against the speed, about enough to stop
// without overshoot.
const BRAKE = param("Brake", 0.1, { min: 0, max: 0.3, unit: "deg per unit/s" });
// A lower cut-off lets less noise through, but its lag of
// 1/(2π·Cutoff) s eats damping.
const CUTOFF = param("Cutoff", 6, { min: 1, max: 30, unit: "Hz" });
const RADIUS = 12; // Of the wheels, in units.

const goal = input("Goal", 0, { unit: "units", min: -300, max: 300 });
const pitch = input("Pitch", 0, { unit: "deg" });
const axle = input("Axle", 0, { unit: "deg/s" });
const lean = output("Filtered", 0, { unit: "deg" });
const throttle = output("Throttle", 0, { unit: "of full" });

const smooth = lowPass("pitch", CUTOFF);
const smoothSpeed = lowPass("speed", CUTOFF);
// It never asks for more than 10° of lean, however far away
// the goal is.
const drive = pid("drive", { kp: HOME, kd: BRAKE, min: -10, max: 10 });
const state = persist({ lean: 0, x: 0 });

onTick(() => {
  // A difference magnifies noise, so filter first.
  lean.value = smooth.update(pitch.value);
  const spin = (lean.value - state.lean) / tickInterval();
  state.lean = lean.value;
  // The axle measures the wheel against the body, so add the
  // body's own turning.
  const speed = RADIUS * toRad(smoothSpeed.update(axle.value) + spin);
  state.x += speed * tickInterval();
  const wanted = drive.update(goal.value, state.x, { rate: speed });
  throttle.value = clamp(LEAN * (lean.value - wanted) + SPIN * spin, -1, 1);
  mark("goal", vec(goal.value, 0, 2), { color: "#4cd964" });
});
