// A submarine holds its depth and position in a current, with
// seven thrusters. The script knows neither the buoyancy nor
// the current: the integral terms cancel both.

// W sets all three gains, by putting the loop's three poles
// at −W. The loop then settles in 7.5/W seconds. At 2, a dive
// of 100 units does not saturate the thrusters.
const W = param("W", 2, { min: 0.5, max: 4, unit: "rad/s" });
const kp = 3 * W ** 2; // a spring: units/s² per unit of error
const kd = 3 * W; // a damper: units/s² per unit/s of speed
const ki = W ** 3; // units/s² per unit·s of error: cancels any constant force
const LIMIT = 200; // units/s²: the output limit, which also prevents integral windup
const SURFACE = 400; // units above the sea bed

const depth = input("Depth", 100, { unit: "units", min: 50, max: 350 });
const trim = output("Trim", 0, { unit: "units/s²" });
// Each output is wired to the thruster of the same name.
const vertical = ["bowLeft", "bowRight", "sternLeft", "sternRight"];
const names = ["screw", "bowSide", "sternSide", ...vertical];
const throttles = names.map((name) => output(name, 0, { unit: "throttle" }));

const sub = body();
const axis = (name: string) => pid(name, { kp, ki, kd, min: -LIMIT, max: LIMIT });
const [x, y, z] = [axis("x"), axis("y"), axis("z")];
// A PID controller overshoots a step, because its integral
// accumulates during the move. A low-pass filter on the
// set-point, at ki/kp rad/s, cancels that overshoot exactly.
const eased = lowPass("depth", ki / kp / (2 * Math.PI));
// This controller keeps the submarine level. At 1 Hz, the
// current barely turns it.
const level = attitude(gains(1));
const thrusters = mixer(names);

onTick(() => {
  const pos = sub.pos();
  const height = SURFACE - eased.update(depth.value);
  const accel = vec(x.update(0, pos.x), y.update(0, pos.y), z.update(height, pos.z));
  // The mixer finds the throttles that give this force and
  // this torque together.
  const force = sub.toLocalAxis(accel).mul(sub.mass());
  thrusters.mix(force, level.torque(ang(0, 0, 0))).forEach((throttle, i) => {
    throttles[i].value = throttle;
  });
  trim.value = z.integral; // this tracks the new buoyancy when the cargo drops
  mark("station", vec(90, 0, SURFACE - depth.value), { color: "#ff5040" });
});
