// An autopilot flies an aircraft round a square, by its
// ailerons and elevator. An aircraft turns by banking, so
// the loops go heading → bank → ailerons, and
// height → climb → elevator. Each inner loop is a few times
// the quicker.

// Degrees of bank for each degree off course. A bank of 1°
// turns it at g / speed = 1.5 deg/s, so 0.6 closes the error
// at 0.9/s.
const TURN = param("Turn", 0.6, { min: 0.1, max: 3, unit: "deg/deg" });
// Degrees of aileron for each degree of bank to go. Each
// rolls it at about 2.5 deg/s, so 2 closes the error at 5/s.
// The wings damp the roll, so there is no D.
const ROLL = param("Roll", 2, { min: 0.3, max: 6, unit: "deg/deg" });
// Units/s of climb for each unit too low. The last stretch
// takes about 3 / Climb s.
const CLIMB = param("Climb", 1.2, { min: 0.2, max: 3, unit: "1/s" });
// Degrees of elevator for each unit/s of error in the climb.
// Each gives about 25 units/s², so 0.2 closes the error at
// 5/s.
const PITCH = param("Pitch", 0.2, { min: 0.02, max: 0.5, unit: "deg·s/unit" });
const TRIM = 3.5; // degrees of elevator that hold it level, roughly
const LEG = 6; // seconds on each side of the square

const plane = body();
const height = input("Height", 300, { unit: "units", min: 100, max: 800 });
const course = output("Course", 0, { unit: "deg" });
const throttle = output("Throttle", 0, { unit: "of full thrust" });
const rods = ["Left", "Right", "Tail"].map((name) => output(name, 20, { unit: "units" }));
// `wrap` takes the short way round, through 180° if need be.
const turn = pid("turn", { kp: TURN, min: -30, max: 30, wrap: 360 });
// The integral makes up for what TRIM gets wrong, in about
// kp / ki = 1 s.
const pitch = pid("pitch", { kp: PITCH, ki: PITCH, min: -20, max: 20 });
// Full thrust is 400 units/s², so this closes an error in
// speed at 4/s.
const engine = pid("engine", { kp: 0.01, ki: 0.01, min: 0, max: 1 });

onTick(() => {
  const { yaw, roll } = plane.angles();
  course.value = angnorm(90 * Math.floor(curtime() / LEG));
  // Yaw is to the left, and roll to the right: hence the
  // minus.
  const bank = -turn.update(course.value, yaw);
  const aileron = clamp(ROLL * (bank - roll), -20, 20);

  const climb = clamp(CLIMB * (height.value - plane.pos().z), -80, 80);
  // A banked wing must lift harder to carry the same weight.
  const feedforward = TRIM / Math.max(Math.cos(toRad(roll)), 0.5);
  const elevator = pitch.update(climb, plane.vel().z, { feedforward });
  throttle.value = engine.update(400, plane.velL().x);

  // Each surface is turned by a rod, 20 units long at rest,
  // on a lever of 10.
  [aileron, -aileron, -elevator].forEach((degrees, i) => {
    rods[i].value = 20 + 10 * Math.sin(toRad(degrees));
  });
  const ahead = ang(0, course.value, 0).forward().mul(300);
  mark("aim", plane.pos().add(ahead).setZ(height.value), { size: 12, color: "#5fe08a" });
});
