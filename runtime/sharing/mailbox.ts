/** A chip's subscriptions, and the messages that wait for it. */
import type { Chip } from "../chip/chip";
import type { MessageHeader, Topic } from "../protocol/index";
import { foreignAllowance } from "./values";

export interface Message {
  /** The first tick in which the receiver may get the message. */
  readonly due: number;
  /** The owner of the chip that sent the message. */
  readonly owner: string;
  /** The JSON of a `ReceivedMessage`. */
  readonly text: string;
  /** The topic of an E2 signal, without its scope. A later E2 signal of the same topic and tick replaces this one. */
  readonly e2Signal?: string;
}

export interface Mailbox {
  /** The JSON of each `Topic`. */
  readonly topics: ReadonlySet<string>;
  /** The messages from chips of the same owner, oldest first. */
  readonly own: readonly Message[];
  /** The messages from other owners' chips, oldest first. */
  readonly foreign: readonly Message[];
  /** The E2 signal that the chip sends when it is removed. */
  readonly lastSignal?: MessageHeader;
}

export const EMPTY_MAILBOX: Mailbox = { topics: new Set(), own: [], foreign: [] };

export const topicKey = (...topic: Topic): string => JSON.stringify(topic);

const MAX_OWN_MESSAGES = 1024;
const MAX_OWN_CHARACTERS = 1 << 20;
/** For each other owner. */
const MAX_FOREIGN_MESSAGES = 16;

export const MAILBOX_LIMITS = `A chip holds ${MAX_OWN_MESSAGES} messages from its owner, and ${MAX_FOREIGN_MESSAGES} short ones from each other owner`;

/** The messages that one run sends to one chip. */
export class Delivery {
  readonly #isOwn: boolean;
  /** An E2 signal's key is its topic. Any other message is its own key. */
  readonly #messages = new Map<unknown, Message>();
  #countLeft: number;
  #charactersLeft: number;

  /** `waiting` is the receiver's mailbox before the run. */
  constructor(
    private readonly receiver: Chip,
    waiting: Mailbox,
    private readonly owner: string,
  ) {
    this.#isOwn = receiver.settings.owner === owner;
    const earlier = this.#isOwn ? waiting.own : waiting.foreign.filter((each) => each.owner === owner);
    this.#countLeft = (this.#isOwn ? MAX_OWN_MESSAGES : MAX_FOREIGN_MESSAGES) - earlier.length;
    this.#charactersLeft = earlier.reduce((left, { text }) => left - text.length, MAX_OWN_CHARACTERS);
  }

  /** Returns false if the receiver has no room. */
  add(message: Message): boolean {
    const { length } = message.text;
    const key = message.e2Signal ?? this.#messages.size;
    if (!this.#isOwn && length > foreignAllowance(this.receiver.settings.quota)) return false;
    if (!this.#messages.has(key)) {
      if (this.#countLeft <= 0 || length > this.#charactersLeft) return false;
      this.#countLeft--;
      this.#charactersLeft -= length;
    }
    this.#messages.set(key, message);
    return true;
  }

  /** The receiver's mailbox with the messages added. */
  into(mailbox: Mailbox): Mailbox {
    const stays = ({ e2Signal, due, owner }: Message): boolean =>
      owner !== this.owner || this.#messages.get(e2Signal)?.due !== due;
    const list = this.#isOwn ? "own" : "foreign";
    return { ...mailbox, [list]: [...mailbox[list].filter(stays), ...this.#messages.values()] };
  }
}
