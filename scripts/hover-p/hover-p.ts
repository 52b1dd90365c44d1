// Hover with P alone, which oscillates for ever like an
// undamped spring. The next example, hover, adds D.

// P is a spring: units/s² per unit of error. The cube
// oscillates at √P rad/s, so 40 gives a period of
// 2π/√40 = 0.99 s. Try a higher P: the frequency rises, but
// the amplitude does not fall.
const P = param("P", 40, { min: 1, max: 400, unit: "1/s²" });

const base = body();
const height = input("Height", 100, { unit: "units", min: 60, max: 300 });

onTick(() => {
  const error = height.value - base.pos().z;
  // Cancel gravity first, so that the P term has to correct
  // only the error.
  const accel = gravity() + P * error;
  // applyForce takes an impulse: a force times one tick.
  base.applyForce(vec(0, 0, base.mass() * accel * tickInterval()));
});
