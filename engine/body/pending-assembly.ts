import { type Motion, ORIGIN, poseToLocal, poseToWorld } from "../math/pose";
import { add, clampLength, cross, sub, ZERO } from "../math/vec3";
import type { Assembly } from "./assembly";
import type { Body } from "./body";

/** What edits have done to the rigid welds of a loose frame's bodies. A higher value includes the lower ones. */
export enum WeldChange {
  /** The bodies are still exactly one rigid piece. */
  None,
  /** They may be several pieces, each of which still moves with the frame. */
  Split,
  /** They may be welded to another frame's bodies, with which they have yet to share momentum. */
  Merged,
}

/** What a body's assembly will be like, once it is built. */
export interface AssemblyPreview {
  readonly motion: Motion;
  readonly isStatic: boolean;
}

export interface PendingAssemblyState {
  /** The frame's own pose and velocity. Each body keeps its `offset` from it. */
  motion: Motion;
  weldChange: WeldChange;
  /** How many of its bodies are frozen. It is kept up only while the regrouping is `None`. */
  frozenCount: number;
  /** The assembly that was taken apart, or undefined for a new body. Its Jolt body is gone. */
  readonly former: Assembly | undefined;
}

/** The motion of a frame at `offset` that is fixed to a moving one. */
export function motionAt(frame: Motion, offset: Body["offset"]): Motion {
  if (offset === ORIGIN) return frame;
  const { pos, rot } = poseToWorld(frame, offset);
  return { pos, rot, vel: add(frame.vel, cross(frame.angVel, sub(pos, frame.pos))), angVel: frame.angVel };
}

/** The reverse of `motionAt`. */
export const frameUnder = (motion: Motion, offset: Body["offset"]): Motion =>
  offset === ORIGIN ? motion : motionAt(motion, poseToLocal(offset, ORIGIN));

/** Whether a frame whose regrouping is `None` is frozen or fixed to the world. */
const isPinned = ({ former, frozenCount }: PendingAssemblyState): boolean =>
  frozenCount > 0 || former?.anchored === true;

/**
 * Carries the bodies of an assembly that an edit has taken apart, until they are assembled again.
 * Moving the frame moves all of them, so that takes the same time for any number of bodies.
 */
export class PendingAssembly {
  constructor(
    readonly state: PendingAssemblyState,
    /** Works out the assembly of a body whose piece has been split or merged. */
    private readonly forecastRegrouped: (body: Body) => AssemblyPreview,
  ) {}

  /** How a body moves with the frame. Unlike `forecast`, this leaves out new welds. */
  motionOf(body: Body): Motion {
    return motionAt(this.state.motion, body.offset);
  }

  preview(body: Body): AssemblyPreview {
    if (this.state.weldChange !== WeldChange.None) return this.forecastRegrouped(body);
    return { motion: this.motionOf(body), isStatic: isPinned(this.state) };
  }

  note(regrouping: WeldChange): void {
    this.state.weldChange = Math.max(this.state.weldChange, regrouping);
  }

  /** Gives one body this motion, and takes the rest along. The regrouping must be `None`. */
  move(body: Body, motion: Partial<Motion>): void {
    const { state } = this;
    const { speedLimit, spinLimit } = (state.former as Assembly).limits;
    const { pos, rot, vel, angVel: spin } = frameUnder({ ...this.motionOf(body), ...motion }, body.offset);
    state.motion = isPinned(state)
      ? { pos, rot, vel: ZERO, angVel: ZERO }
      : { pos, rot, vel: clampLength(vel, speedLimit), angVel: clampLength(spin, spinLimit) };
  }
}
