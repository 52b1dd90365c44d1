// An autopilot flies an aircraft round a square with its
// ailerons and elevator. An aircraft turns by banking, so
// there are two cascades: heading → bank → ailerons, and
// height → climb rate → elevator. Each inner loop is a few
// times faster than its outer loop.

// Turn: degrees of bank per degree of heading error. A bank
// of 1° turns the aircraft at g / speed = 1.5 deg/s, so with
// 0.6 the error decays at 0.9/s.
const TURN = param("Turn", 0.6, { min: 0.1, max: 3, unit: "deg/deg" });
// Roll: degrees of aileron per degree of bank error. 1° of
// aileron gives about 2.5 deg/s of roll, so with 2 the error
// decays at 5/s. The wings damp the roll, so there is no D
// term.
const ROLL = param("Roll", 2, { min: 0.3, max: 6, unit: "deg/deg" });
// Climb: units/s of climb per unit of height error. The final
// approach takes about 3 / Climb seconds.
const CLIMB = param("Climb", 1.2, { min: 0.2, max: 3, unit: "1/s" });
// Pitch: degrees of elevator per unit/s of climb-rate error.
// 1° of elevator gives about 25 units/s², so with 0.2 the
// error decays at 5/s.
const PITCH = param("Pitch", 0.2, { min: 0.02, max: 0.5, unit: "deg·s/unit" });
const TRIM = 3.5; // degrees of elevator for roughly level flight
const LEG = 6; // seconds on each side of the square

const plane = body();
const height = input("Height", 300, { unit: "units", min: 100, max: 800 });
const course = output("Course", 0, { unit: "deg" });
const throttle = output("Throttle", 0, { unit: "of full thrust" });
const rods = ["Left", "Right", "Tail"].map((name) => output(name, 20, { unit: "units" }));
// `wrap` makes the heading error take the shorter direction,
// even across ±180°.
const turn = pid("turn", { kp: TURN, min: -30, max: 30, wrap: 360 });
// The integral term corrects any error in TRIM, in about
// kp / ki = 1 s.
const pitch = pid("pitch", { kp: PITCH, ki: PITCH, min: -20, max: 20 });
// Full thrust gives 400 units/s², so a speed error decays at
// 4/s.
const engine = pid("engine", { kp: 0.01, ki: 0.01, min: 0, max: 1 });

onTick(() => {
  const { yaw, roll } = plane.angles();
  course.value = angnorm(90 * Math.floor(curtime() / LEG));
  // The sign flips because positive yaw turns left, but
  // positive roll banks right.
  const bank = -turn.update(course.value, yaw);
  const aileron = clamp(ROLL * (bank - roll), -20, 20);

  const climb = clamp(CLIMB * (height.value - plane.pos().z), -80, 80);
  // A banked wing needs more lift to support the same weight.
  const feedforward = TRIM / Math.max(Math.cos(toRad(roll)), 0.5);
  const elevator = pitch.update(climb, plane.vel().z, { feedforward });
  throttle.value = engine.update(400, plane.velL().x);

  // A rod turns each control surface. The rod is 20 units
  // long at rest, and acts on a 10-unit lever.
  [aileron, -aileron, -elevator].forEach((degrees, i) => {
    rods[i].value = 20 + 10 * Math.sin(toRad(degrees));
  });
  const ahead = ang(0, course.value, 0).forward().mul(300);
  mark("aim", plane.pos().add(ahead).setZ(height.value), { size: 12, color: "#5fe08a" });
});
