import type { Run } from "../chip/run";
import type { Pointer } from "../sandbox/vm";
import { AWAIT_OPCODE } from "./heap-layout";
import type { Motion } from "./messages";
import type { Position } from "./position";
import type { RunTrace } from "./run-trace";

/** The innermost frame at the stop from which a step starts. */
export interface StepOrigin {
  readonly position: Position;
  readonly depth: number;
  readonly address: Pointer;
  readonly bytecode: Pointer;
}

/** Decides where a step ends. */
export class StepGoal {
  #maxDepth: number;
  /** Whether the origin's function has awaited. The step then goes on where that call resumes. */
  #isAwaiting = false;
  /** Whether the origin's call can still be running. */
  #followsCall: boolean;

  /** Without `chip`, the step ends in whichever chip comes first. Without `origin`, it ends at any line. */
  constructor(
    private readonly motion: Motion,
    private readonly chip: string | undefined,
    private readonly origin: StepOrigin | undefined,
  ) {
    const isInto = motion === "stepInto" || motion === "stepBackInto";
    this.#maxDepth = origin && !isInto ? origin.depth : Infinity;
    this.#followsCall = origin !== undefined && motion === "stepOver";
  }

  /** Call this for each run, in order. */
  mayEndIn({ chip, kind }: Run, start: Position): boolean {
    if (this.chip !== undefined && chip.name !== this.chip) return false;
    const from = this.origin?.position;
    // A reload discards the calls that are waiting.
    if (kind === "load" && from && start.tick > from.tick) this.#isAwaiting = this.#followsCall = false;
    return true;
  }

  /** Call this for each instruction between the origin and the end of the step. */
  endsAt(trace: RunTrace): boolean {
    const { frame, startsLine } = trace;
    const { origin } = this;
    if (origin && this.motion === "stepOut") return this.#hasLeft(trace, origin);
    if (origin && this.#followsCall) {
      const isOriginCall = frame.address === origin.address && frame.fn.bytecode === origin.bytecode;
      if (isOriginCall && this.#isAwaiting) this.#maxDepth = frame.depth;
      if (isOriginCall) this.#isAwaiting = frame.opcode === AWAIT_OPCODE;
      else if (this.#isAwaiting) return false;
    }
    return startsLine && frame.depth <= this.#maxDepth;
  }

  /** A step out ends in the caller, in the middle of its line. A handler has no caller, so the step goes on to the next. */
  #hasLeft({ frame, startsLine, position }: RunTrace, origin: StepOrigin): boolean {
    const isSameRun = position.tick === origin.position.tick && position.run === origin.position.run;
    const isNewCall = !isSameRun || frame.enteredAt > origin.position.instruction;
    return isNewCall ? startsLine && frame.depth === 1 : frame.depth < origin.depth;
  }
}
