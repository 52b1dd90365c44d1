import { pack } from "../math/packed";
import type { Motion } from "../math/pose";
import { rotateInto, unrotateInto } from "../math/quat";
import { DEGREES_PER_RADIAN } from "../math/trig";
import { METRES_PER_UNIT } from "../math/units";
import { addScaledInto, isZero, scale, scaleInto, scratch, type Vec3, X, Y, Z } from "../math/vec3";

/** The offset of each quantity. A vector takes three numbers. The rotation takes four, with w first. */
const AT = { origin: 0, massCentre: 3, rot: 6, vel: 10, localSpin: 13, measures: 16, forward: 20, left: 23, up: 26 };

const TURNED = scratch();

/** Writes one body's state into a `Float64Array` without allocating. */
export class StateWriter {
  /** The mass, followed by the moments of inertia in kg·m². */
  readonly #measures: readonly number[];
  /** The mass centre relative to the origin, or undefined if they coincide. */
  readonly #centre: Vec3 | undefined;

  constructor(mass: number, moments: Vec3, centre: Vec3) {
    const { x, y, z } = scale(moments, METRES_PER_UNIT * METRES_PER_UNIT);
    this.#measures = [mass, x, y, z];
    this.#centre = isZero(centre) ? undefined : centre;
  }

  write(out: Float64Array, at: number, { pos, rot, vel, angVel: spin }: Motion): void {
    const centre = this.#centre;
    pack(out, at + AT.origin, centre ? addScaledInto(TURNED, pos, rotateInto(TURNED, rot, centre), -1) : pos);
    pack(out, at + AT.massCentre, pos);
    out[at + AT.rot] = rot.w;
    pack(out, at + AT.rot + 1, rot);
    pack(out, at + AT.vel, vel);
    pack(out, at + AT.localSpin, scaleInto(TURNED, unrotateInto(TURNED, rot, spin), DEGREES_PER_RADIAN));
    for (let i = 0; i < 4; i++) out[at + AT.measures + i] = this.#measures[i];
    pack(out, at + AT.forward, rotateInto(TURNED, rot, X));
    pack(out, at + AT.left, rotateInto(TURNED, rot, Y));
    pack(out, at + AT.up, rotateInto(TURNED, rot, Z));
  }
}
