// The formation's leader flies level, turns at the commanded
// rate, and sets the spacing.

const SPEED = 250; // units/s
const CRUISE = 2; // units/s² per unit/s of speed error: a time constant of 0.5 s

const wanted = input("Turn", 20, { unit: "deg/s" });
const spread = input("Spread", 80, { unit: "units" });
const turn = output("TurnRate", 0, { unit: "deg/s" });
const spacing = output("Spacing", 80, { unit: "units" });

const craft = body();
// A sudden turn would require a step in the outer followers'
// speed, so the turn rate ramps at 10 deg/s².
const eased = rateLimiter("turn", 10, 0);
const nose = attitude(gains(2));

onTick(() => {
  turn.value = eased.update(wanted.value);
  spacing.value = spread.value;
  const v = craft.vel();
  const course = ang(0, v.toAngle().yaw, 0);
  const cruise = course.forward().mul(SPEED).sub(v).mul(CRUISE);
  const steer = vec(0, 0, toRad(turn.value)).cross(v);
  const accel = cruise.add(steer).add(vec(0, 0, gravity()));
  craft.applyForce(accel.mul(craft.mass() * tickInterval()));
  nose.hold(course);
});
