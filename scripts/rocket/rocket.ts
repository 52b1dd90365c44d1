// A falling rocket lands upright on a pad, on one engine
// that swivels. To go right it must lean right, and to lean
// right it must first push its tail left. So the loop that
// steers has to be well slower than the loop that leans.

// Units/s of sink for each unit of height, so that it slows
// as it nears the pad. From 300 units/s, 0.7 brakes at 210
// units/s², of the 600 that the engine has spare.
const FLARE = param("Flare", 0.7, { min: 0.2, max: 2, unit: "1/s" });
// Units/s² for each unit/s of error in the sink. Over
// 4 · Flare, it does not bounce.
const SINK = param("Sink", 5, { min: 1, max: 12, unit: "1/s" });
// The spring that pulls it over the pad. 0.22 Hz takes about
// 4 s, of a 7 s descent.
const STEER = param("Steer", 0.22, { min: 0.05, max: 0.6, unit: "Hz" });
// The spring that leans it: five times as quick. Bring the
// two together, and it sways.
const LEAN = param("Lean", 1.1, { min: 0.3, max: 3, unit: "Hz" });
const TOUCHDOWN = 15; // units/s of sink left at the pad, or it would never arrive
const GIMBAL = Math.tan(toRad(15)); // the most that the engine swivels
const ENGINE = vec(0, 0, -60); // on the rocket
const PAD = vec(0, 0, 84); // where the rocket's origin is when it stands on the pad

const rocket = body();
const arm = rocket.massCenter().distance(rocket.toWorld(ENGINE));
const direction = output("Direction", vec(0, 0, 1), { unit: "local" });
const thrust = output("Thrust", 0, { unit: "kg·unit/s²" });
const state = persist({ landed: false });
const steer = gains(STEER);
const lean = attitude(gains(LEAN));
// The engine is never quite off in flight, since without
// thrust it cannot steer.
const sink = pid("sink", { kp: SINK, min: 200, max: 1200 });

onCollision(() => {
  state.landed = true;
});

onTick(() => {
  const way = PAD.sub(rocket.pos());
  const vel = rocket.vel();
  const want = Math.max(FLARE * way.z - TOUCHDOWN, -300);
  const lift = sink.update(want, vel.z, { feedforward: gravity() });
  // Lean by at most 0.3 sideways for 1 up, which is 17°.
  const side = way
    .mul(steer.kp)
    .sub(vel.mul(steer.kd))
    .setZ(0)
    .clampLength(0.3 * lift);
  const torque = lean.torque(quat(vec(lift, 0, -side.x), side.setZ(lift)));

  // A push across the tail gives that torque. None can turn
  // it about its own length.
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
