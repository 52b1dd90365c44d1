// The robot's joints. Each input is the target of one servo, and has a slider in the editor.
addJointInput("turn", 0, { unit: "deg", min: -114.59, max: 114.59 });
addJointInput("reach", 0, { unit: "units", min: 0, max: 11.81 });
// follow follows turn, through a gear.

function addJointInput(name: string, start: number, options: { unit: string; min?: number; max?: number }) {
  const servo = joint(name);
  const target = input(name, start, options);
  // A servo keeps its target, so it needs a new one only when the input has changed.
  if (target.value !== start) servo.drive(target.value);
  target.onChange((position) => servo.drive(position));
}

// To move a joint from this script, drive it in every tick:
// const first = joint("turn");
// onTick(() => first.drive(10 * Math.sin(curtime())));
