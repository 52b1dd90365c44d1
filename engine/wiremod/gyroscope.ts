import { z } from "zod";
import { toAngles } from "../math/quat";
import { vec3 } from "../math/vec3";
import { GYROSCOPE_OUTPUTS, gyroscopeReading } from "../sensors/gyroscope";
import { defineSensor, GAME_PERIOD } from "../sensors/sensor";

const unsigned = (angle: number): number => (angle < 0 ? angle + 360 : angle);

export const wireGyroscope = defineSensor({
  summary: "Wiremod's gyroscope. It measures its own orientation in the world.",
  law: "The outputs are the angles of the part's frame, from 0 to 360 degrees.",
  gamePeriod: GAME_PERIOD,
  settings: { signed: z.boolean().default(false).describe("Gives the angles from −180 to 180 degrees.") },
  outputs: GYROSCOPE_OUTPUTS,
  read({ endA, settings }, noise) {
    const angles = noise.vector(toAngles(endA.rot));
    return gyroscopeReading(
      settings.signed ? angles : vec3(unsigned(angles.x), unsigned(angles.y), unsigned(angles.z)),
    );
  },
});
