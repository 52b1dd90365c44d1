// A cart swings a hanging pole up, and then balances it.

// Swing-up: the cart's acceleration per rad/s of swing, while
// the pole has too little energy to stand upright. The push
// fades as the energy grows, so 100 is too weak.
const PUMP = param("Pump", 300, { min: 20, max: 500, unit: "units/s" });
// Balance: the next four gains put all closed-loop poles of
// the upright system at −3 rad/s. Lean is the gain on the
// tilt, and drives the cart under the pole. Below
// g·π/180 = 10.5, it cannot overcome gravity.
const LEAN = param("Lean", 52, { min: 10, max: 120, unit: "units/s² per deg" });
// Spin is the gain on the tilt rate. It adds damping, by
// reacting to a fall before the tilt has grown.
const SPIN = param("Spin", 13.4, { min: 1, max: 30, unit: "units/s² per deg/s" });
// Home is the gain on the cart's position. It pushes the cart
// AWAY from the centre, which tips the pole towards the
// centre.
const HOME = param("Home", 5.4, { min: 0, max: 15, unit: "1/s²" });
// Brake is the gain on the cart's velocity. It works as Home
// does, and damps the return to the centre.
const BRAKE = param("Brake", 7.2, { min: 0, max: 15, unit: "1/s" });

const SPARE = 0.15; // Extra energy beyond upright, so that the pole does reach the top.
const LENGTH = 40; // A 60-unit rod swings like a simple pendulum of 40 units.
const CATCH = 25; // Within this many degrees of upright, balancing takes over.
const LIMIT = 900; // The motor's maximum acceleration, in units/s².
const centre = gains(0.15, 0.7); // A soft PD loop keeps the cart on its rail during the swing-up.

const cart = body();
const angle = input("Angle", 0, { unit: "deg" }); // 0 is hanging.
const spin = input("Rate", 0, { unit: "deg/s" });
const tilt = output("Tilt", 180, { unit: "deg" }); // 0 is upright.
const accel = output("Accel", 0, { unit: "units/s²" });

onTick(() => {
  const x = cart.pos().x;
  const v = cart.vel().x;
  tilt.value = angnorm(angle.value + 180);
  let wanted = LEAN * tilt.value + SPIN * spin.value + HOME * x + BRAKE * v;
  if (Math.abs(tilt.value) > CATCH) {
    const rate = toRad(spin.value);
    const cos = Math.cos(toRad(tilt.value));
    // This normalised energy is −2 when the pole hangs at
    // rest, and 0 when it can just reach the top.
    const energy = (LENGTH * rate * rate) / (2 * gravity()) + cos - 1;
    // The energy changes at −accel·rate·cos/g, so this
    // acceleration drives the energy towards SPARE.
    const pump = clamp(PUMP * (energy - SPARE) * rate * cos, -LIMIT / 2, LIMIT / 2);
    // Pumping has no effect on a pole at rest, so start the
    // swing with a push.
    wanted = energy < -1.99 ? LIMIT : pump - centre.kp * x - centre.kd * v;
  }
  accel.value = clamp(wanted, -LIMIT, LIMIT);
  cart.applyForce(vec(cart.mass() * accel.value * tickInterval(), 0, 0));
});
