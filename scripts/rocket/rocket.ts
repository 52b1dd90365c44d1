// A falling rocket lands upright on a pad, with one gimballed
// engine. To move right it must lean right, and to lean right
// it must first push its tail left. So the position loop must
// be much slower than the lean loop.

// Units/s of descent per unit of height, so that the rocket
// slows near the pad. From 300 units/s, 0.7 brakes at
// 210 units/s², of the 600 that the engine has spare.
const FLARE = param("Flare", 0.7, { min: 0.2, max: 2, unit: "1/s" });
// Units/s² per unit/s of descent-rate error. Above 4 · Flare,
// the descent does not oscillate.
const SINK = param("Sink", 5, { min: 1, max: 12, unit: "1/s" });
// The natural frequency of the horizontal position loop.
// 0.22 Hz settles in about 4 s of the 7 s descent.
const STEER = param("Steer", 0.22, { min: 0.05, max: 0.6, unit: "Hz" });
// The natural frequency of the lean loop, five times Steer.
// If the two are close, the rocket sways.
const LEAN = param("Lean", 1.1, { min: 0.3, max: 3, unit: "Hz" });
const TOUCHDOWN = 15; // units/s of descent at the pad; with 0, the rocket would never land
const GIMBAL = Math.tan(toRad(15)); // the engine's maximum deflection
const ENGINE = vec(0, 0, -60); // in the rocket's frame
const PAD = vec(0, 0, 84); // where the rocket's origin is when it stands on the pad

const rocket = body();
const arm = rocket.massCenter().distance(rocket.toWorld(ENGINE));
const direction = output("Direction", vec(0, 0, 1), { unit: "local" });
const thrust = output("Thrust", 0, { unit: "kg·unit/s²" });
const state = persist({ landed: false });
const steer = gains(STEER);
const lean = attitude(gains(LEAN));
// The engine keeps some thrust in flight, because the rocket
// cannot steer without it.
const sink = pid("sink", { kp: SINK, min: 200, max: 1200 });

onCollision(() => {
  state.landed = true;
});

onTick(() => {
  const way = PAD.sub(rocket.pos());
  const vel = rocket.vel();
  const want = Math.max(FLARE * way.z - TOUCHDOWN, -300);
  const lift = sink.update(want, vel.z, { feedforward: gravity() });
  // Limit the sideways acceleration to 0.3 of the lift, which
  // is a lean of 17°.
  const side = way
    .mul(steer.kp)
    .sub(vel.mul(steer.kd))
    .setZ(0)
    .clampLength(0.3 * lift);
  const torque = lean.torque(quat(vec(lift, 0, -side.x), side.setZ(lift)));

  // A sideways force at the tail gives that torque. No engine
  // force can roll the rocket about its long axis.
  const along = (rocket.mass() * lift) / Math.max(rocket.up().z, 0.5);
  const across = vec(-torque.y, torque.x, 0)
    .div(arm)
    .clampLength(GIMBAL * along);
  const force = across.setZ(along).mul(state.landed ? 0 : 1);
  direction.value = force.normalized();
  thrust.value = force.length();
  const tip = rocket.toWorld(ENGINE.sub(force.div(10 * rocket.mass())));
  mark("flame", rocket.toWorld(ENGINE), { to: tip, color: "#ff7a2f" });
});
