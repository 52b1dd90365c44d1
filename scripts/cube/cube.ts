// A cube balances on its edge with a reaction wheel. The
// motor's torque speeds the wheel up, and the reaction turns
// the cube the other way.

// All three closed-loop poles are at −Response. The cube
// falls at √(G/I) = 5.4 rad/s. A much higher value needs more
// torque than the motor has.
const P = param("Response", 5, { min: 1, max: 12, unit: "rad/s" });
// The tilt estimate follows the gyro over times shorter than
// this, and the noisy accelerometer over longer times.
const BLEND = param("Blend", 0.5, { min: 0.05, max: 5, unit: "s" });

// The model, with the tilt in radians and the wheel's angular
// momentum h, is
//   I·tilt″ = G·tilt − torque, and h′ = torque.
const MASS = 10; // the cube and the wheel, in kg
const HEIGHT = 12 * Math.SQRT2; // from the edge to the centre of mass, in units
const G = MASS * gravity() * HEIGHT; // gravity's torque per radian of tilt
const I = MASS * HEIGHT ** 2 + (6 * 24 ** 2) / 6; // about the edge; a cube's own is m·side²/6
const J = 0.3 * 1550; // the wheel's inertia, in kg·unit²
// With torque = LEAN·tilt + SPIN·tilt′ + UNLOAD·h, the
// characteristic polynomial is
//   I·s³ + (SPIN − I·UNLOAD)·s² + (LEAN − G)·s + G·UNLOAD.
// These gains make that polynomial equal I·(s + P)³.
const LEAN = G + 3 * I * P ** 2;
// UNLOAD keeps the wheel's speed bounded. This gain first
// speeds a turning wheel UP, which leans the cube. Holding
// that lean against gravity then slows the wheel.
const UNLOAD = (I * P ** 3) / G;
const SPIN = I * (3 * P + UNLOAD);

const accel = input("Accel", vec(), { unit: "units/s²" });
const rate = input("Rate", 0, { unit: "deg/s" });
const wheel = input("Wheel", 0, { unit: "deg/s" });
const tilt = output("Tilt", 0, { unit: "deg" }); // 0 is upright.
const torque = output("Torque", 0, { unit: "kg·unit²/s²" });
const state = persist({ started: false });

onTick(() => {
  // At rest an accelerometer points up, which gives the tilt.
  const measured = toDeg(Math.atan2(-accel.value.x, accel.value.z)) - 45;
  // A complementary filter integrates the gyro, and corrects
  // the sum a little towards the accelerometer.
  const dt = tickInterval();
  const predicted = state.started ? tilt.value + rate.value * dt : measured;
  tilt.value = predicted + ((measured - predicted) * dt) / BLEND;
  state.started = true;

  // The encoder's speed is relative to the cube.
  const h = J * toRad(wheel.value + rate.value);
  // A fallen cube cannot get up, so the motor then only stops
  // the wheel.
  const hasFallen = Math.abs(tilt.value) > 30;
  torque.value = hasFallen ? -h : LEAN * toRad(tilt.value) + SPIN * toRad(rate.value) + UNLOAD * h;
});
