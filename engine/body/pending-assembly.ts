import { type Motion, ORIGIN, poseToLocal, poseToWorld } from "../math/pose";
import { add, clampLength, cross, sub, ZERO } from "../math/vec3";
import type { Assembly } from "./assembly";
import type { Body } from "./body";

/** How edits have changed the welds among a pending assembly's bodies. A higher value includes the lower ones. */
export enum WeldChange {
  /** The bodies still form exactly one assembly. */
  None,
  /** The bodies may form several assemblies, each of which still moves with the pending assembly's frame. */
  Split,
  /** The bodies may be welded to those of another pending assembly, and have not yet shared momentum with them. */
  Merged,
}

/** The state that a body will have once it is reassembled. */
export interface AssemblyPreview {
  readonly motion: Motion;
  readonly isStatic: boolean;
}

export interface PendingAssemblyState {
  /** The pose and velocity of the frame to which each body's `offset` is relative. */
  motion: Motion;
  weldChange: WeldChange;
  /** The number of frozen bodies. It is maintained only while `weldChange` is `None`. */
  frozenCount: number;
  /** The assembly that was disassembled, or undefined for a new body. Its Jolt body has been removed. */
  readonly previous: Assembly | undefined;
}

/** The motion of a frame that is fixed at `offset` in a moving frame. */
export function motionAt(frame: Motion, offset: Body["offset"]): Motion {
  if (offset === ORIGIN) return frame;
  const { pos, rot } = poseToWorld(frame, offset);
  return { pos, rot, vel: add(frame.vel, cross(frame.angVel, sub(pos, frame.pos))), angVel: frame.angVel };
}

/** The inverse of `motionAt`. */
export const frameMotionFrom = (motion: Motion, offset: Body["offset"]): Motion =>
  offset === ORIGIN ? motion : motionAt(motion, poseToLocal(offset, ORIGIN));

/** Valid only while `weldChange` is `None`. */
const isStatic = ({ previous, frozenCount }: PendingAssemblyState): boolean =>
  frozenCount > 0 || previous?.anchored === true;

/**
 * Stands in for an assembly that an edit has disassembled, until its bodies are reassembled. Moving its frame moves all
 * of its bodies in constant time.
 */
export class PendingAssembly {
  constructor(
    readonly state: PendingAssemblyState,
    /** Computes the preview for a body whose welds have changed. */
    private readonly previewAfterWeldChange: (body: Body) => AssemblyPreview,
  ) {}

  /** The motion of a body that is fixed to the frame. Unlike `preview`, it ignores new welds. */
  motionOf(body: Body): Motion {
    return motionAt(this.state.motion, body.offset);
  }

  preview(body: Body): AssemblyPreview {
    if (this.state.weldChange !== WeldChange.None) return this.previewAfterWeldChange(body);
    return { motion: this.motionOf(body), isStatic: isStatic(this.state) };
  }

  recordWeldChange(weldChange: WeldChange): void {
    this.state.weldChange = Math.max(this.state.weldChange, weldChange);
  }

  /** Sets one body's motion, and moves the other bodies with it. `weldChange` must be `None`. */
  move(body: Body, motion: Partial<Motion>): void {
    const { state } = this;
    const { speedLimit, spinLimit } = (state.previous as Assembly).limits;
    const { pos, rot, vel, angVel } = frameMotionFrom({ ...this.motionOf(body), ...motion }, body.offset);
    state.motion = isStatic(state)
      ? { pos, rot, vel: ZERO, angVel: ZERO }
      : { pos, rot, vel: clampLength(vel, speedLimit), angVel: clampLength(angVel, spinLimit) };
  }
}
