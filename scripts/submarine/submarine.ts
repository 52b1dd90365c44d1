// A submarine holds its depth and its place in a current, on
// seven thrusters. It is told neither its buoyancy nor the
// current: the integral terms learn both.

// One number sets all three gains, by putting the loop's
// three poles at −W. It then settles in 7.5/W seconds. At 2,
// a dive of 100 units is within the thrusters' power.
const W = param("W", 2, { min: 0.5, max: 4, unit: "rad/s" });
const kp = 3 * W ** 2; // a spring: units/s² for each unit of error
const kd = 3 * W; // a damper: units/s² against each unit/s
const ki = W ** 3; // units/s² for each unit·s of error: it cancels any steady force
const LIMIT = 200; // units/s²: the integral stops growing here, so it cannot wind up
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
// A PID overshoots a step, because its integral fills on the
// way. Easing the set-point through a low-pass filter at
// ki/kp rad/s cancels that exactly.
const eased = lowPass("depth", ki / kp / (2 * Math.PI));
// It stays level. 1 Hz is stiff enough that the current
// barely turns it.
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
  trim.value = z.integral; // watch it learn the new buoyancy when the cargo drops
  mark("station", vec(90, 0, SURFACE - depth.value), { color: "#ff5040" });
});
