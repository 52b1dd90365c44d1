// Drive up to a wall and stop short of it.
// The chip pushes nothing itself: wires bring it two
// sensors' readings, and take its throttle to the wheels.
// Click the view and hold S to back away.

// The speed to aim for: this much for each unit to go.
const APPROACH = 1.5;
const TOP_SPEED = 200;
// Throttle for each unit/s that is missing. The sensors
// lag by 0.04 s, so much more than this would judder.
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
