// Hover with P alone: a spring with no damper swings for
// ever. The next example, hover, adds the D that cures it.

// P is a spring: units/s² for each unit of error. The cube
// swings at √P rad/s, so 40 gives one swing in 2π/√40 = 0.99
// s. More P makes it swing faster, but no less far. Try it.
const P = param("P", 40, { min: 1, max: 400, unit: "1/s²" });

const base = body();
const height = input("Height", 100, { unit: "units", min: 60, max: 300 });

onTick(() => {
  const error = height.value - base.pos().z;
  // Carrying the weight first leaves the spring only the
  // error to mend.
  const accel = gravity() + P * error;
  // applyForce takes an impulse: a force times one tick.
  base.applyForce(vec(0, 0, base.mass() * accel * tickInterval()));
});
