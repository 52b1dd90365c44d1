// A quadcopter flies a circuit of waypoints in a gusty wind.
// Its rotors push only along its up axis, so it must lean to
// move sideways. The controller is a cascade of three loops,
// each faster than the one before:
// position → velocity → lean.

// Position loop: units/s per unit of distance. The final
// approach takes about 3 / Approach seconds.
const APPROACH = param("Approach", 2.2, { min: 0.3, max: 6, unit: "1/s" });
// Velocity loop: units/s² per unit/s of error. About
// 4 · Approach avoids overshoot.
const P = param("SpeedP", 8, { min: 1, max: 15, unit: "1/s" });
// The integral term cancels the wind's force in about P / I
// seconds. At 0, the quadcopter settles downwind.
const I = param("SpeedI", 20, { min: 0, max: 40, unit: "1/s²" });
// The natural frequency of the lean loop. 4 Hz is 25 rad/s,
// or three times P, as an inner loop requires.
const LEAN = param("Lean", 4, { min: 0.5, max: 6, unit: "Hz" });
const TOP_SPEED = 250; // units/s
const LEG = 3; // seconds for each waypoint
const ROUTE = [vec(0, 0, 120), vec(240, 0, 120), vec(240, 240, 180), vec(0, 240, 120)];

const drone = body();
const distance = output("Distance", 0, { unit: "units" });
const rotors = ["frontLeft", "frontRight", "backLeft", "backRight"];
const throttles = rotors.map((name) => output(name, 0, { unit: "of full thrust" }));
const mix = mixer(rotors);
const lean = attitude(gains(LEAN, 0.8));
// 400 units/s² sideways, against a gravity of 600, is a lean
// of 34°.
const [x, y] = ["x", "y"].map((name) => pid(name, { kp: P, ki: I, min: -400, max: 400 }));
// The lower limit prevents free fall, because stopped rotors
// cannot steer.
const z = pid("z", { kp: P, ki: I, min: -150, max: 400 });

ROUTE.forEach((point, i) => {
  mark(`point${i}`, point, { size: 5, color: "#7fb8ff" });
  mark(`leg${i}`, point, { to: ROUTE[(i + 1) % ROUTE.length], color: "#7fb8ff" });
});

onTick(() => {
  const goal = ROUTE[Math.floor(curtime() / LEG) % ROUTE.length];
  mark("goal", goal, { size: 10, color: "#5fe08a" });
  const way = goal.sub(drone.pos());
  distance.value = way.length();

  const want = way.mul(APPROACH).clampLength(TOP_SPEED);
  const vel = drone.vel();
  const climb = gravity() + z.update(want.z, vel.z);
  const accel = vec(x.update(want.x, vel.x), y.update(want.y, vel.y), climb);

  // Point the rotors along that acceleration, with the nose
  // towards +X.
  const torque = lean.torque(quat(vec(accel.z, 0, -accel.x), accel));
  // A tilted rotor gives less lift, so increase the thrust.
  const thrust = (drone.mass() * climb) / Math.max(drone.up().z, 0.5);
  mix.mix(vec(0, 0, thrust), torque).forEach((throttle, i) => {
    throttles[i].value = throttle;
  });
});
