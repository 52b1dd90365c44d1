/** Reads the values of a URDF element's attributes. Each function throws `LocatedError` for a value that is not valid. */

import { ORIGIN, type Pose } from "../../../engine/math/pose";
import { fromAngles } from "../../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { METRES_PER_UNIT } from "../../../engine/math/units";
import { fromTriple, scale, vec3 } from "../../../engine/math/vec3";
import { DECIMAL } from "../../text/numbers";
import { quote } from "../../text/suggestions";
import { tag, type XmlElement } from "../input/xml";

export const UNITS_PER_METRE = 1 / METRES_PER_UNIT;

/** The largest size or offset, in metres. A scene's shapes reach 100,000 units, which is 2,540 m. */
const MAX_METRES = 1000;

/** The largest magnitude of any other finite number. */
const MAX_NUMBER = 1e12;

const NOT_FINITE = /^[+-]?(nan|inf(inity)?)$/i;

export const XACRO_ADVICE =
  'This is a Xacro file. Expand it first, with "xacro robot.urdf.xacro > robot.urdf", and import the result. ROS has the xacro command, and so does "pip install xacro".';

export function textIn(element: XmlElement, name: string): string | undefined {
  const text = element.attributes.get(name);
  return text !== undefined && /\$\{|\$\((?!find )/.test(text) ? element.fail(XACRO_ADVICE) : text;
}

export function requiredText(element: XmlElement, name: string): string {
  return textIn(element, name) || element.fail(`${tag(element.name)} needs a ${quote(name)}.`);
}

/** `count` numbers, of which any may be infinite or NaN. Undefined if the attribute is missing or blank. */
export function anyNumbersIn(element: XmlElement | undefined, name: string, count: number): number[] | undefined {
  const text = element && textIn(element, name)?.trim();
  if (!element || !text) return undefined;
  // A comma with a space after it is a separator. Any other comma may be a decimal mark, and is refused.
  const words = text.split(/,?\s+/, count + 1);
  if (words.length !== count || !words.every((word) => DECIMAL.test(word) || NOT_FINITE.test(word))) {
    const wanted = count === 1 ? "a number" : `${count} numbers with spaces between them`;
    const hint = /\d,\d/.test(text) ? " The decimal mark is a point." : "";
    element.fail(`The ${quote(name)} of ${tag(element.name)} must be ${wanted}, not ${quote(text)}.${hint}`);
  }
  return words.map((word) => Number(word.replace(/inf(inity)?/i, "Infinity")));
}

export function numbersIn(
  element: XmlElement | undefined,
  name: string,
  count: number,
  limit = MAX_NUMBER,
): number[] | undefined {
  const numbers = anyNumbersIn(element, name, count);
  if (numbers?.some((number) => !(Math.abs(number) <= limit)))
    element?.fail(`The ${quote(name)} of ${tag(element.name)} must be within ±${limit}.`);
  return numbers;
}

/** Lengths, converted from metres to units. */
export const lengthsIn = (element: XmlElement | undefined, name: string, count: number): number[] | undefined =>
  numbersIn(element, name, count, MAX_METRES)?.map((metres) => metres * UNITS_PER_METRE);

/** The pose in an element's `<origin>`. */
export function originOf(element: XmlElement): Pose {
  const origin = element.child("origin");
  if (!origin) return ORIGIN;
  const [roll, pitch, yaw] = numbersIn(origin, "rpy", 3) ?? [0, 0, 0];
  return {
    pos: fromTriple(lengthsIn(origin, "xyz", 3) ?? [0, 0, 0]),
    rot: fromAngles(scale(vec3(pitch, yaw, roll), DEGREES_PER_RADIAN)),
  };
}
