// One leg of the walker: turns a foot position into angles
// for the leg's three servos. Each leg runs its own copy.

const LINK = 16; // the length of the thigh and of the shin, in units

// The foot's position relative to the hip, in the torso's axes.
const foot = input("Foot", vec(0, 0, -24), { unit: "units" });
// A script in a prefab finds its own instance's joints.
const servos = [joint("roll"), joint("hip"), joint("knee")];
const state = persist({ angles: servos.map((servo) => servo.angle()) });

onTick(() => {
  // The roll servo tilts the leg's plane towards the foot.
  const { x, y, z } = foot.value;
  const roll = Math.atan2(y, -z);
  // In that plane, the thigh and the shin are the equal sides
  // of a triangle, whose base runs from the hip to the foot.
  // The limit keeps the knee bent if the foot is out of reach.
  const swing = Math.atan2(-x, Math.hypot(y, z));
  const bend = Math.acos(Math.min(foot.value.length() / (2 * LINK), 0.98));
  const angles = [roll, swing + bend, -2 * bend].map(toDeg);

  // Each servo also gets its target's speed. Otherwise the
  // servo's damping would act as a brake.
  for (const [i, servo] of servos.entries()) servo.drive(angles[i], (angles[i] - state.angles[i]) * tickRate());
  state.angles = angles;
});
