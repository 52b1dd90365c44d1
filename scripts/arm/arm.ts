// A hydraulic arm reaches for targets, and holds its position
// when a load is added.

// A ram acts as a spring, so it sags under load. Trim is an
// integral gain: each second, it adds Trim times the sag to
// the commanded length. Keep Trim well below the arm's
// natural frequency, about 7 rad/s with the load. Try 0, and
// then 10.
const TRIM = param("Trim", 2, { min: 0, max: 12, unit: "1/s" });
// The hand's set-point moves in a straight line at this
// speed. A step in the set-point would make the arm bounce.
const SPEED = param("Speed", 40, { min: 10, max: 200, unit: "units/s" });

const SHOULDER = vec(0, 0, 40);
const BOOM = 100;
const STICK = 80;

const target = input("Target", vec(80, 0, 140), { unit: "units" });
const goal = rateLimiter("goal", SPEED, body("hand").pos());

/** Returns a function that sets a joint's angle, in radians, by commanding the length of its ram. */
function ram(name: string) {
  const length = input(`${name}Length`, 0, { unit: "units" });
  const order = output(`${name}Order`, Math.hypot(30, 50), { unit: "units" });
  const trim = pid(name, { ki: TRIM, min: 20, max: 80 });
  return (angle: number) => {
    // The law of cosines: a ram's ends are 30 and 50 units
    // from its joint.
    const wanted = Math.sqrt(30 ** 2 + 50 ** 2 - 2 * 30 * 50 * Math.cos(angle));
    // The feedforward supplies most of the command, and
    // feedback corrects only the remaining error.
    order.value = trim.update(wanted, length.value, { feedforward: wanted });
  };
}
const setShoulder = ram("Lift");
const setElbow = ram("Reach");

/** The angle between a triangle's sides a and b. The clamp flattens the triangle if the goal is out of reach. */
function corner(a: number, b: number, opposite: number) {
  return Math.acos(clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1));
}

onTick(() => {
  // Inverse kinematics: the boom, the stick and the line to
  // the goal form a triangle.
  const { x, z } = goal.update(target.value).sub(SHOULDER);
  const distance = Math.hypot(x, z);
  setShoulder(Math.atan2(z, x) + corner(BOOM, distance, STICK));
  setElbow(corner(BOOM, STICK, distance));

  mark("target", target.value, { color: "#4cd964" });
});
