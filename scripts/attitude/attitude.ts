// Hold an orientation with the quaternion controller
// that most Expression 2 contraptions use.

// In each tick the spin changes by 0.036965 times
// P · error (degrees) − D · spin (deg/s).
// From 90°, these come within 2% in 13 ticks.
const P = 150;
// It is stable while 0.036965 · (P · dt + 2 · D) < 4,
// which here means D < 52.9. Try 3, and then 55.
const D = 12;

const base = body();
const target = input("Target", ang(0, 90, 0));
const error = output("Error", 0);

onTick(() => {
  // The turn from here to the target, in the body's own
  // axes, since those are what applyTorque takes.
  const turn = rotationVector(base.quat().inv().mul(quat(target.value)));
  error.value = turn.length();
  // Times inertia, the same gains suit any body.
  base.applyTorque(turn.mul(P).sub(base.angVelVector().mul(D)).mul(base.inertia()));
});
