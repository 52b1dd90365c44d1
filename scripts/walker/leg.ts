// One leg of the walker: turns a foot position into angles
// for the leg's three servos. Each leg runs its own copy.

const LINK = 16; // the length of the thigh and of the shin, in units

// The foot's position relative to the hip, in the torso's axes.
const foot = input("Foot", vec(0, 0, -24), { unit: "units" });
const driveRoll = driver("roll");
const driveHip = driver("hip");
const driveKnee = driver("knee");

onTick(() => {
  // The roll servo tilts the leg's plane towards the foot.
  const { x, y, z } = foot.value;
  driveRoll(Math.atan2(y, -z));
  // In that plane, the thigh and the shin are the equal sides
  // of a triangle, whose base runs from the hip to the foot.
  // The limit keeps the knee bent if the foot is out of reach.
  const swing = Math.atan2(-x, Math.hypot(y, z));
  const bend = Math.acos(Math.min(foot.value.length() / (2 * LINK), 0.98));
  driveHip(swing + bend);
  driveKnee(-2 * bend);
});

// Returns a function that gives a servo its target angle, and
// that target's speed. Without the speed, the servo's damping
// would act as a brake.
function driver(name: string): (radians: number) => void {
  // A script in a prefab finds its own instance's joint.
  const servo = joint(name);
  const last = persist(name, { angle: servo.angle() });
  return (radians) => {
    const angle = toDeg(radians);
    servo.drive(angle, (angle - last.angle) * tickRate());
    last.angle = angle;
  };
}
