// A turret leads a moving target: it aims at where the
// target and the shell will meet.

// The share of the target's motion to allow for. At 0, the
// shells pass behind it.
const LEAD = param("Lead", 1, { min: 0, max: 2 });
// Each axis is a critically damped spring. At 2 Hz it takes
// up a new aim in about half a second, which is the time to
// reload.
const FREQUENCY = param("Frequency", 2, { min: 0.2, max: 4, unit: "Hz" });
const TOLERANCE = 0.5; // deg: hold fire beyond this, which is 8 units at a range of 900
const MOTOR = 2000; // deg/s² at full throttle: dividing by it makes the gains throttles
const SHELL = 1500; // units/s
const MUZZLE = 70; // units from the pivot

const pos = input("TargetPos", vec(), { unit: "units" });
const vel = input("TargetVel", vec(), { unit: "units/s" });
const pan = output("Pan", 0, { unit: "throttle" });
const tilt = output("Tilt", 0, { unit: "throttle" });
const error = output("Error", 0, { unit: "deg" });

const barrel = body("barrel");
const servo = { ...gains(FREQUENCY, 1, 1 / MOTOR), min: -1, max: 1, wrap: 360 };
const yaw = pid("yaw", servo);
const pitch = pid("pitch", servo);
const gun = persist({ loadedAt: 0, shells: [] as Body[] });

onTick(() => {
  // The aim depends on the time of flight, and that on the
  // aim. So guess and repeat: each round cuts the error by
  // about the ratio of the target's speed to the shell's.
  let way = pos.value.sub(barrel.pos());
  for (let round = 0; round < 4; round++) {
    const t = (way.length() - MUZZLE) / SHELL;
    const ahead = pos.value.add(vel.value.mul(LEAD * t));
    mark("meeting", ahead, { size: 12, color: "#ff5040" });
    way = ahead.add(vec(0, 0, (gravity() * t * t) / 2)).sub(barrel.pos()); // shells drop
  }
  // Give each PD the error as its measurement. Its damper
  // then resists the error's rate and not the barrel's, so
  // the barrel does not trail a moving aim.
  const off = barrel.angles().sub(way.toAngle()).normalized();
  pan.value = yaw.update(0, off.yaw);
  tilt.value = pitch.update(0, off.pitch);
  error.value = Math.hypot(off.yaw, off.pitch);

  if (error.value > TOLERANCE || curtime() < gun.loadedAt) return;
  gun.loadedAt = curtime() + 0.5;
  const muzzle = barrel.toWorld(vec(MUZZLE, 0, 0));
  const shot = { pos: muzzle, vel: barrel.forward().mul(SHELL) };
  gun.shells.push(spawn({ ...shot, sphere: 4, mass: 5, drag: false }));
  // Clear old shells away: a chip may have only so many
  // bodies.
  const old = gun.shells.length > 4 ? gun.shells.shift() : null;
  if (old?.isValid()) old.remove();
});
