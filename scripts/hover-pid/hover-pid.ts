// Hover with a PID controller, under a load that the script
// does not know of. At 4 s the cube gains 50 kg.

// These put all three poles at −4 rad/s:
// (s + 4)³ = s³ + D·s² + P·s + I. P is the spring, and D the
// damper.
const P = param("P", 48, { min: 1, max: 400, unit: "1/s²" });
const D = param("D", 12, { min: 0, max: 60, unit: "1/s" });
// I gathers error until it carries the load. With I = 0
// the cube hangs 50 · 600 / (100 · P) = 6.25 units low.
const I = param("I", 64, { min: 0, max: 1000, unit: "1/s³" });
// What the script believes that it is lifting, in kg.
const MASS = 100;

const base = body();
const height = input("Height", 100, { unit: "units", min: 20, max: 300 });
const load = output("Load", 0, { unit: "kg" });
// Its integral is kept under this name, so a reload does not
// drop the load. It cannot pull down, and lifts with at most
// 3 g.
const lift = pid("lift", { kp: P, ki: I, kd: D, min: 0, max: 1800 });

onTick(() => {
  const accel = lift.update(height.value, base.pos().z, { feedforward: gravity() });
  base.applyForce(vec(0, 0, MASS * accel * tickInterval()));
  // The integral term has weighed the load for us.
  load.value = (MASS * lift.integral) / gravity();
});

every(2, () => print("The load seems to be", load.value.toFixed(1), "kg"));
