/** The engine works in kilograms, seconds, radians and units of one inch. */
export const METRES_PER_UNIT = 0.0254;

export const cubicMetres = (volume: number): number => volume * METRES_PER_UNIT * METRES_PER_UNIT * METRES_PER_UNIT;

export const MIN_MASS = 0.001;
export const MAX_MASS = 50_000;

/** The largest coordinate, on any axis, of a position or a target. */
export const MAX_COORDINATE = 1e7;

/** The physics rates that Garry's Mod actually runs at, by nominal server tick rate. */
const TRUE_TICK_RATES = new Map([
  [33, 32.985],
  [66, 66.566669],
  [100, 99.85],
]);

export const trueTickRate = (nominal: number): number => TRUE_TICK_RATES.get(nominal) ?? nominal;

/** The number of ticks after which `seconds` have passed. The epsilon stops 0.14 s at 50 Hz from rounding up to 8. */
export const ticksIn = (seconds: number, tickRate: number): number => Math.max(0, Math.ceil(seconds * tickRate - 1e-9));

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** The angle nearest to `near` that differs from `angle` by whole revolutions. `revolution` is 360 or 2π. */
export const unwrap = (angle: number, near: number, revolution: number): number =>
  angle - revolution * Math.round((angle - near) / revolution);
