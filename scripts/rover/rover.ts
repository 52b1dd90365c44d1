// Drive up to a wall and stop short of it.
// The chip applies no force itself. Wires bring it two sensor
// readings, and carry its throttle to the wheels.
// Click the view and hold S to reverse.

// The target speed: units/s per unit of distance left.
const APPROACH = 1.5;
const TOP_SPEED = 200;
// Throttle per unit/s of speed error. The sensors lag by
// 0.04 s, so a much higher gain would oscillate.
const P = 0.05;
const STOP_AT = 60;

const distance = input("Distance", 0);
const speed = input("Speed", 0);
const back = input("Back", false);
const throttle = output("Throttle", 0);

print("The rover weighs", contraption().mass(), "kg");
back.onChange((held) => print(held ? "Backing away" : "On my way"));

onTick(() => {
  const toGo = distance.value - STOP_AT;
  const wanted = back.value ? -TOP_SPEED : clamp(APPROACH * toGo, -TOP_SPEED, TOP_SPEED);
  throttle.value = clamp(P * (wanted - speed.value), -1, 1);
});
