// A Furuta pendulum swings up and balances, with two encoders
// as its only sensors. A motor turns a level arm, and the
// rod hangs freely from the arm's tip.

// Balance: all four closed-loop poles are at −Response. A
// higher value recovers sooner, but amplifies the encoders'
// steps. The rod falls at 4.3 rad/s, so 4 is a natural pace.
const P = param("Response", 4, { min: 1, max: 8, unit: "rad/s" });
// Swing-up: the arm's acceleration per deg/s of swing, and
// per unit of missing energy.
const PUMP = param("Pump", 8, { min: 1, max: 30, unit: "1/s" });

const RADIUS = 40; // from the motor to the hinge, in units
const LENGTH = 32; // The 48-unit rod swings like a simple pendulum of 32 units.
const CATCH = 25; // Within this many degrees of upright, balancing takes over.
const SWING = 500; // The swing-up's largest acceleration, in deg/s².
const SPARE = 0.03; // Extra energy beyond upright, so that the rod does reach the top.
const centre = gains(0.2, 0.7); // A soft PD loop keeps the arm near 0° during the swing-up.

// The motor is a speed drive, so the script chooses the arm's
// acceleration u, and no mass enters the model. Near upright,
//   tilt″ = A·tilt − B·u.
const A = gravity() / LENGTH;
const B = RADIUS / LENGTH;
// With u = LEAN·tilt + SPIN·tilt′ + HOME·arm + BRAKE·arm′,
// the characteristic polynomial is
//   s⁴ + (B·SPIN − BRAKE)·s³ + (B·LEAN − HOME − A)·s²
//      + A·BRAKE·s + A·HOME.
// These gains make that polynomial equal (s + P)⁴.
const HOME = P ** 4 / A;
const BRAKE = (4 * P ** 3) / A;
const LEAN = (6 * P ** 2 + A + HOME) / B;
const SPIN = (4 * P + BRAKE) / B;

const arm = input("Arm", 0, { unit: "deg" });
const rod = input("Rod", 0, { unit: "deg" }); // 0 is hanging.
const tilt = output("Tilt", 180, { unit: "deg" }); // 0 is upright.
const speed = output("Speed", 0, { unit: "deg/s" });
const last = persist({ arm: 0, rod: 0 });

onTick(() => {
  // The rates are differences of readings. One count in one
  // tick is 6 deg/s, so the rates are coarse.
  const dt = tickInterval();
  const armRate = (arm.value - last.arm) / dt;
  const rodRate = (rod.value - last.rod) / dt;
  last.arm = arm.value;
  last.rod = rod.value;
  tilt.value = angnorm(rod.value + 180);

  const u =
    Math.abs(tilt.value) < CATCH
      ? LEAN * tilt.value + SPIN * rodRate + HOME * arm.value + BRAKE * armRate
      : swingUp(rodRate) - centre.kp * arm.value - centre.kd * armRate;
  // The target speed is the integral of u. The clamp prevents
  // windup while the motor is at its torque limit.
  speed.value = clamp(speed.value + u * dt, armRate - 50, armRate + 50);
});

function swingUp(rate: number): number {
  const cos = Math.cos(toRad(tilt.value));
  // This normalised energy is −2 when the rod hangs at rest,
  // and 0 when the rod can just reach the top.
  const energy = toRad(rate) ** 2 / (2 * A) + cos - 1;
  // Pumping has no effect on a rod at rest, so start the
  // swing with a push.
  if (energy < -1.99) return SWING;
  // The energy changes in proportion to −u·rate·cos, so this
  // u drives the energy towards SPARE.
  return clamp(PUMP * (energy - SPARE) * rate * cos, -SWING, SWING);
}
