/** Follows `curve` for the first half, and its reflection through the midpoint for the second half. */
function easingBothEnds(curve: (t: number) => number, t: number): number {
  return t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2;
}

function easingOvershoot(t: number, strength: number): number {
  return t * t * ((strength + 1) * t - strength);
}

function easingSpring(t: number, period: number): number {
  return t === 0 ? 0 : 2 ** (10 * t - 10) * Math.cos((2 * Math.PI * (t - 1)) / period);
}

/** A fall and three bounces, each a parabola. */
function easingBounce(t: number): number {
  const time = 2.75 * t;
  if (time < 1) return time ** 2;
  if (time < 2) return (time - 1.5) ** 2 + 0.75;
  return time < 2.5 ? (time - 2.25) ** 2 + 0.9375 : (time - 2.625) ** 2 + 0.984375;
}

/**
 * The eased value of a fraction from 0 to 1, with a sine curve at the start.
 * @e2 easeInSine(number): number
 */
export const easingInSine = (t: number): number => 1 - Math.cos((t * Math.PI) / 2);

/**
 * The eased value of a fraction from 0 to 1, with a sine curve at the end.
 * @e2 easeOutSine(number): number
 */
export const easingOutSine = (t: number): number => 1 - easingInSine(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a sine curve at both ends.
 * @e2 easeInOutSine(number): number
 */
export const easingInOutSine = (t: number): number => easingBothEnds(easingInSine, t);

/**
 * The eased value of a fraction from 0 to 1, with a quadratic curve at the start.
 * @e2 easeInQuad(number): number
 */
export const easingInQuad = (t: number): number => t ** 2;

/**
 * The eased value of a fraction from 0 to 1, with a quadratic curve at the end.
 * @e2 easeOutQuad(number): number
 */
export const easingOutQuad = (t: number): number => 1 - easingInQuad(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a quadratic curve at both ends.
 * @e2 easeInOutQuad(number): number
 */
export const easingInOutQuad = (t: number): number => easingBothEnds(easingInQuad, t);

/**
 * The eased value of a fraction from 0 to 1, with a cubic curve at the start.
 * @e2 easeInCubic(number): number
 */
export const easingInCubic = (t: number): number => t ** 3;

/**
 * The eased value of a fraction from 0 to 1, with a cubic curve at the end.
 * @e2 easeOutCubic(number): number
 */
export const easingOutCubic = (t: number): number => 1 - easingInCubic(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a cubic curve at both ends.
 * @e2 easeInOutCubic(number): number
 */
export const easingInOutCubic = (t: number): number => easingBothEnds(easingInCubic, t);

/**
 * The eased value of a fraction from 0 to 1, with a fourth-power curve at the start.
 * @e2 easeInQuart(number): number
 */
export const easingInQuart = (t: number): number => t ** 4;

/**
 * The eased value of a fraction from 0 to 1, with a fourth-power curve at the end.
 * @e2 easeOutQuart(number): number
 */
export const easingOutQuart = (t: number): number => 1 - easingInQuart(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a fourth-power curve at both ends.
 * @e2 easeInOutQuart(number): number
 */
export const easingInOutQuart = (t: number): number => easingBothEnds(easingInQuart, t);

/**
 * The eased value of a fraction from 0 to 1, with a fifth-power curve at the start.
 * @e2 easeInQuint(number): number
 */
export const easingInQuint = (t: number): number => t ** 5;

/**
 * The eased value of a fraction from 0 to 1, with a fifth-power curve at the end.
 * @e2 easeOutQuint(number): number
 */
export const easingOutQuint = (t: number): number => 1 - easingInQuint(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a fifth-power curve at both ends.
 * @e2 easeInOutQuint(number): number
 */
export const easingInOutQuint = (t: number): number => easingBothEnds(easingInQuint, t);

/**
 * The eased value of a fraction from 0 to 1, with an exponential curve at the start.
 * @e2 easeInExpo(number): number
 */
export const easingInExpo = (t: number): number => (t === 0 ? 0 : 2 ** (10 * t - 10));

/**
 * The eased value of a fraction from 0 to 1, with an exponential curve at the end.
 * @e2 easeOutExpo(number): number
 */
export const easingOutExpo = (t: number): number => 1 - easingInExpo(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with an exponential curve at both ends.
 * @e2 easeInOutExpo(number): number
 */
export const easingInOutExpo = (t: number): number => easingBothEnds(easingInExpo, t);

/**
 * The eased value of a fraction from 0 to 1, with a circular arc at the start.
 * @e2 easeInCirc(number): number
 */
export const easingInCirc = (t: number): number => 1 - Math.sqrt(1 - t * t);

/**
 * The eased value of a fraction from 0 to 1, with a circular arc at the end.
 * @e2 easeOutCirc(number): number
 */
export const easingOutCirc = (t: number): number => 1 - easingInCirc(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a circular arc at both ends.
 * @e2 easeInOutCirc(number): number
 */
export const easingInOutCirc = (t: number): number => easingBothEnds(easingInCirc, t);

/**
 * The eased value of a fraction from 0 to 1, with an overshoot at the start.
 * @e2 easeInBack(number): number
 */
export const easingInBack = (t: number): number => easingOvershoot(t, 1.70158);

/**
 * The eased value of a fraction from 0 to 1, with an overshoot at the end.
 * @e2 easeOutBack(number): number
 */
export const easingOutBack = (t: number): number => 1 - easingInBack(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with an overshoot at both ends.
 * @e2 easeInOutBack(number): number
 */
export const easingInOutBack = (t: number): number =>
  easingBothEnds((half) => easingOvershoot(half, 1.70158 * 1.525), t);

/**
 * The eased value of a fraction from 0 to 1, with a spring-like oscillation at the start.
 * @e2 easeInElastic(number): number
 */
export const easingInElastic = (t: number): number => easingSpring(t, 0.3);

/**
 * The eased value of a fraction from 0 to 1, with a spring-like oscillation at the end.
 * @e2 easeOutElastic(number): number
 */
export const easingOutElastic = (t: number): number => 1 - easingInElastic(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with a spring-like oscillation at both ends.
 * @e2 easeInOutElastic(number): number
 */
export const easingInOutElastic = (t: number): number => easingBothEnds((half) => easingSpring(half, 0.45), t);

/**
 * The eased value of a fraction from 0 to 1, with bounces at the start.
 * @e2 easeInBounce(number): number
 */
export const easingInBounce = (t: number): number => 1 - easingBounce(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with bounces at the end.
 * @e2 easeOutBounce(number): number
 */
export const easingOutBounce = (t: number): number => 1 - easingInBounce(1 - t);

/**
 * The eased value of a fraction from 0 to 1, with bounces at both ends.
 * @e2 easeInOutBounce(number): number
 */
export const easingInOutBounce = (t: number): number => easingBothEnds(easingInBounce, t);
