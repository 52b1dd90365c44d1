/** The initial text of new files. */

export const EMPTY_SCENE = `{
  "version": 1
}
`;

export const DEFAULT_SCENE_SCRIPT = `// This script runs on the default scene's 100 kg cube. Change a number and press Ctrl+S.
const base = body();
const height = input("Height", 100, { unit: "units", min: 20, max: 300 });

onTick(() => {
  const accel = gravity() + 40 * (height.value - base.pos().z) - 12 * base.vel().z;
  base.applyForce(vec(0, 0, (base.mass() * accel) / tickRate()));
});
`;

export const CHIP_SCRIPT = `// Ports that are declared here can be wired in Build, after Ctrl+S.
const sensed = input("In", 0);
const command = output("Out", 0);

onTick(() => {
  command.value = sensed.value;
});
`;

export const E2_SCRIPT = `@name Hover
@inputs Lift
@outputs Error

# This chip holds its body in the air.
# Change a number and press Ctrl+S.
event tick() {
  let Base = entity()
  Error = 100 + 50 * Lift - Base:massCenter():z()
  let Accel = 600 + 40 * Error - 12 * Base:vel():z()
  let Impulse = Base:mass() * Accel * _TICKINTERVAL
  applyForce(vec(0, 0, Impulse))
}
`;

export const E2_CHIP_SCRIPT = `@name Chip
@inputs In
@outputs Out

# Ports that are declared here can be wired in Build, after Ctrl+S.
# The script runs again whenever an input changes.
Out = In
`;
