// A linear-quadratic regulator. The closed loop's poles, in 1/s:
// -7.082 + 7.059i, -7.082 − 7.059i
const FirstRailLength = input("FirstRailLength", 0);
const FirstRailSpeed = input("FirstRailSpeed", 0);
const FirstRailForce = output("FirstRailForce", 0);

onTick(() => {
  // The states, relative to the equilibrium.
  const X1 = FirstRailLength.value + 0.000001501849;
  const X2 = FirstRailSpeed.value;
  // u = −K·x
  const U1 = -867.934 * X1 - 123.354 * X2;
  // The inputs that hold the equilibrium, plus the feedback.
  FirstRailForce.value = 5999.995 + U1;
});
