// Hover with a PID controller, under a load that the
// script does not know of: at 4 s the cube gains 50 kg.

// These put all three poles at −4 rad/s:
// (s + 4)³ = s³ + D·s² + P·s + I.
const P = 48;
const D = 12;
// I gathers error until it carries the load. With I = 0
// the cube hangs 50 · 600 / (100 · P) = 6.25 units low.
const I = 64;
// What the script believes that it is lifting, in kg.
const MASS = 100;

const base = body();
const height = input("Height", 100);
const error = output("Error", 0);
const load = output("Load", 0);
// Without persist, each reload would drop the load.
const state = persist({ integral: 0 });

onTick(() => {
  error.value = height.value - base.pos().z;
  state.integral += error.value * tickInterval();
  const accel = gravity() + P * error.value + I * state.integral - D * base.vel().z;
  base.applyForce(vec(0, 0, MASS * accel * tickInterval()));
  // The integral term has weighed the load for us.
  load.value = (MASS * I * state.integral) / gravity();
});

every(2, () => print("The load seems to be", load.value.toFixed(1), "kg"));
