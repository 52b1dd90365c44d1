// Hold an orientation with quaternions, as most Expression 2
// contraptions do. The library's attitude() does the same in
// one line.

// Each tick changes the angular velocity ω, in deg/s, by
// 0.036965 · (P · error − D · ω), with the error in degrees.
// These gains settle a 90° step to within 2% in 13 ticks.
const P = param("P", 150, { min: 1, max: 1000 });
// The loop is stable if 0.036965 · (P · dt + 2 · D) < 4,
// which here means D < 52.9. Try 3, and then 55.
const D = param("D", 12, { min: 0, max: 60 });

const base = body();
const target = input("Target", ang(0, 90, 0));
const error = output("Error", 0, { unit: "deg" });

onTick(() => {
  // The rotation from the current orientation to the target,
  // in the local frame, which applyTorque uses.
  const turn = rotationVector(base.quat().inv().mul(quat(target.value)));
  error.value = turn.length();
  // Scaling by the inertia makes the gains suit any body.
  base.applyTorque(turn.mul(P).sub(base.angVelVector().mul(D)).mul(base.inertia()));
});
