/** Red, green and blue are from 0 to 255, and hue is in degrees. Saturation, value and lightness are from 0 to 1. */

import { complain } from "./errors";
import { numberText, Vector } from "./values";
import { componentsMap, componentsOf } from "./vector-components";

type Color = [Vec] | [number, number, number];

export function colorParts(given: (Vec | number)[]): number[] {
  return given.flatMap((each) => (typeof each === "number" ? each : componentsOf(each)));
}

/** The colour of a hue whose strongest and weakest channels are given, from 0 to 1. */
function colorOfHue(hue: number, most: number, least: number): Vec {
  return componentsMap(new Vector(0, 120, 240), (primary) => {
    const away = Math.abs(angnorm(hue - primary));
    const level = away <= 60 ? most : away >= 120 ? least : least + ((most - least) * (120 - away)) / 60;
    return clamp(Math.floor(level * 255), 0, 255);
  });
}

/** The reverse of `colorOfHue`. */
function colorAnalysed(color: Color): [hue: number, most: number, least: number] {
  const channels = colorParts(color).map((channel) => clamp(channel, 0, 255));
  const most = Math.max(...channels);
  const least = Math.min(...channels);
  const place = channels.indexOf(most);
  const lean = channels[(place + 1) % 3] - channels[(place + 2) % 3];
  const hue = most === least ? 0 : 120 * place + (60 * lean) / (most - least);
  return [hue < 0 ? hue + 360 : hue, most / 255, least / 255];
}

/**
 * Converts hue, saturation and value to red, green and blue, rounded down.
 * @e2 hsv2rgb(vector): vector
 * @e2 hsv2rgb(number, number, number): vector
 */
export function colorFromHsv(...color: Color): Vec {
  const [hue, saturation, most] = colorParts(color);
  return colorOfHue(hue, most, most * (1 - saturation));
}

/**
 * Converts red, green and blue to hue, saturation and value.
 * @e2 rgb2hsv(vector): vector
 * @e2 rgb2hsv(number, number, number): vector
 */
export function colorToHsv(...color: Color): Vec {
  const [hue, most, least] = colorAnalysed(color);
  return new Vector(hue, most === 0 ? 0 : (most - least) / most, most);
}

/**
 * Converts hue, saturation and lightness to red, green and blue, rounded down.
 * @e2 hsl2rgb(vector): vector
 * @e2 hsl2rgb(number, number, number): vector
 */
export function colorFromHsl(...color: Color): Vec {
  const [hue, saturation, lightness] = colorParts(color);
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return colorOfHue(hue, lightness + reach, lightness - reach);
}

/**
 * Converts red, green and blue to hue, rounded down, saturation and lightness.
 * @e2 rgb2hsl(vector): vector
 * @e2 rgb2hsl(number, number, number): vector
 */
export function colorToHsl(...color: Color): Vec {
  const [hue, most, least] = colorAnalysed(color);
  const total = most + least;
  return new Vector(Math.floor(hue), most === least ? 0 : (most - least) / Math.min(total, 2 - total), total / 2);
}

/**
 * Packs a colour for a digital screen. Mode 0 gives a digit to each channel, 2 a byte, and 3 three digits.
 * @e2 rgb2digi(vector, number): number
 * @e2 rgb2digi(number, number, number, number): number
 */
export function colorPacked(...given: [...Color, number]): number {
  const [red, green, blue, packing] = colorParts(given);
  const packed = (base: number, digit: (channel: number) => number): number =>
    (digit(red) * base + digit(green)) * base + digit(blue);
  if (packing === 0) return 1000 * packed(10, (channel) => clamp(Math.floor(channel / 28), 0, 9));
  if (packing === 2) return packed(256, Math.floor);
  if (packing === 3) return packed(1000, Math.floor);
  return complain(`Mode ${numberText(packing)} does not exist!`, 0);
}
