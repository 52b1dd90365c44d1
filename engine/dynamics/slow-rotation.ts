/**
 * Jolt drops a turn of less than a millionth of a radian, and single precision rounds away much of one that is not
 * far larger. So the part of a slow turn that a body has missed is kept, and added in a later step.
 */
import type { Assembly } from "../body/assembly";
import { composeInto, fromAngVelInto, type Quat, scratchQuat, toAngVelInto } from "../math/quat";
import { addScaled, dot, scratch, type Vec3 } from "../math/vec3";
import type { World } from "../world/world";

/** In radians a tick. Rounding changes a larger turn by less than a thousandth. */
const SLOW = 1e-4;

const TURN = scratchQuat();

export function rotatesSlowly(spin: Vec3, tickInterval: number): boolean {
  const squared = dot(spin, spin) * tickInterval * tickInterval;
  return squared > 0 && squared < SLOW * SLOW;
}

/** What is left of a resting body's spin is the solver's jitter. */
export const isResting = ({ contacts }: World, assembly: Assembly): boolean =>
  !assembly.hasInfiniteMass && contacts.isAssemblyTouching(assembly);

/** One tick of one assembly's slow turn. */
export class SlowRotation {
  readonly #rot: Quat;
  readonly #spin: Vec3;

  constructor(private readonly assembly: Assembly) {
    this.#rot = assembly.joltBody.rot;
    this.#spin = assembly.joltBody.angVel;
  }

  /** A body with a contact keeps the turn that the solver gave it. The turn is too small to move the body's bounds, so the rotation is written in place. */
  finish({ tickInterval, contacts }: World): void {
    const { assembly } = this;
    const { joltBody: rigid } = assembly;
    if (assembly.members.some(({ id }) => contacts.contactCountOf(id) > 0) && !assembly.hasInfiniteMass) return;
    const wanted = composeInto(
      scratchQuat(),
      fromAngVelInto(TURN, addScaled(assembly.history.residualRotation, this.#spin, tickInterval), 1),
      this.#rot,
    );
    rigid.overwriteRotation(wanted);
    assembly.updateHistory({
      residualRotation: toAngVelInto(scratch(), composeInto(TURN, wanted, rigid.peekRotation(), -1), 1),
    });
  }
}
