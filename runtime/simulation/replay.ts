import type { FunctionTable, Outcome, Signatures } from "../chip/host-functions";
import type { JsonDocument } from "../text/json-document";
import type { Phase } from "./controllers";
import type { Input, Recording } from "./recording";

export interface ReplayPosition {
  /** How many of each have been used. */
  readonly inputs: number;
  readonly outcomes: number;
  /** Whether the embedder's functions answer, in place of the recording. */
  readonly isLive: boolean;
}

const spell = ({ params, returns }: Signatures[string]): string => `(${params.join(", ")}) => ${returns ?? "void"}`;

/** Feeds a recording's inputs back, and answers for the embedder's functions until the recording ends. */
export class Replay implements FunctionTable {
  readonly signatures: FunctionTable["signatures"];
  position: ReplayPosition = { inputs: 0, outcomes: 0, isLive: false };

  /** Throws `SceneError` if one of the `live` functions has other types than it had in the recording. */
  constructor(
    readonly recording: Recording,
    private readonly document: JsonDocument,
    private readonly live: FunctionTable,
  ) {
    const recorded = new Map(Object.entries(recording.functions));
    for (const [name, was] of recorded) {
      const now = live.signatures.get(name) ?? was;
      if (spell(now) !== spell(was))
        document.fail(["functions", name], `It was recorded as ${spell(was)}, but is given as ${spell(now)}.`, "key");
    }
    // The recorded prices stay, since they decide where a chip runs out of fuel.
    this.signatures = new Map([...recorded, ...[...live.signatures].filter(([name]) => !recorded.has(name))]);
  }

  call(...call: Parameters<FunctionTable["call"]>): Outcome {
    const { position: place } = this;
    const [name] = call;
    if (place.isLive && this.live.signatures.has(name)) return this.live.call(...call);
    if (place.isLive) return { error: `The recording has no result for this call. Give ${name} to Simulation.replay` };
    this.position = { ...place, outcomes: place.outcomes + 1 };
    return this.recording.outcomes[place.outcomes] ?? { error: "The recording has no result for this call" };
  }

  /** From now on the embedder's functions answer. */
  goLive(): void {
    this.position = { ...this.position, isLive: true };
  }

  /** Does something that is no part of the recording, so that it uses up none of the recorded answers. */
  whileLive<T>(work: () => T): T {
    const { position: place } = this;
    this.goLive();
    try {
      return work();
    } finally {
      this.position = place;
    }
  }

  /** Passes on the inputs that were made by this moment. Throws `SceneError` for one that cannot be applied. */
  play(tick: number, during: Phase | undefined, apply: (input: Input) => void): void {
    const { inputs } = this.recording;
    // With n steps done comes the end of step n, then the pause between ticks, then the start of the next.
    const rank = (phase: Phase | undefined): number => ["afterStep", undefined, "beforeStep"].indexOf(phase);
    const isDue = (input: Input | undefined): boolean =>
      input !== undefined && (input.tick < tick || (input.tick === tick && rank(input.during) <= rank(during)));
    while (isDue(inputs[this.position.inputs])) {
      const index = this.position.inputs;
      this.position = { ...this.position, inputs: index + 1 };
      this.document.withLocation(["inputs", index], () => apply(inputs[index]));
    }
  }
}
