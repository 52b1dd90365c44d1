// Hover with a PID controller, under an unknown load. At 4 s,
// the cube gains 50 kg.

// These gains put all three closed-loop poles at −4 rad/s:
// (s + 4)³ = s³ + D·s² + P·s + I.
// P acts as a spring, and D as a damper.
const P = param("P", 48, { min: 1, max: 400, unit: "1/s²" });
const D = param("D", 12, { min: 0, max: 60, unit: "1/s" });
// I accumulates error until it supports the load. With I = 0,
// the cube settles 50 · 600 / (100 · P) = 6.25 units low.
const I = param("I", 64, { min: 0, max: 1000, unit: "1/s³" });
// The mass that the controller assumes, in kg.
const MASS = 100;

const base = body();
const height = input("Height", 100, { unit: "units", min: 20, max: 300 });
const load = output("Load", 0, { unit: "kg" });
// The integral is stored under this name, so it survives a
// hot reload. The limits allow no downward force, and at most
// 3 g of lift.
const lift = pid("lift", { kp: P, ki: I, kd: D, min: 0, max: 1800 });

onTick(() => {
  const accel = lift.update(height.value, base.pos().z, { feedforward: gravity() });
  base.applyForce(vec(0, 0, MASS * accel * tickInterval()));
  // The integral term is an estimate of the load's weight.
  load.value = (MASS * lift.integral) / gravity();
});

every(2, () => print("The load seems to be", load.value.toFixed(1), "kg"));
