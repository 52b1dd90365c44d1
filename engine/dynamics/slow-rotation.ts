/**
 * Jolt ignores a rotation of less than 1e-6 radians in a step, and single precision rounds away much of a slightly
 * larger one. So the lost part of a slow rotation is accumulated, and applied in a later tick.
 */
import type { Assembly } from "../body/assembly";
import type { Contacts } from "../collision/contacts";
import { composeInto, fromAngVelInto, type Quat, scratchQuat, toAngVelInto } from "../math/quat";
import { addScaled, dot, scratch, type Vec3 } from "../math/vec3";

/** In radians per tick. Rounding changes a larger rotation by less than 0.1%. */
const MAX_SLOW_ANGLE = 1e-4;

const DELTA = scratchQuat();

export function rotatesSlowly(angVel: Vec3, tickInterval: number): boolean {
  const squared = dot(angVel, angVel) * tickInterval * tickInterval;
  return squared > 0 && squared < MAX_SLOW_ANGLE * MAX_SLOW_ANGLE;
}

/** A resting body's residual angular velocity is solver jitter, and is not accumulated. */
export const isResting = ({ contacts }: { readonly contacts: Contacts }, assembly: Assembly): boolean =>
  !assembly.hasInfiniteMass && contacts.isAssemblyTouching(assembly);

/** The correction of one assembly's slow rotation over one tick. */
export class SlowRotation {
  readonly #rot: Quat;
  readonly #angVel: Vec3;

  constructor(private readonly assembly: Assembly) {
    this.#rot = assembly.joltBody.rot;
    this.#angVel = assembly.joltBody.angVel;
  }

  /**
   * A dynamic body with a contact keeps the rotation that Jolt gave it. For other bodies the rotation is overwritten in
   * place, since the change is too small to affect the bounds.
   */
  finish({ tickInterval, contacts }: { readonly tickInterval: number; readonly contacts: Contacts }): void {
    const { assembly } = this;
    const { joltBody } = assembly;
    if (assembly.members.some(({ id }) => contacts.contactCountOf(id) > 0) && !assembly.hasInfiniteMass) return;
    const wanted = composeInto(
      scratchQuat(),
      fromAngVelInto(DELTA, addScaled(assembly.history.residualRotation, this.#angVel, tickInterval), 1),
      this.#rot,
    );
    joltBody.overwriteRotation(wanted);
    assembly.updateHistory({
      residualRotation: toAngVelInto(scratch(), composeInto(DELTA, wanted, joltBody.peekRotation(), -1), 1),
    });
  }
}
