// Holds a height with a PID controller. `tickchip tune hover.scene.json` searches these three gains.
const kp = param("Kp", 75, { min: 1, max: 400 }); // the spring: units/s² per unit of error
const ki = param("Ki", 125, { min: 0, max: 1000 }); // the integral: cancels an unknown load
const kd = param("Kd", 15, { min: 0, max: 60 }); // the damper: units/s² per unit/s of climb

const base = body();
const height = input("Height", 100, { unit: "units", min: 20, max: 300 });
const lift = output("Lift", 0, { unit: "units/s²" });
const controller = pid("height", { kp, ki, kd, min: 0, max: 1500 });

// The mass that the controller assumes, in kg.
const MASS = 100;

onTick(() => {
  lift.value = controller.update(height.value, base.pos().z, { feedforward: gravity() });
  // applyForce takes an impulse: a force times one tick.
  base.applyForce(vec(0, 0, MASS * lift.value * tickInterval()));
});
