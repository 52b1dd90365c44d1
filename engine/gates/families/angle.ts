import { fromAngles, rotate } from "../../math/quat";
import { vec3, X, Z } from "../../math/vec3";
import { action, type Family } from "../action/action";
import { angle, vector } from "../action/ports";
import { binary, unary } from "../action/templates";
import { normalizeAngle } from "../lua/numbers";
import { componentClamp, mapComponents, tripleActions } from "./triples";

/** A frame's Y axis points left. */
export const RIGHT = vec3(0, -1, 0);

export const ANGLE: Family = {
  ...tripleActions("angle", angle, ["Pitch", "Yaw", "Roll"]),
  angle_divide: binary("A ÷ B, component by component.", angle, angle, (a, b) => vec3(a.x / b.x, a.y / b.y, a.z / b.z)),
  angle_norm: unary("Wraps each component to ±180.", angle, angle, (a) => mapComponents(a, normalizeAngle)),
  angle_clampa: componentClamp(angle),
  angle_fruvecs: action("The axes of a frame that A rotates.", angle("A"), vector("Forward", "Up", "Right"), ([a]) => {
    const rot = fromAngles(a);
    return [rotate(rot, X), rotate(rot, Z), rotate(rot, RIGHT)];
  }),
};
