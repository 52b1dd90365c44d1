// Hold an orientation by quaternion, as most Expression 2
// contraptions do. The library's attitude() does the same in
// one line.

// In each tick the spin changes by 0.036965 times
// P · error (degrees) − D · spin (deg/s).
// From 90°, these come within 2% in 13 ticks.
const P = param("P", 150, { min: 1, max: 1000 });
// It is stable while 0.036965 · (P · dt + 2 · D) < 4,
// which here means D < 52.9. Try 3, and then 55.
const D = param("D", 12, { min: 0, max: 60 });

const base = body();
const target = input("Target", ang(0, 90, 0));
const error = output("Error", 0, { unit: "deg" });

onTick(() => {
  // The turn from here to the target, in the body's own
  // axes, since those are what applyTorque takes.
  const turn = rotationVector(base.quat().inv().mul(quat(target.value)));
  error.value = turn.length();
  // Times inertia, the same gains suit any body.
  base.applyTorque(turn.mul(P).sub(base.angVelVector().mul(D)).mul(base.inertia()));
});
