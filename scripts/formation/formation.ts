// Four followers fly in a V behind a leader, whose motion
// reaches them over wires. Each runs this script with its
// own Slot. The leader runs leader.ts.

// A spring pulls it to its slot. At 0.5 Hz it settles in 2
// s. It can be this soft, as it only mends errors: the
// feedforward does the flying.
const FREQUENCY = param("Frequency", 0.5, { min: 0.1, max: 3, unit: "Hz" });
// 1 is the quickest that does not overshoot, and so swing
// towards a neighbour.
const DAMPING = param("Damping", 1, { min: 0.1, max: 2 });
// The share of the slot's own acceleration to copy. At 0, it
// slides wide in each turn.
const FEEDFORWARD = param("Feedforward", 1, { min: 0, max: 1 });

const slot = input("Slot", vec(-1, 1, 0), { unit: "spacings" }); // ahead, left and up
const spacing = input("Spacing", 80, { unit: "units" });
const pos = input("LeaderPos", vec(), { unit: "units" });
const vel = input("LeaderVel", vec(), { unit: "units/s" });
const turn = input("LeaderTurn", 0, { unit: "deg/s" });
const error = output("Error", 0, { unit: "units" });

const craft = body();
const { kp, kd } = gains(FREQUENCY, DAMPING); // in 1/s² and 1/s
const nose = attitude(gains(2)); // 2 Hz: the nose lags a turn by only 3°

onTick(() => {
  // The slot swings round with the leader, so the outside of
  // a turn must fly faster.
  const course = ang(0, vel.value.toAngle().yaw, 0);
  const arm = slot.value.mul(spacing.value).rotate(course);
  const spin = vec(0, 0, toRad(turn.value));
  const slotPos = pos.value.add(arm);
  const slotVel = vel.value.add(spin.cross(arm));
  const slotAccel = spin.cross(slotVel);

  const off = slotPos.sub(craft.pos());
  const mend = off.mul(kp).add(slotVel.sub(craft.vel()).mul(kd));
  const accel = mend.add(slotAccel.mul(FEEDFORWARD)).add(vec(0, 0, gravity()));
  craft.applyForce(accel.mul(craft.mass() * tickInterval()));
  nose.hold(course);

  error.value = off.length();
  mark("slot", slotPos, { color: "#50c878" });
});
