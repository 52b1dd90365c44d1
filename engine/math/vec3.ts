export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A mutable vector, reused so that code which runs for every body in every tick allocates nothing. */
export type Scratch = { -readonly [Axis in keyof Vec3]: number };

export const vec3 = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

export const scratch = (): Scratch => vec3(0, 0, 0);

export const ZERO = vec3(0, 0, 0);
export const X = vec3(1, 0, 0);
export const Y = vec3(0, 1, 0);
export const Z = vec3(0, 0, 1);

export const fromTriple = ([x, y, z]: readonly number[]): Vec3 => vec3(x, y, z);
export const toTriple = (v: Vec3): [number, number, number] => [v.x, v.y, v.z];

export const add = (a: Vec3, b: Vec3): Vec3 => vec3(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub = (a: Vec3, b: Vec3): Vec3 => vec3(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (v: Vec3, s: number): Vec3 => vec3(v.x * s, v.y * s, v.z * s);
/** a + b·s */
export const addScaled = (a: Vec3, b: Vec3, s: number): Vec3 => vec3(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);

/** The `…Into` functions write their result to `out`, which may alias another argument. */
export function scaleInto(out: Scratch, v: Vec3, s: number): Vec3 {
  out.x = v.x * s;
  out.y = v.y * s;
  out.z = v.z * s;
  return out;
}

export function addScaledInto(out: Scratch, a: Vec3, b: Vec3, s: number): Vec3 {
  out.x = a.x + b.x * s;
  out.y = a.y + b.y * s;
  out.z = a.z + b.z * s;
  return out;
}

export function crossInto(out: Scratch, { x: ax, y: ay, z: az }: Vec3, { x: bx, y: by, z: bz }: Vec3): Vec3 {
  out.x = ay * bz - az * by;
  out.y = az * bx - ax * bz;
  out.z = ax * by - ay * bx;
  return out;
}

export function clear(out: Scratch): void {
  out.x = 0;
  out.y = 0;
  out.z = 0;
}

export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const length = (v: Vec3): number => Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
export const isZero = (v: Vec3): boolean => v.x === 0 && v.y === 0 && v.z === 0;
/** The largest component's magnitude; NaN if any is NaN. */
export const maxAbs = (v: Vec3): number => Math.max(Math.abs(v.x), Math.abs(v.y), Math.abs(v.z));

export const isFiniteVector = (v: Vec3): boolean => Number.isFinite(maxAbs(v));

/** The unit vector along any finite `v`, without overflow or underflow. Zero stays zero. */
export function normalize(v: Vec3): Vec3 {
  const largest = maxAbs(v);
  if (largest === 0) return ZERO;
  const scaled = vec3(v.x / largest, v.y / largest, v.z / largest);
  return scaleInto(scaled, scaled, 1 / length(scaled));
}

/** `v`, shortened to `limit` if it is longer. */
export const clampLength = (v: Vec3, limit: number): Vec3 =>
  dot(v, v) <= limit * limit ? v : scale(normalize(v), limit);

/** An arbitrary unit vector perpendicular to `v`. */
export const perpendicular = (v: Vec3): Vec3 =>
  normalize(Math.abs(v.x) > Math.abs(v.y) ? vec3(v.z, 0, -v.x) : vec3(0, v.z, -v.y));

/** The projection of `v` on the plane whose normal is the unit vector `unit`. */
export const projectOnPlane = (v: Vec3, unit: Vec3): Vec3 => addScaled(v, unit, -dot(v, unit));

export const sameVector = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;
