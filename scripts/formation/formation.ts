// Four followers fly in a V behind a leader, whose motion
// they receive over wires. Each follower runs this script
// with its own Slot. The leader runs leader.ts.

// The natural frequency of the PD loop that holds a follower
// in its slot. At 0.5 Hz it settles in 2 s. The loop can be
// this soft because it only corrects errors: the feedforward
// supplies the turns.
const FREQUENCY = param("Frequency", 0.5, { min: 0.1, max: 3, unit: "Hz" });
// The damping ratio. 1 is the fastest with no overshoot, so a
// follower does not swing towards a neighbour.
const DAMPING = param("Damping", 1, { min: 0.1, max: 2 });
// The fraction of the slot's acceleration that is fed
// forward. At 0, a follower drifts wide in each turn.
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
  // The slot rotates with the leader, so a follower on the
  // outside of a turn must fly faster.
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
