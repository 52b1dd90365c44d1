// A satellite turns with three reaction wheels, which also
// absorb the angular momentum of an impact.

// The natural frequency of the attitude loop. At 0.4 Hz the
// impact already needs about all of the motors' torque, so a
// higher frequency would gain little.
const FREQUENCY = param("Frequency", 0.4, { min: 0.05, max: 2, unit: "Hz" });
// The damping ratio. In space there is no other damping. 1 is
// the least with no overshoot.
const DAMPING = param("Damping", 1, { min: 0.2, max: 2, unit: "of critical" });
// The maximum slew rate. The wheels have about a thirtieth of
// the hull's inertia, so they turn thirty times as fast as
// this. They must keep some speed in reserve for impacts.
const SLEW = param("Slew", 30, { min: 5, max: 60, unit: "deg/s" });
const MAX_TORQUE = 100_000; // all motors together, in kg·unit²/s²

const hull = body();
const wheels = [
  { wheel: body("wheelX"), axis: vec(1, 0, 0) },
  { wheel: body("wheelY"), axis: vec(0, 1, 0) },
  { wheel: body("wheelZ"), axis: vec(0, 0, 1) },
];
const target = input("Target", ang(0, 0, 0), { unit: "deg" });
const error = output("Error", 0, { unit: "deg" });
const pointing = attitude({ ...gains(FREQUENCY, DAMPING), maxSpin: SLEW });

onTick(() => {
  error.value = pointing.error(target.value).length();
  // Clamping the vector's length preserves the torque's axis.
  // Clamping each component would not.
  const torque = pointing.torque(target.value).clampLength(MAX_TORQUE);
  for (const { wheel, axis } of wheels) {
    // A motor applies opposite torques to the hull and its
    // wheel, so the total angular momentum is constant. An
    // impact's angular momentum stays in the wheels for ever.
    const twist = axis.mul(torque.dot(axis) * tickInterval());
    hull.applyTorque(twist);
    wheel.applyTorque(wheel.toLocalAxis(hull.toWorldAxis(twist.neg())));
  }
  const star = hull.pos().add(target.value.forward().mul(150));
  mark("star", star, { color: "#4cd964" });
  mark("sight", hull.pos(), { to: hull.toWorld(vec(150, 0, 0)) });
});
