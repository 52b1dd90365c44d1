// Hover with a PD controller: a spring and a damper.
// Change a gain and press Ctrl+S: the cube keeps flying.

// P is a spring: units/s² per unit of error.
// With P alone, the cube oscillates for ever at √P rad/s.
const P = param("P", 40, { min: 1, max: 400, unit: "1/s²" });
// D is a damper: units/s² per unit/s of climb.
// 2·√P is the least damping with no overshoot. Try 2.
const D = param("D", 12.6, { min: 0, max: 60, unit: "1/s" });

const base = body();
const height = input("Height", 100, { unit: "units", min: 20, max: 300 });
const error = output("Error", 0, { unit: "units" });

onTick(() => {
  error.value = height.value - base.pos().z;
  const accel = P * error.value - D * base.vel().z;
  const force = base.mass() * (gravity() + accel);
  // applyForce takes an impulse: a force times one tick.
  base.applyForce(vec(0, 0, force * tickInterval()));
});

// Knock the cube down every 5 s, to show the response.
every(5, () => {
  print("Knock! The height was", base.pos().z.toFixed(2));
  base.applyForce(vec(0, 0, -500 * base.mass()));
});
