import { port } from "../device/definition";
import { defineSensor, GAME_PERIOD } from "../sensors/sensor";
import { readSpeedometer, SPEEDOMETER_OUTPUTS } from "../sensors/speedometer";

/** The game's speedometer takes a unit to be 0.75 inch. */
const INCHES_PER_HOUR = 0.75 * 3600;
const INCHES_PER_MILE = 63_360;
const KILOMETRES_PER_INCH = 0.0000254;

export const wireSpeedometer = defineSensor({
  summary: "Wiremod's speedometer. It measures the velocity of the point `at`, and the angular velocity of its body.",
  law: "Both velocities are in the part's frame. `X` is to the right and `Y` is forward. `MPH` and `KPH` take a unit to be 0.75 inch.",
  approximation: "The speedometer always has all its outputs. In the game, the tool chooses among them.",
  gamePeriod: GAME_PERIOD,
  settings: {},
  outputs: {
    ...SPEEDOMETER_OUTPUTS,
    MPH: port("number", "The speed, in miles per hour."),
    KPH: port("number", "The speed, in kilometres per hour."),
  },
  read(device, noise) {
    const reading = readSpeedometer(device, noise);
    const inchesPerHour = reading.Out * INCHES_PER_HOUR;
    return { ...reading, MPH: inchesPerHour / INCHES_PER_MILE, KPH: inchesPerHour * KILOMETRES_PER_INCH };
  },
});
