// A turret leads a moving target: it aims at the point where
// the target and the shell will meet.

// The fraction of the target's motion to allow for. At 0, the
// shells pass behind the target.
const LEAD = param("Lead", 1, { min: 0, max: 2 });
// The natural frequency of each axis's critically damped PD
// loop. At 2 Hz the turret settles on a new aim in about half
// a second, which is also its reload time.
const FREQUENCY = param("Frequency", 2, { min: 0.2, max: 4, unit: "Hz" });
const TOLERANCE = 0.5; // deg: hold fire above this error, which is 8 units at a range of 900
const MOTOR = 2000; // deg/s² at full throttle, to convert the gains to throttle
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
  // The aim point and the time of flight depend on each
  // other, so iterate. Each round multiplies the error by
  // about the ratio of the target's speed to the shell's.
  let way = pos.value.sub(barrel.pos());
  for (let round = 0; round < 4; round++) {
    const t = (way.length() - MUZZLE) / SHELL;
    const ahead = pos.value.add(vel.value.mul(LEAD * t));
    mark("meeting", ahead, { size: 12, color: "#ff5040" });
    way = ahead.add(vec(0, 0, (gravity() * t * t) / 2)).sub(barrel.pos()); // allow for the shell's drop
  }
  // Each PD loop gets the error as its measurement. The D
  // term then uses the error's rate and not the barrel's, so
  // the barrel does not lag behind a moving aim point.
  const off = barrel.angles().sub(way.toAngle()).normalized();
  pan.value = yaw.update(0, off.yaw);
  tilt.value = pitch.update(0, off.pitch);
  error.value = Math.hypot(off.yaw, off.pitch);

  if (error.value > TOLERANCE || curtime() < gun.loadedAt) return;
  gun.loadedAt = curtime() + 0.5;
  const muzzle = barrel.toWorld(vec(MUZZLE, 0, 0));
  const shot = { pos: muzzle, vel: barrel.forward().mul(SHELL) };
  gun.shells.push(spawn({ ...shot, sphere: 4, mass: 5, drag: false }));
  // Remove old shells, because a chip has a quota of spawned
  // bodies.
  const old = gun.shells.length > 4 ? gun.shells.shift() : null;
  if (old?.isValid()) old.remove();
});
