// A missile hits a swerving target by proportional
// navigation. If the line of sight to an approaching target
// does not rotate, the two will collide. So the missile turns
// N times as fast as the line of sight, until that line stops
// rotating.

// N is the dimensionless navigation gain. At 1, the missile
// only chases the target's tail. Above 2, it turns early and
// keeps some acceleration in reserve for a swerve. Well above
// 5, it reacts to noise.
const N = param("N", 4, { min: 1, max: 8 });
// The maximum lateral acceleration. The usual rule is three
// times the target's.
const LIMIT = param("Limit", 900, { min: 100, max: 2000, unit: "units/s²" });
const SPEED = 600; // units/s
const CRUISE = 2; // units/s² per unit/s of speed error: a time constant of 0.5 s

const pos = input("TargetPos", vec(), { unit: "units" });
const vel = input("TargetVel", vec(), { unit: "units/s" });
const sightRate = output("SightRate", 0, { unit: "deg/s" });
const turn = output("Turn", 0, { unit: "units/s²" });

const missile = body();
// This controller keeps the nose along the velocity. 3 Hz is
// much faster than the path can turn.
const nose = attitude(gains(3));

onTick(() => {
  const v = missile.vel();
  const along = v.normalized();
  const sight = pos.value.sub(missile.pos());
  // The angular velocity of the line of sight, in rad/s.
  const spin = sight.cross(vel.value.sub(v)).div(Math.max(sight.dot(sight), 1));
  // Rotating a velocity v at the angular velocity ω needs the
  // acceleration ω × v.
  let steer = spin.mul(N).cross(v).clampLength(LIMIT);
  // The missile does not explode. After passing the target,
  // it turns level to attack again.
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
