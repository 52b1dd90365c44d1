// A hovercraft circles over rough ground, with a ranger at
// each corner. Each corner has a PD loop from its ranger to
// its jet, like a car's suspension. Pitch and roll have no
// controller: they follow from the four gaps.

// The natural frequency of each corner's loop. When the
// ground starts to rise at v units/s, the gap shrinks by up
// to v / (2π·Stiffness·e). At 2 Hz, that is 4 units for
// 140 units/s. A lower frequency gives a softer ride.
const STIFFNESS = param("Stiffness", 2, { min: 0.3, max: 4, unit: "Hz" });
// The damping ratio. 1 is the least with no bounce. Try 0.2.
const DAMPING = param("Damping", 1, { min: 0.1, max: 2, unit: "ratio" });
// Units/s² per unit/s of speed error. At 4, a slope of 1 in 5
// slows the craft by 30 units/s.
const DRIVE = param("Drive", 4, { min: 0.5, max: 10, unit: "1/s" });
// The natural frequency of the heading loop. 1 Hz is ample
// for a lap that takes 14 s.
const STEER = param("Steer", 1, { min: 0.2, max: 2, unit: "Hz" });
const RADIUS = 540; // of the lap, in units
const FAN_ARM = 16; // units from the centre line to each fan

const craft = body();
const clearance = input("Clearance", 30, { unit: "units", min: 10, max: 80 });
const speed = input("Speed", 240, { unit: "units/s", min: 0, max: 400 });
const force = (name: string) => output(name, 0, { unit: "kg·unit/s²" });
const [fanL, fanR] = [force("FanL"), force("FanR")];
const steering = attitude(gains(STEER));
const share = craft.mass() / 4;
// There is no integral term. On twisted ground the four gaps
// cannot all be correct, so four integrals would wind up
// against each other.
const corners = ["FL", "FR", "BL", "BR"].map((name) => ({
  gap: input(`Gap${name}`, 0, { unit: "units" }),
  lift: force(`Lift${name}`),
  spring: pid(name, { ...gains(STIFFNESS, DAMPING, share), min: 0 }),
}));

onTick(() => {
  // The D term uses the gap's rate and not the craft's
  // vertical speed, so it does not resist climbing a slope.
  const feedforward = share * gravity();
  for (const { gap, lift, spring } of corners) {
    lift.value = spring.update(clearance.value, gap.value, { feedforward });
  }

  // Steer towards a point on the circle, 20° ahead.
  const out = craft.pos().setZ(0).normalized();
  const goal = out
    .rotateAroundAxis(vec(0, 0, 1), 20)
    .mul(RADIUS)
    .setZ(craft.pos().z);
  mark("goal", goal, { size: 10, color: "#5fe08a" });
  const turn = steering.torque(quat(goal.sub(craft.pos()), craft.up())).z / FAN_ARM;
  const push = craft.mass() * DRIVE * (speed.value - craft.velL().x);
  fanL.value = (push - turn) / 2;
  fanR.value = (push + turn) / 2;
});
