// A missile hits a swerving target by proportional
// navigation. If the line of sight to a nearing target does
// not turn, the two will collide. So the missile turns N
// times as fast as that line does, until the line stands
// still.

// N has no unit. At 1 the missile only chases the target's
// tail. Above 2 it makes its turn early, and has some to
// spare for a swerve. Much above 5 it steers after noise.
const N = param("N", 4, { min: 1, max: 8 });
// The hardest turn. Three times the target's own is the
// usual rule.
const LIMIT = param("Limit", 900, { min: 100, max: 2000, unit: "units/s²" });
const SPEED = 600; // units/s
const CRUISE = 2; // units/s² for each unit/s missing: it regains its speed in about 1/2 s

const pos = input("TargetPos", vec(), { unit: "units" });
const vel = input("TargetVel", vec(), { unit: "units/s" });
const sightRate = output("SightRate", 0, { unit: "deg/s" });
const turn = output("Turn", 0, { unit: "units/s²" });

const missile = body();
// It keeps the nose along the path. 3 Hz is much quicker
// than the path can bend.
const nose = attitude(gains(3));

onTick(() => {
  const v = missile.vel();
  const along = v.normalized();
  const sight = pos.value.sub(missile.pos());
  // How the line of sight turns, as an axis times rad/s.
  const spin = sight.cross(vel.value.sub(v)).div(Math.max(sight.dot(sight), 1));
  // To turn a velocity at the rate ω takes the acceleration
  // ω × v.
  let steer = spin.mul(N).cross(v).clampLength(LIMIT);
  // This is a practice round. Once past, it comes round on
  // the level for another run.
  if (sight.dot(along) < 0) {
    const left = vec(0, 0, 1).cross(along).normalized();
    steer = left.mul(sight.dot(left) < 0 ? -LIMIT : LIMIT).setZ(-CRUISE * v.z);
  }

  const thrust = along.mul(CRUISE * (SPEED - v.length()));
  const accel = steer.add(thrust).add(vec(0, 0, gravity()));
  missile.applyForce(accel.mul(missile.mass() * tickInterval()));
  nose.hold(v.toAngle());

  sightRate.value = toDeg(spin.length());
  turn.value = steer.length();
  mark("sight", missile.pos(), { to: pos.value, color: "#ff5040" });
});
