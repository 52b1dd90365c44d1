import { atan2Deg, cosDeg, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, sinDeg } from "../../math/trig";
import { type Action, action, type Family } from "../action/action";
import { number } from "../action/ports";
import { binary, unary } from "../action/templates";
import { acosDeg, asinDeg, normalizeAngle } from "../lua/numbers";

const tanDeg = (degrees: number): number => sinDeg(degrees) / cosDeg(degrees);
const atanDeg = (tangent: number): number => atan2Deg(tangent, 1);

const ofNumber = (description: string, law: (a: number) => number): Action => unary(description, number, number, law);

const ofRadians = (name: string, law: (degrees: number) => number): Action =>
  ofNumber(`The ${name} of A radians.`, (a) => law(a * DEGREES_PER_RADIAN));

const toRadians = (name: string, law: (a: number) => number): Action =>
  ofNumber(`The ${name} of A, in radians.`, (a) => law(a) * RADIANS_PER_DEGREE);

export const TRIGONOMETRY: Family = {
  sin: ofRadians("sine", sinDeg),
  cos: ofRadians("cosine", cosDeg),
  tan: ofRadians("tangent", tanDeg),
  asin: toRadians("arcsine", asinDeg),
  acos: toRadians("arccosine", acosDeg),
  atan: toRadians("arctangent", atanDeg),
  sin_d: ofNumber("The sine of A degrees.", sinDeg),
  cos_d: ofNumber("The cosine of A degrees.", cosDeg),
  tan_d: ofNumber("The tangent of A degrees.", tanDeg),
  asin_d: ofNumber("The arcsine of A, in degrees.", asinDeg),
  acos_d: ofNumber("The arccosine of A, in degrees.", acosDeg),
  atan_d: ofNumber("The arctangent of A, in degrees.", atanDeg),
  atan2: binary(
    "The angle of the point (B, A), in radians.",
    number,
    number,
    (y, x) => atan2Deg(y, x) * RADIANS_PER_DEGREE,
  ),
  rad2deg: ofNumber("A radians, in degrees.", (a) => a * DEGREES_PER_RADIAN),
  deg2rad: ofNumber("A degrees, in radians.", (a) => a * RADIANS_PER_DEGREE),
  angdiff: binary(
    "A − B, wrapped to ±π.",
    number,
    number,
    (a, b) => normalizeAngle((a - b) * DEGREES_PER_RADIAN) * RADIANS_PER_DEGREE,
  ),
  angdiff_d: binary("A − B, wrapped to ±180.", number, number, (a, b) => normalizeAngle(a - b)),
  quadratic: action("The two roots of A·x² + B·x + C.", number("A", "B", "C"), number("Pos", "Neg"), ([a, b, c]) => {
    const root = Math.sqrt(b * b - 4 * a * c);
    return [(root - b) / (2 * a), (-root - b) / (2 * a)];
  }),
};
