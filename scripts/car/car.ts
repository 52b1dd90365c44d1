// A car steers round obstacles to a goal, using a fan of
// rangers. Each direction has a cost that grows with its
// angle from the goal and with how near an obstacle is. The
// car steers in the cheapest direction.

// The length of each beam. The car needs about two turning
// radii to get round an obstacle.
const RANGE = param("Range", 350, { min: 100, max: 800, unit: "units" });
// The cost of an obstacle at zero distance, in degrees of
// detour. The cost falls to 0 at RANGE. With 200, an obstacle
// at half of RANGE costs more than any clear direction in the
// fan.
const AVOID = param("Avoid", 200, { min: 0, max: 500, unit: "deg" });
// Degrees of steering per degree of heading error. At 1, the
// wheels point in the chosen direction.
const STEER = param("Steer", 1, { min: 0.1, max: 3, unit: "deg/deg" });
const APPROACH = 1.5; // units/s per unit of distance: braking starts 120 units out
const TOP_SPEED = 180; // units/s
const HULL = vec(110, 110, 10); // each beam sweeps a box that is wider than the car

const goal = input("Goal", vec(2000, 0, 0), { unit: "units" });
const ram = output("Ram", 30, { unit: "units" });
const throttle = output("Throttle", 0, { unit: "throttle" });

const car = body();
// A speed error of 30 units/s gives full throttle. There is
// no sustained drag, so no integral term is needed.
const speed = pid("speed", { kp: 1 / 30, min: -1, max: 1 });
// The chosen direction jumps between beams. A 2 Hz filter
// smooths the jumps, with a lag of only 0.08 s.
const smooth = lowPass("course", 2);

onTick(() => {
  const pos = car.pos();
  const yaw = car.angles().yaw;
  const way = car.toLocal(goal.value).setZ(0);
  const toGoal = way.toAngle().yaw;
  let best = { angle: 0, cost: Infinity };
  for (let angle = -60; angle <= 60; angle += 15) {
    const direction = ang(0, yaw + angle, 0).forward();
    const beam = rangerOffset(RANGE, pos, direction, { hull: HULL });
    const cost = Math.abs(angle - toGoal) + AVOID * (1 - beam.fraction);
    // If the beam nearest to the goal is clear, steer
    // directly at the goal.
    const direct = !beam.hit && Math.abs(angle - toGoal) <= 7.5;
    if (cost < best.cost) best = { angle: direct ? toGoal : angle, cost };
    const color = beam.hit ? "#ff5040" : "#50c878";
    mark(`beam${angle}`, pos, { to: beam.pos, color });
  }
  // Near the goal its bearing changes rapidly, so drive
  // straight until the car is level with it.
  const near = way.length() < 60;
  const steer = smooth.update(near ? 0 : clamp(STEER * best.angle, -35, 35));
  ram.value = 30 + 15 * Math.sin(toRad(steer)); // a 30-unit ram on a 15-unit steering arm
  const wanted = Math.min(APPROACH * (near ? way.x : way.length()), TOP_SPEED);
  throttle.value = speed.update(wanted, car.velL().x);
  mark("goal", goal.value.setZ(70), { size: 24, color: "#50c878" });
});
