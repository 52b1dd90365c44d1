/** Decides which chips a message reaches, by Wiremod's rules. No owner has friends. */
import type { Chip } from "../chip/chip";
import { type MessageHeader, MessageKind } from "../protocol/index";
import { topicKey } from "./mailbox";

/** The scopes of an E2 signal. The sender and the listener must name the same one. */
enum E2SignalScope {
  Owner,
  Anyone,
  OtherOwners,
}

/** A data signal crosses to another owner only if both chips have this scope. */
const ANY_OWNER = 2;

const DATA_SIGNALS = topicKey("dataSignals");
const DATA_SIGNALS_OF_ANY_OWNER = topicKey("dataSignalsOfAnyOwner");
const REMOTE_EVENTS = topicKey("remoteEvents");

export interface Addressing {
  /** The topic that a chip needs to be among the addressees. */
  readonly topic: string;
  /** Whether an addressee with these topics gets the message. */
  admits(chip: Chip, topics: ReadonlySet<string>): boolean;
}

/** `isDirect` says that the sender has named one chip. Only then can a chip send to itself, and never an E2 signal. */
export function addressingOf(sender: Chip, [kind, group, name, scope]: MessageHeader, isDirect: boolean): Addressing {
  const isOwn = (chip: Chip): boolean => chip.settings.owner === sender.settings.owner;
  if (kind === MessageKind.E2Signal)
    return {
      topic: topicKey("e2Signal", scope, group, name),
      admits: (chip) =>
        chip !== sender && (scope === E2SignalScope.Anyone || isOwn(chip) === (scope === E2SignalScope.Owner)),
    };
  if (kind === MessageKind.RemoteEvent) return { topic: REMOTE_EVENTS, admits: (chip) => isDirect || chip !== sender };
  return {
    topic: isDirect ? DATA_SIGNALS : topicKey("dataGroup", group),
    admits: (chip, topics) =>
      (isDirect || chip !== sender) && (isOwn(chip) || (scope === ANY_OWNER && topics.has(DATA_SIGNALS_OF_ANY_OWNER))),
  };
}
