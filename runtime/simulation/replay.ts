import { signaturesOf } from "../api/schema";
import type { ApiTable, FunctionTable, Outcome, Signatures } from "../chip/host-functions";
import type { ApiSignature } from "../protocol/index";
import type { JsonDocument } from "../text/json-document";
import type { Phase } from "./controllers";
import type { Input, Recording } from "./recording";

export interface ReplayPosition {
  /** The numbers of recorded inputs and outcomes that have been consumed. */
  readonly inputs: number;
  readonly outcomes: number;
  /** Whether calls go to the embedder's host functions instead of the recorded outcomes. */
  readonly isLive: boolean;
}

const formatSignature = ({ params, returns }: Signatures[string]): string =>
  `(${params.join(", ")}) => ${returns ?? "void"}`;

const typesOf = ({ params, returns }: ApiSignature): string => JSON.stringify([params, returns]);

const START: ReplayPosition = { inputs: 0, outcomes: 0, isLive: false };

/** Supplies a recording's inputs, and the recorded outcomes of host functions until the recording ends. */
export class Replay implements FunctionTable {
  readonly signatures: FunctionTable["signatures"];
  readonly api: ApiTable;
  position = START;

  /** Throws `SceneError` if a function in `live` has different types from the recorded function of the same name. */
  constructor(
    readonly recording: Recording,
    private readonly document: JsonDocument,
    private readonly live: FunctionTable,
  ) {
    const recorded = new Map(Object.entries(recording.functions));
    for (const [name, signature] of recorded) {
      const given = live.signatures.get(name) ?? signature;
      if (formatSignature(given) !== formatSignature(signature))
        document.fail(
          ["functions", name],
          `The function was recorded as ${formatSignature(signature)}, but is given as ${formatSignature(given)}.`,
          "key",
        );
    }
    // The recorded prices are kept, because they determine where a chip runs out of fuel.
    this.signatures = new Map([...recorded, ...[...live.signatures].filter(([name]) => !recorded.has(name))]);
    const liveApi = signaturesOf(live.api.schema);
    const schema = recording.api ?? live.api.schema;
    for (const [name, signature] of signaturesOf(schema)) {
      if (typesOf(liveApi.get(name) ?? signature) !== typesOf(signature))
        document.fail(["api"], `${name} was recorded with other types than the given API has.`, "key");
    }
    this.api = {
      schema,
      call: (name, ...rest) => this.#answer(name, liveApi.has(name), () => live.api.call(name, ...rest)),
    };
  }

  call(...call: Parameters<FunctionTable["call"]>): Outcome {
    const [name] = call;
    return this.#answer(name, this.live.signatures.has(name), () => this.live.call(...call));
  }

  rewind(): void {
    this.position = START;
  }

  /** Sends all later calls to the embedder's host functions. */
  goLive(): void {
    this.position = { ...this.position, isLive: true };
  }

  /** Runs work that is not part of the recording, without consuming any recorded outcome. */
  whileLive<T>(work: () => T): T {
    const { position } = this;
    this.goLive();
    try {
      return work();
    } finally {
      this.position = position;
    }
  }

  /**
   * Applies the inputs that are due by this tick and phase. Throws `SceneError` for an input that cannot be applied.
   */
  applyDueInputs(tick: number, during: Phase | undefined, apply: (input: Input) => void): void {
    const { inputs } = this.recording;
    // Inputs with the same tick count are ordered: that tick's afterStep, between ticks, the next tick's beforeStep.
    const rank = (phase: Phase | undefined): number => ["afterStep", undefined, "beforeStep"].indexOf(phase);
    const isDue = (input: Input | undefined): boolean =>
      input !== undefined && (input.tick < tick || (input.tick === tick && rank(input.during) <= rank(during)));
    while (isDue(inputs[this.position.inputs])) {
      const index = this.position.inputs;
      this.position = { ...this.position, inputs: index + 1 };
      this.document.withLocation(["inputs", index], () => apply(inputs[index]));
    }
  }

  #answer(name: string, isGiven: boolean, callLive: () => Outcome): Outcome {
    const { position } = this;
    if (position.isLive)
      return isGiven
        ? callLive()
        : { error: `The recording has no result for this call. Give ${name} to Simulation.replay` };
    this.position = { ...position, outcomes: position.outcomes + 1 };
    return this.recording.outcomes[position.outcomes] ?? { error: "The recording has no result for this call" };
  }
}
