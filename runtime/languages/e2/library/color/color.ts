/** Colour conversions. RGB is from 0 to 255, and hue is in degrees. Saturation, value and lightness are from 0 to 1. */

import { softError } from "../core/errors";
import { numberText } from "../core/number-text";
import { Vector } from "../core/values";
import { argumentComponents, componentsMap } from "../vector/components";

type Color = [Vec] | [number, number, number];

/** `max` and `min` are the levels of the strongest and the weakest channel, from 0 to 1. */
function rgbFromHue(hue: number, max: number, min: number): Vec {
  return componentsMap(new Vector(0, 120, 240), (primary) => {
    const distance = Math.abs(angnorm(hue - primary));
    const level = distance <= 60 ? max : distance >= 120 ? min : min + ((max - min) * (120 - distance)) / 60;
    return clamp(Math.floor(level * 255), 0, 255);
  });
}

/** The inverse of `rgbFromHue`. */
function hueFromRgb(color: Color): [hue: number, max: number, min: number] {
  const channels = argumentComponents(color).map((channel) => clamp(channel, 0, 255));
  const max = Math.max(...channels);
  const min = Math.min(...channels);
  const strongest = channels.indexOf(max);
  const skew = channels[(strongest + 1) % 3] - channels[(strongest + 2) % 3];
  const hue = max === min ? 0 : 120 * strongest + (60 * skew) / (max - min);
  return [hue < 0 ? hue + 360 : hue, max / 255, min / 255];
}

/**
 * Converts hue (degrees), saturation and value (0 to 1) to red, green and blue (0 to 255, rounded down).
 * @e2 hsv2rgb(vector): vector
 * @e2 hsv2rgb(number, number, number): vector
 */
export function colorFromHsv(...color: Color): Vec {
  const [hue, saturation, max] = argumentComponents(color);
  return rgbFromHue(hue, max, max * (1 - saturation));
}

/**
 * Converts red, green and blue (0 to 255) to hue (degrees), saturation and value (0 to 1).
 * @e2 rgb2hsv(vector): vector
 * @e2 rgb2hsv(number, number, number): vector
 */
export function colorToHsv(...color: Color): Vec {
  const [hue, max, min] = hueFromRgb(color);
  return new Vector(hue, max === 0 ? 0 : (max - min) / max, max);
}

/**
 * Converts hue (degrees), saturation and lightness (0 to 1) to red, green and blue (0 to 255, rounded down).
 * @e2 hsl2rgb(vector): vector
 * @e2 hsl2rgb(number, number, number): vector
 */
export function colorFromHsl(...color: Color): Vec {
  const [hue, saturation, lightness] = argumentComponents(color);
  const halfChroma = saturation * Math.min(lightness, 1 - lightness);
  return rgbFromHue(hue, lightness + halfChroma, lightness - halfChroma);
}

/**
 * Converts red, green and blue (0 to 255) to hue (degrees, rounded down), saturation and lightness (0 to 1).
 * @e2 rgb2hsl(vector): vector
 * @e2 rgb2hsl(number, number, number): vector
 */
export function colorToHsl(...color: Color): Vec {
  const [hue, max, min] = hueFromRgb(color);
  const total = max + min;
  return new Vector(Math.floor(hue), max === min ? 0 : (max - min) / Math.min(total, 2 - total), total / 2);
}

/**
 * A colour packed into one number for a digital screen. The last argument is the mode. Mode 0 uses one decimal digit
 * per channel, mode 2 uses one byte, and mode 3 uses three decimal digits.
 * @e2 rgb2digi(vector, number): number
 * @e2 rgb2digi(number, number, number, number): number
 */
export function colorPacked(...args: [...Color, number]): number {
  const [red, green, blue, mode] = argumentComponents(args);
  const packed = (base: number, digit: (channel: number) => number): number =>
    (digit(red) * base + digit(green)) * base + digit(blue);
  if (mode === 0) return 1000 * packed(10, (channel) => clamp(Math.floor(channel / 28), 0, 9));
  if (mode === 2) return packed(256, Math.floor);
  if (mode === 3) return packed(1000, Math.floor);
  return softError(`Mode ${numberText(mode)} does not exist!`, 0);
}
