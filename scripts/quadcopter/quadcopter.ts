// A quadcopter flies a round of waypoints in a gusty wind.
// Its rotors only push up, so it must lean to go anywhere.
// Three loops feed each other, each quicker than the last:
// position → velocity → lean.

// Units/s of speed for each unit to go. The last stretch
// takes about 3 / Approach s.
const APPROACH = param("Approach", 2.2, { min: 0.3, max: 6, unit: "1/s" });
// Units/s² for each unit/s of error. About 4 · Approach
// keeps it from overshooting.
const P = param("SpeedP", 8, { min: 1, max: 15, unit: "1/s" });
// The integral learns the wind's push in about P / I
// seconds. At 0 it hangs downwind.
const I = param("SpeedI", 20, { min: 0, max: 40, unit: "1/s²" });
// How briskly it leans. 4 Hz is 25 rad/s, or three times P,
// as an inner loop needs.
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
// It never lets itself fall freely, since rotors that are
// off cannot steer.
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
  // A leaning rotor lifts less, so ask for more.
  const thrust = (drone.mass() * climb) / Math.max(drone.up().z, 0.5);
  mix.mix(vec(0, 0, thrust), torque).forEach((throttle, i) => {
    throttles[i].value = throttle;
  });
});
