// A six-joint arm follows a circle, and then moves a crate.
// The servos' stiffnesses are explained in the scene.

// A servo's damping resists any speed but its target speed.
// With a target speed of 0, the hand lags by damping over
// stiffness, which is 0.1 s. Feeding the path's own speed
// forward removes that lag. Try 0, and plot Error.
const FEEDFORWARD = param("Feedforward", 1, { min: 0, max: 1.5 });

const destination = input("Destination", vec(50, 45, 8), { unit: "units" });
const grip = output("Grip", false);
const error = output("Error", 0, { unit: "units" });

const [hand, crate] = [body("hand"), body("crate")];
const TIP = vec(0, 0, 2);
const POINTING_DOWN = ang(180, 0, 0);
const joints = ["waist", "shoulder", "elbow", "roll", "bend", "twist"].map(joint);
const ik = inverseKinematics(joints, hand, TIP);

let goal = hand.toWorld(TIP);
let previous = joints.map((each) => each.angle());

onTick(() => {
  const { positions } = ik.solve(goal, POINTING_DOWN);
  for (const [i, each] of joints.entries()) {
    const speed = (positions[i] - previous[i]) / tickInterval();
    each.drive(positions[i], FEEDFORWARD * speed);
  }
  previous = positions;
  error.value = hand.toWorld(TIP).distance(goal);
  mark("goal", goal, { color: "#4cd964", size: 3 });
});

/** Moves the goal along a path from 0 to 1. The speed rises from 0 and returns to 0, so the arm never jerks. */
async function follow(seconds: number, path: (fraction: number) => Vec) {
  const ticks = Math.round(seconds * tickRate());
  for (let tick = 1; tick <= ticks; tick++) {
    const t = tick / ticks;
    goal = path(t * t * (3 - 2 * t));
    await nextTick();
  }
}

function goTo(point: Vec, seconds: number) {
  const from = goal;
  return follow(seconds, (fraction) => from.lerp(point, fraction));
}

/** Lowers the hand onto the lid of a crate at this point, switches the magnet, and rises again. */
async function visit(centre: Vec, gripping: boolean) {
  const [lid, above] = [centre.add(vec(0, 0, 8)), centre.add(vec(0, 0, 33))];
  await goTo(above, 2);
  await goTo(lid, 0.8);
  grip.value = gripping;
  await sleep(0.2);
  await goTo(above, 0.8);
}

const circle = (fraction: number) =>
  vec(0, 0, 20)
    .rotateAroundAxis(vec(-1, 0, 0), 360 * fraction)
    .add(vec(65, 0, 45));

await goTo(circle(0), 1);
await follow(4, circle);
await visit(crate.pos(), true);
await visit(destination.value, false);
