// A car steers round obstacles to reach a goal, by a fan of
// rangers. It gives each direction a cost, for leading away
// from the goal and for being blocked, and steers for the
// cheapest.

// How far it looks. It needs about two turning radii to get
// round something.
const RANGE = param("Range", 350, { min: 100, max: 800, unit: "units" });
// The detour that it would make to avoid something at its
// very nose. The cost falls to 0 at RANGE, so half-way
// there, 200 makes any clear direction in the fan cheaper.
const AVOID = param("Avoid", 200, { min: 0, max: 500, unit: "deg" });
// Degrees of steering for each degree off course. At 1 the
// wheels point the chosen way.
const STEER = param("Steer", 1, { min: 0.1, max: 3, unit: "deg/deg" });
const APPROACH = 1.5; // units/s for each unit to go: it brakes in the last 120 units
const TOP_SPEED = 180; // units/s
const HULL = vec(110, 110, 10); // each beam is a box, wider than the car by a margin

const goal = input("Goal", vec(2000, 0, 0), { unit: "units" });
const ram = output("Ram", 30, { unit: "units" });
const throttle = output("Throttle", 0, { unit: "throttle" });

const car = body();
// Full throttle for 30 units/s too slow. Nothing drags for
// long, so P alone will do.
const speed = pid("speed", { kp: 1 / 30, min: -1, max: 1 });
// The choice jumps from beam to beam. 2 Hz smooths that, and
// lags by only 0.08 s.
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
    // If the beam nearest to the goal is clear, head for the
    // goal itself.
    const direct = !beam.hit && Math.abs(angle - toGoal) <= 7.5;
    if (cost < best.cost) best = { angle: direct ? toGoal : angle, cost };
    const color = beam.hit ? "#ff5040" : "#50c878";
    mark(`beam${angle}`, pos, { to: beam.pos, color });
  }
  // Close by, the goal's bearing swings wildly: roll
  // straight until level with it.
  const near = way.length() < 60;
  const steer = smooth.update(near ? 0 : clamp(STEER * best.angle, -35, 35));
  ram.value = 30 + 15 * Math.sin(toRad(steer)); // 30 long, on a steering arm of 15
  const wanted = Math.min(APPROACH * (near ? way.x : way.length()), TOP_SPEED);
  throttle.value = speed.update(wanted, car.velL().x);
  mark("goal", goal.value.setZ(70), { size: 24, color: "#50c878" });
});
