import { NO_BODY } from "../../engine/math/ports";
import { InputError } from "../text/errors";
import type { Quantity } from "./signals";

export interface ChatLine {
  /** A player's body; or `NO_BODY`, which each chip takes for its owner. */
  readonly speaker: number;
  readonly text: string;
}

/** Replaced, never changed, so that snapshots can share it. */
export interface ChatState {
  readonly unheard: readonly ChatLine[];
  /** Each speaker's last line. */
  readonly last: ReadonlyMap<number, string>;
}

const MAX_LINES_PER_TICK = 32;

/** What is said to the chips. Each setting of a `chat` signal is a line, which they hear in their next turn. */
export class Chat {
  state: ChatState = { unheard: [], last: new Map() };

  quantity(speaker = NO_BODY): Quantity {
    return {
      type: "string",
      read: () => this.state.last.get(speaker) ?? "",
      prepare: (text) => {
        if (this.state.unheard.length >= MAX_LINES_PER_TICK)
          throw new InputError(`At most ${MAX_LINES_PER_TICK} lines can be said in a tick.`);
        return () => this.#say({ speaker, text: text as string });
      },
    };
  }

  /** Every chip has had its turn. */
  pass(): void {
    if (this.state.unheard.length > 0) this.state = { ...this.state, unheard: [] };
  }

  #say(line: ChatLine): void {
    const { unheard, last } = this.state;
    this.state = { unheard: [...unheard, line], last: new Map(last).set(line.speaker, line.text) };
  }
}
