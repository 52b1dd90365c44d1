/** Sends and receives messages, which are E2 signals, data signals and remote events. See runtime/sharing/messages.ts. */
import type { MessageHeader, MessageKind, ReceivedMessage, Topic } from "../../../../protocol/index";
import { host, idOfBody } from "../core/bridge";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { lifecycleHooks } from "../core/run";
import type { Entity, TypedValue } from "../core/values";
import { entityBody, trySoftly } from "../entity/entity";
import { isChipKey, ownNumber } from "../shared-value/chips";
import { decodeCopy } from "../shared-value/decoding";

export interface Message {
  readonly group: string;
  readonly name: string;
  readonly scope: number;
  readonly checksum: number;
  /** The number of the chip that sent the message. */
  readonly sender: number;
  readonly payload: TypedValue | undefined;
}

/** Each kind of message registers its receiver when it is linked in. */
export const messageReceivers = new Map<MessageKind, (message: Message) => void>();

function receiveMessage(text: string, isForeign: boolean): void {
  const [[kind, group, name, scope, checksum], sender, copy]: ReceivedMessage = JSON.parse(text);
  messageReceivers.get(kind)?.({ group, name, scope, checksum, sender, payload: decodeCopy(copy, isForeign) });
}

const MESSAGE_HANDLERS: GameEventHandlers = {
  messages(): void {
    for (let text = host.nextMessage(); text !== undefined; text = host.nextMessage()) receiveMessage(text, false);
  },
  foreignMessage: ([, text]) => receiveMessage(text, true),
};

function createTopics(): Set<string> {
  lifecycleHooks.atEnd.push(() => {
    for (const key of [...chipTopics]) if (key !== '["dataSignals"]') listenTo(JSON.parse(key), false);
  });
  return new Set();
}

/** The JSON of each topic that the chip listens to. `reset` keeps only the one that no script can ask for again. */
const chipTopics: Set<string> = createTopics();

/** Returns false if the host has refused. */
export function listenTo(topic: Topic, isOn: boolean): boolean {
  const key = JSON.stringify(topic);
  if (chipTopics.has(key) === isOn) return true;
  addGameEventHandlers(MESSAGE_HANDLERS);
  return trySoftly(false, () => {
    host.setTopic(key, isOn);
    if (isOn) chipTopics.add(key);
    else chipTopics.delete(key);
    return true;
  });
}

/** A scope that JSON cannot hold reaches no other owner, as any unknown scope does. */
export function headerText([kind, group, name, scope, checksum]: MessageHeader): string {
  return JSON.stringify([kind, group, name, Number.isFinite(scope) ? scope : -1, checksum]);
}

/** `owner` is an owner's name, true for this chip's owner, or null for any. Returns 1 if every listener gets the message. */
export function broadcastMessage(header: MessageHeader, payload: string, owner: string | true | null = null): number {
  return trySoftly(0, () => host.sendMessage(headerText(header), payload, 0, JSON.stringify(owner)));
}

/** A body stands for the first chip on it that listens. Returns 1 if a chip gets the message. */
export function sendMessageTo(receiver: Entity, header: MessageHeader, payload: string): number {
  const body = entityBody(receiver);
  const target = receiver === true ? ownNumber : isChipKey(receiver) ? Number(receiver) : body && idOfBody(body);
  return target ? trySoftly(0, () => host.sendMessage(headerText(header), payload, target, "null")) : 0;
}
