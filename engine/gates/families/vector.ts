import { fromAngles, rotate } from "../../math/quat";
import { atan2Deg, RADIANS_PER_DEGREE } from "../../math/trig";
import { addScaled, clampLength, cross, dot, length, normalize, type Vec3, vec3, ZERO } from "../../math/vec3";
import { type Action, action, type Family, TIMED } from "../action/action";
import { A_TO_H, angle, flag, number, optional, vector } from "../action/ports";
import { binary, edgeLatch, levelLatch, unary } from "../action/templates";
import { flooredModulo } from "../lua/numbers";
import { randomStream } from "./arithmetic";
import { componentClamp, mapComponents, tripleActions } from "./triples";

const OUT = vector("Out");

const MAX_INTEGRAL = 100_000;

/** Both angles are from 0 to 360 degrees. A positive pitch points down. */
function yawAndPitch({ x, y, z }: Vec3): [number, number] {
  if (x === 0 && y === 0) return [0, z > 0 ? 270 : 90];
  return [flooredModulo(atan2Deg(y, x), 360), flooredModulo(atan2Deg(-z, Math.sqrt(x * x + y * y)), 360)];
}

const compareLengths = (description: string, test: (a: number, b: number) => boolean): Action =>
  binary(description, vector, flag, (a, b) => test(length(a), length(b)));

export const VECTOR: Family = {
  ...tripleActions("vector", vector, ["X", "Y", "Z"]),
  vector_divide: action("A ÷ B.", [...vector("A"), ...number("B")], OUT, ([a, b]) =>
    mapComponents(a, (component) => component / b),
  ),
  vector_dot: binary("The dot product of A and B.", vector, number, dot),
  vector_cross: binary("The cross product of A and B.", vector, vector, cross),
  vector_mag: unary("A's length.", vector, number, length),
  vector_norm: unary("The unit vector along A. Zero stays zero.", vector, vector, normalize),
  vector_positive: unary("The magnitude of each component.", vector, vector, (a) => mapComponents(a, Math.abs)),
  vector_clampv: componentClamp(vector),
  vector_rotate: action("A, rotated by B.", [...vector("A"), ...angle("B")], OUT, ([a, b]) => rotate(fromAngles(b), a)),
  vector_ang: action("A's direction, from 0 to 360 degrees.", vector("A"), number("Yaw", "Pitch"), ([a]) =>
    yawAndPitch(a),
  ),
  vector_angrad: action("A's direction, from 0 to 2π radians.", vector("A"), number("Yaw", "Pitch"), ([a]) => {
    const [yaw, pitch] = yawAndPitch(a);
    return [yaw * RADIANS_PER_DEGREE, pitch * RADIANS_PER_DEGREE];
  }),
  vector_complt: compareLengths("1 if A is shorter than B.", (a, b) => a < b),
  vector_complteq: compareLengths("1 unless A is longer than B.", (a, b) => a <= b),
  vector_compgt: compareLengths("1 if A is longer than B.", (a, b) => a > b),
  vector_compgteq: compareLengths("1 unless A is shorter than B.", (a, b) => a >= b),
  vector_min: binary("The shorter of A and B.", vector, vector, (a, b) => (length(a) < length(b) ? a : b)),
  vector_max: binary("The longer of A and B.", vector, vector, (a, b) => (length(a) > length(b) ? a : b)),
  vector_mux: action(
    "Vector number `Sel`, counting only the inputs in use.",
    [...number("Sel"), ...optional(vector(...A_TO_H))],
    OUT,
    ([choice, ...values]) => values[Math.floor(choice) - 1],
  ),
  vector_dmx: action(
    "Sends `In` to output number `Sel`, from 1 to 8. The other outputs are zero.",
    [...number("Sel"), ...vector("In")],
    vector(...A_TO_H),
    ([choice, value]) => A_TO_H.map((_, i) => (i + 1 === Math.floor(choice) ? value : ZERO)),
  ),
  vector_latch: edgeLatch(vector, "In", ZERO),
  vector_dlatch: levelLatch(vector, "In", ZERO),
  vector_cint: action(
    "The integral of A over time, limited to a length of 100,000.",
    vector("A"),
    OUT,
    ([rate], { variables, world }) => {
      variables.value = clampLength(addScaled(variables.value, rate, world.tickInterval), MAX_INTEGRAL);
      return variables.value;
    },
    { ...TIMED, variables: { value: ZERO } },
  ),
  vector_rand: action(
    "A new random unit vector in each tick. No component is negative.",
    [],
    OUT,
    (_, gate) => {
      const draw = randomStream(gate);
      return normalize(vec3(draw(), draw(), draw()));
    },
    TIMED,
  ),
  vector_isinworld: action(
    "1 unless the point A is below the ground.",
    vector("A"),
    flag("Out"),
    ([point], { world }) => !world.ground || point.z >= 0,
  ),
};
