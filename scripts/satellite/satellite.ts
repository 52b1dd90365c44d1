// A satellite turns by spinning three reaction wheels, and
// soaks up a knock in them.

// How fast the hull springs back. At 0.4 Hz the knock asks
// for about all of the motors' torque, so a stiffer spring
// would gain little.
const FREQUENCY = param("Frequency", 0.4, { min: 0.05, max: 2, unit: "Hz" });
// Nothing in space damps a swing but this. 1 is the least
// that does not overshoot.
const DAMPING = param("Damping", 1, { min: 0.2, max: 2, unit: "of critical" });
// The fastest slew. The wheels have about a thirtieth of the
// hull's inertia, so they spin thirty times as fast as this,
// and must keep some speed in hand for knocks.
const SLEW = param("Slew", 30, { min: 5, max: 60, unit: "deg/s" });
const MAX_TORQUE = 100_000; // Of the motors together, in kg·unit²/s².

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
  // Shortening the whole vector keeps the axis of the turn;
  // clamping each part would not.
  const torque = pointing.torque(target.value).clampLength(MAX_TORQUE);
  for (const { wheel, axis } of wheels) {
    // A motor twists the hull one way and its wheel the
    // other, so the total angular momentum never changes.
    // What a knock brings stays in the wheels for good.
    const twist = axis.mul(torque.dot(axis) * tickInterval());
    hull.applyTorque(twist);
    wheel.applyTorque(wheel.toLocalAxis(hull.toWorldAxis(twist.neg())));
  }
  const star = hull.pos().add(target.value.forward().mul(150));
  mark("star", star, { color: "#4cd964" });
  mark("sight", hull.pos(), { to: hull.toWorld(vec(150, 0, 0)) });
});
