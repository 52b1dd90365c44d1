// A cart swings a hanging pole up, and then balances it.

// Swing-up: how hard the cart pumps for each rad/s of swing,
// while the pole lacks the energy to stand. The push fades
// as the energy grows, so 100 is too weak.
const PUMP = param("Pump", 300, { min: 20, max: 500, unit: "units/s" });
// Balance: these four put every pole of the upright system
// at −3 rad/s. Lean drives the cart under the pole. Below
// g·π/180 = 10.5, gravity wins.
const LEAN = param("Lean", 52, { min: 10, max: 120, unit: "units/s² per deg" });
// Spin damps that, by answering the fall before it has
// become a lean.
const SPIN = param("Spin", 13.4, { min: 1, max: 30, unit: "units/s² per deg/s" });
// Home pushes the cart AWAY from the middle, which tips the
// pole towards it.
const HOME = param("Home", 5.4, { min: 0, max: 15, unit: "1/s²" });
// Brake does the same with the cart's speed, and so damps
// the trip home.
const BRAKE = param("Brake", 7.2, { min: 0, max: 15, unit: "1/s" });

const SPARE = 0.15; // Aim this far above the energy to stand, so that the pole does reach the top.
const LENGTH = 40; // A rod of 60 units swings like a weight on a string of 40.
const CATCH = 25; // Within this many degrees of upright, balancing takes over.
const LIMIT = 900; // The motor's best, in units/s².
const centre = gains(0.15, 0.7); // A soft spring keeps the swinging cart on its rail.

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
    // The energy is −2 when it hangs still, and 0 when it
    // can just reach the top.
    const energy = (LENGTH * rate * rate) / (2 * gravity()) + cos - 1;
    // It changes at −accel·rate·cos/g, so this push takes it
    // towards SPARE.
    const pump = clamp(PUMP * (energy - SPARE) * rate * cos, -LIMIT / 2, LIMIT / 2);
    // A pole that hangs still has no swing to pump, so start
    // it with a shove.
    wanted = energy < -1.99 ? LIMIT : pump - centre.kp * x - centre.kd * v;
  }
  accel.value = clamp(wanted, -LIMIT, LIMIT);
  cart.applyForce(vec(cart.mass() * accel.value * tickInterval(), 0, 0));
});
