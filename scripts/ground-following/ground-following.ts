// Follow the ground at a set clearance, by ranger,
// while flying to and fro over a hill.

// The height loop, critically damped: D = 2·√P.
const P = 100;
const D = 20;
// The speed loop closes its error in about 1 / K seconds.
const K = 3;
const SPEED = 200;
const TURN_AT = 1300;

const base = body();
const clearance = input("Clearance", 40);
const distance = output("Distance", 0);
const state = persist({ heading: 1 });

onTick(() => {
  const pos = base.pos();
  const vel = base.vel();
  if (pos.x > TURN_AT) state.heading = -1;
  if (pos.x < 0) state.heading = 1;

  const below = rangerOffset(500, pos, vec(0, 0, -1));
  distance.value = below.distance;
  // How fast the ground is rising under us, from its slope.
  // Damping against this, not zero, removes the lag on a hill.
  const normal = below.hitNormal;
  const rise = normal.z > 0.5 ? -(normal.x * vel.x) / normal.z : 0;

  const lift = gravity() + P * (clearance.value - below.distance) + D * (rise - vel.z);
  const drive = vec(K * (state.heading * SPEED - vel.x), -K * vel.y, lift);
  base.applyForce(drive.mul(base.mass() * tickInterval()));
});
