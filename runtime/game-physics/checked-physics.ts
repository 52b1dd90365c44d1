/** Calls a game's `Physics`, and checks and copies every result, so that no NaN or wrong shape reaches a chip. */
import type { Bounds } from "../../engine/math/bounds";
import { DEFAULT_LIMITS, type Impulse, type VelocityLimits } from "../../engine/math/impulse";
import type { Motion } from "../../engine/math/pose";
import { normalizeInPlace, type Quat } from "../../engine/math/quat";
import { diagonal, type Tensor } from "../../engine/math/tensor";
import { normalize, type Vec3, vec3, ZERO } from "../../engine/math/vec3";
import { errorOutcome } from "../chip/host-functions";
import { FaultError } from "../sandbox/fault";
import { describeValue } from "../text/validate";
import type { Physics, PhysicsRay } from "./physics";

/** The game's physics has thrown, or has returned a bad value. In a run, this halts the chip, and no script can catch it. */
export class PhysicsError extends FaultError {
  override readonly name = "PhysicsError";

  constructor(message: string) {
    super("error", message);
  }
}

/** A `PhysicsBody` with its defaults filled in, and the game's id for it. */
export interface GameBody {
  readonly gameId: number;
  readonly name: string;
  readonly owner: string;
  readonly mass: number;
  readonly inertia: Tensor;
  readonly massCenter: Vec3;
  readonly frozen: boolean;
  readonly fixedRotation: boolean;
  readonly asleep: boolean;
}

export interface GameHit {
  readonly fraction: number;
  readonly normal: Vec3;
  readonly gameId: number | undefined;
}

/** The product of several numbers below this does not overflow. */
const MAX_MAGNITUDE = 1e30;

/** How far a rotation's squared length may be from 1. */
const UNIT_TOLERANCE = 0.02;

class BadResult extends Error {}

function fail(what: string, expected: string, value: unknown): never {
  throw new BadResult(`${what} must be ${expected}, not ${describeValue(value)}`);
}

const isAbsent = (value: unknown): value is undefined | null => value === undefined || value === null;

const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= MAX_MAGNITUDE;

const toNumber = (value: unknown, what: string): number =>
  isNumber(value) ? value : fail(what, Number.isFinite(value) ? `within ±${MAX_MAGNITUDE}` : "a finite number", value);

const toNonNegative = (value: unknown, what: string): number =>
  toNumber(value, what) >= 0 ? (value as number) : fail(what, "0 or more", value);

const toId = (value: unknown, what: string): number =>
  Number.isFinite(value) ? (value as number) : fail(what, "a body's id, which is a finite number", value);

function toText(value: unknown, what: string): string {
  if (isAbsent(value)) return "";
  return typeof value === "string" ? value : fail(what, "a string", value);
}

function toFields(value: unknown, what: string, expected: string): Record<string, unknown> {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Promise);
  return isObject ? (value as Record<string, unknown>) : fail(what, expected, value);
}

function toVector(value: unknown, what: string): Vec3 {
  const { x, y, z } =
    Array.isArray(value) && value.length === 3
      ? vec3(value[0], value[1], value[2])
      : toFields(value, what, "{ x, y, z } or a list of three numbers");
  if (isNumber(x) && isNumber(y) && isNumber(z)) return vec3(x, y, z);
  return vec3(toNumber(x, `${what}.x`), toNumber(y, `${what}.y`), toNumber(z, `${what}.z`));
}

function toRotation(value: unknown): Quat {
  const { w, x, y, z } = toFields(value, "rot", "a quaternion { w, x, y, z }");
  const rot = { w: toNumber(w, "rot.w"), x: toNumber(x, "rot.x"), y: toNumber(y, "rot.y"), z: toNumber(z, "rot.z") };
  const squared = rot.w * rot.w + rot.x * rot.x + rot.y * rot.y + rot.z * rot.z;
  if (Math.abs(squared - 1) > UNIT_TOLERANCE) fail("the length of rot", "1", Math.sqrt(squared));
  return normalizeInPlace(rot);
}

function toInertia(value: unknown): Tensor {
  const hasRows = Array.isArray(value) && value.length === 3 && typeof value[0] === "object";
  const tensor: Tensor = hasRows
    ? [toVector(value[0], "inertia[0]"), toVector(value[1], "inertia[1]"), toVector(value[2], "inertia[2]")]
    : diagonal(toVector(value, "inertia"));
  toNonNegative(Math.min(tensor[0].x, tensor[1].y, tensor[2].z), "a moment of inertia");
  return tensor;
}

/** `subject` is the body that the call concerns, or its name or id. */
function errorIn(member: keyof Physics, subject: GameBody | string | number | undefined, cause: unknown): PhysicsError {
  const key = typeof subject === "object" ? subject.name || subject.gameId : subject;
  const body =
    key === undefined ? "" : ` for the body ${JSON.stringify(typeof key === "string" ? key.slice(0, 64) : key)}`;
  const problem = cause instanceof BadResult ? "gave a bad value" : "threw an error";
  return new PhysicsError(`The game's physics.${member} ${problem}${body}: ${errorOutcome(cause).error}`);
}

/** Each method throws `PhysicsError`. */
export class CheckedPhysics {
  constructor(private readonly physics: Physics) {}

  gravity(): number {
    return this.#guard("gravity", undefined, () => toNumber(this.physics.gravity, "gravity"));
  }

  limits(): VelocityLimits {
    const limit = (key: keyof VelocityLimits): number =>
      this.#guard(key, undefined, () => toNonNegative(this.physics[key] ?? DEFAULT_LIMITS[key], key));
    return { speedLimit: limit("speedLimit"), spinLimit: limit("spinLimit") };
  }

  has(method: "cast" | "castBox"): boolean {
    return this.physics[method] !== undefined;
  }

  /** The game's id for the body with this name. */
  find(name: string): number | undefined {
    return this.#guard("find", name, () => {
      const gameId = name === "" ? undefined : this.physics.find(name);
      return isAbsent(gameId) ? undefined : toId(gameId, "the result");
    });
  }

  /** The body with this name, or with this id of the game's. */
  body(key: string | number): GameBody | undefined {
    const gameId = typeof key === "string" ? this.find(key) : key;
    if (gameId === undefined) return undefined;
    return this.#guard("describe", key, () => {
      const result = this.physics.describe(gameId);
      if (isAbsent(result)) return undefined;
      const body = toFields(result, "the result", "an object with mass and inertia");
      return {
        gameId,
        name: typeof key === "string" ? key : toText(body.name, "name"),
        owner: toText(body.owner, "owner"),
        mass: toNonNegative(body.mass, "mass"),
        inertia: toInertia(body.inertia),
        massCenter: isAbsent(body.massCenter) ? ZERO : toVector(body.massCenter, "massCenter"),
        frozen: Boolean(body.frozen),
        fixedRotation: Boolean(body.fixedRotation),
        asleep: Boolean(body.asleep),
      };
    });
  }

  motion(body: GameBody): Motion {
    return this.#guard("motion", body, () => {
      const result = this.physics.motion(body.gameId);
      const { pos, rot, vel, angVel } = toFields(result, "the result", "an object with pos, rot, vel and angVel");
      return {
        pos: toVector(pos, "pos"),
        rot: toRotation(rot),
        vel: toVector(vel, "vel"),
        angVel: toVector(angVel, "angVel"),
      };
    });
  }

  applyImpulse(body: GameBody, { linear, angular }: Impulse): void {
    this.#guard("applyImpulse", body, () => this.physics.applyImpulse(body.gameId, { ...linear }, { ...angular }));
  }

  /** Casts a ray, or a box if `size` is given. */
  cast(ray: PhysicsRay, size: Vec3 | undefined): GameHit | undefined {
    return this.#guard(size ? "castBox" : "cast", undefined, () => {
      const result = size ? this.physics.castBox?.(ray, size) : this.physics.cast?.(ray);
      if (isAbsent(result)) return undefined;
      const hit = toFields(result, "the result", "an object with fraction and normal, or undefined");
      const fraction = toNonNegative(hit.fraction, "fraction");
      return {
        fraction: fraction <= 1 ? fraction : fail("fraction", "at most 1", fraction),
        normal: normalize(toVector(hit.normal, "normal")),
        gameId: isAbsent(hit.body) ? undefined : toId(hit.body, "body"),
      };
    });
  }

  /** Checks the argument of `PhysicsRay.charge`. `size` is as in `cast`. */
  fuel(amount: unknown, size: Vec3 | undefined): number {
    return this.#guard(size ? "castBox" : "cast", undefined, () => Math.ceil(toNonNegative(amount, "the charge")));
  }

  /** The game's ids for the bodies that joints connect directly to this one. */
  joined(gameId: number): number[] {
    return this.#guard("joined", gameId, () => {
      const result = this.physics.joined?.(gameId) ?? [];
      if (!Array.isArray(result)) fail("the result", "a list of ids", result);
      return Array.from(result, (item) => toId(item, "each item"));
    });
  }

  bounds(body: GameBody): Bounds | undefined {
    return this.#guard("bounds", body, (): Bounds | undefined => {
      const result = this.physics.bounds?.(body.gameId);
      if (isAbsent(result)) return undefined;
      const { min, max } = toFields(result, "the result", "an object with min and max");
      return [toVector(min, "min"), toVector(max, "max")];
    });
  }

  #guard<T>(member: keyof Physics, subject: GameBody | string | number | undefined, call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw errorIn(member, subject, error);
    }
  }
}
