import { NO_BODY } from "../../../engine/math/ports";
import type { Quantity } from "../../chip/quantities";
import { InputError } from "../../text/errors";

export interface ChatLine {
  /** The id of a player's body, or `NO_BODY`, which each chip treats as its owner. */
  readonly speaker: number;
  readonly text: string;
}

/** The object is replaced and never modified, so that snapshots can share it. */
export interface ChatState {
  /** The lines that the chips have not received yet. */
  readonly pending: readonly ChatLine[];
  /** Each speaker's last line. */
  readonly last: ReadonlyMap<number, string>;
}

const MAX_LINES_PER_TICK = 32;

/** Setting a `chat` signal sends a line, which the chips receive in their next run. */
export class Chat {
  state: ChatState = { pending: [], last: new Map() };

  quantity(speaker = NO_BODY): Quantity {
    return {
      type: "string",
      read: () => this.state.last.get(speaker) ?? "",
      prepare: (text) => {
        if (this.state.pending.length >= MAX_LINES_PER_TICK)
          throw new InputError(`At most ${MAX_LINES_PER_TICK} lines can be said in a tick.`);
        return () => this.#send({ speaker, text: text as string });
      },
    };
  }

  /** Call this after every chip has run. */
  clearPending(): void {
    if (this.state.pending.length > 0) this.state = { ...this.state, pending: [] };
  }

  #send(line: ChatLine): void {
    const { pending, last } = this.state;
    this.state = { pending: [...pending, line], last: new Map(last).set(line.speaker, line.text) };
  }
}
