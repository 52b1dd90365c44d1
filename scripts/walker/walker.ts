// A four-legged walker trots, turns and survives a shove. In
// a trot, two diagonal feet stand while the other two swing
// forwards. This script places the feet, and leg.ts moves
// each leg's servos.

// On two feet, the walker tips over with a time constant of
// √(HEIGHT/g) = 0.2 s. A step must be shorter than that.
const STEP = param("Step", 0.18, { min: 0.1, max: 0.3, unit: "s" });
// A foot lands further out by Catch times the velocity error.
// At 0.2 s, the time constant above, that alone would cancel
// the error. Drive helps, so less than half is enough.
const CATCH = param("Catch", 0.08, { min: 0, max: 0.3, unit: "s" });
// The standing feet correct a velocity error of up to this
// size. They yield to a larger error, because feet that
// resist a shove tip the torso further.
const DRIVE = param("Drive", 20, { min: 0, max: 100, unit: "units/s" });
// The turn rate per degree of heading error. The time
// constant is 1/Steer, which should be about two steps.
const STEER = param("Steer", 3, { min: 0.5, max: 6, unit: "1/s" });

const HEIGHT = 24; // of the hips above the feet, in units
const LIFT = 5; // of a swinging foot, in units
const STRIDE = 13; // The most that the torso travels in one step, in units.
const REACH = 19; // A 32-unit leg reaches √(32² − 24²) = 21 units from under its hip.

const torso = body();
const speed = input("Speed", 70, { unit: "units/s", min: -40, max: 80 });
const course = input("Heading", 0, { unit: "deg", min: -180, max: 180 });
const legs = [
  { name: "FrontLeft", hip: vec(20, 13, 0), pair: 0 },
  { name: "BackRight", hip: vec(-20, -13, 0), pair: 0 },
  { name: "FrontRight", hip: vec(20, -13, 0), pair: 1 },
  { name: "BackLeft", hip: vec(-20, 13, 0), pair: 1 },
].map(({ name, hip, pair }) => ({ hip, pair, foot: output(name, vec(0, 0, -HEIGHT), { unit: "units" }) }));

const ramp = rateLimiter("speed", 100, 0);
// The filter keeps the jolt of each landing out of the feet.
const smooth = lowPass("velocity", 3);
const state = persist({ steps: 0 });

onTick(() => {
  // Velocities are level, with X along the torso's heading.
  const dt = tickInterval();
  const { yaw } = torso.angles();
  const worldVel = torso.vel().setZ(0);
  const vel = smooth.update(worldVel.rotate(ang(0, -yaw, 0)));
  const error = vel.sub(vec(ramp.update(speed.value), 0, 0));
  const turn = vec(0, 0, toRad(clamp(STEER * angnorm(course.value - yaw), -60, 60)));

  // After a shove, quicker steps keep the feet within reach.
  const step = Math.min(STEP, STRIDE / vel.length());
  state.steps += dt / step;
  const phase = state.steps % 1;
  const standing = Math.floor(state.steps) % 2;
  // A swing eases in and out along half a cosine. In this
  // tick, a foot covers this share of the way that is left.
  const wayLeft = (at: number) => 1 + Math.cos(Math.PI * Math.min(at, 1));
  const share = 1 - wayLeft(phase + dt / step) / Math.max(wayLeft(phase), 1e-9);

  for (const { hip, pair, foot } of legs) {
    // Every foot moves back with the ground, so that it lifts
    // and lands without scuffing.
    const hipVel = vel.add(turn.cross(hip));
    const sweep = hipVel.sub(error.clampLength(DRIVE));
    const moved = foot.value.sub(sweep.mul(dt));
    if (pair === standing) {
      foot.value = moved.setZ(-HEIGHT);
      continue;
    }
    // Raibert's rule: a foot that lands half a step's travel
    // ahead of its hip keeps the speed as it is.
    const neutral = hipVel.mul(step / 2);
    const landing = neutral.add(error.mul(CATCH)).clampLength(REACH);
    // That spot of ground is still further ahead of the hip.
    const spot = landing.add(sweep.mul((1 - phase) * step));
    foot.value = moved.lerp(spot, share).setZ(LIFT * Math.sin(Math.PI * phase) - HEIGHT);
  }
});
