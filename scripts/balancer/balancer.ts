// A two-wheeled robot balances with a noisy gyroscope, and
// drives to a goal.

// The inner loop drives the wheels to stay under the body.
// Lean is its P gain. At 0.035 it would barely cancel
// gravity, and a little over twice that responds quickly.
const LEAN = param("Lean", 0.08, { min: 0, max: 0.3, unit: "1/deg" });
// Spin is the inner loop's D gain. A higher value damps
// better, but passes more noise to the throttle.
const SPIN = param("Spin", 0.018, { min: 0, max: 0.05, unit: "s/deg" });
// The outer loop commands a lean angle, and Home is its P
// gain. Each degree of lean gives g·π/180 = 10.5 units/s². So
// the outer loop's natural frequency is about 1 rad/s, far
// below the inner loop's, as a cascade requires.
const HOME = param("Home", 0.07, { min: 0, max: 0.3, unit: "deg/unit" });
// Brake is the outer loop's D gain. It leans the robot
// against its speed, about enough to stop without overshoot.
const BRAKE = param("Brake", 0.1, { min: 0, max: 0.3, unit: "deg per unit/s" });
// A lower cut-off passes less noise, but the filter's lag of
// 1/(2π·Cutoff) seconds reduces the damping.
const CUTOFF = param("Cutoff", 6, { min: 1, max: 30, unit: "Hz" });
const RADIUS = 12; // the wheels' radius, in units

const goal = input("Goal", 0, { unit: "units", min: -300, max: 300 });
const pitch = input("Pitch", 0, { unit: "deg" });
const axle = input("Axle", 0, { unit: "deg/s" });
const lean = output("Filtered", 0, { unit: "deg" });
const throttle = output("Throttle", 0, { unit: "of full" });

const smooth = lowPass("pitch", CUTOFF);
const smoothSpeed = lowPass("speed", CUTOFF);
// The commanded lean is limited to 10°, however far away the
// goal is.
const drive = pid("drive", { kp: HOME, kd: BRAKE, min: -10, max: 10 });
const state = persist({ lean: 0, x: 0 });

onTick(() => {
  // Differentiating amplifies noise, so filter first.
  lean.value = smooth.update(pitch.value);
  const spin = (lean.value - state.lean) / tickInterval();
  state.lean = lean.value;
  // The axle's speed is relative to the body, so add the
  // body's own pitch rate.
  const speed = RADIUS * toRad(smoothSpeed.update(axle.value) + spin);
  state.x += speed * tickInterval();
  const wanted = drive.update(goal.value, state.x, { rate: speed });
  throttle.value = clamp(LEAN * (lean.value - wanted) + SPIN * spin, -1, 1);
  mark("goal", vec(goal.value, 0, 2), { color: "#4cd964" });
});
