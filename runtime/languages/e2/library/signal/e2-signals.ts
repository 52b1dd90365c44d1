/** E2 signals: named messages without a value. They have nothing to do with a scene's signals. */
import { type MessageHeader, MessageKind } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { executeRun, lifecycleHooks, scriptState } from "../core/run";
import type { Entity } from "../core/values";
import { entityBody, trySoftly } from "../entity/entity";
import { isPlayerEntity } from "../entity/players";
import { chipWithNumber } from "../shared-value/chips";
import { broadcastMessage, headerText, listenTo, type Message, messageReceivers, sendMessageTo } from "./messages";

interface E2SignalState {
  group: string;
  /** The E2 signal that caused this run. */
  current?: Message;
  /** The E2 signal to send when the script ends. */
  last?: MessageHeader;
}

const NO_SIGNAL_PAYLOAD = "[0,[]]";

function createE2SignalState(): E2SignalState {
  messageReceivers.set(MessageKind.E2Signal, (message) => {
    e2Signals.current = message;
    executeRun(scriptState.main, {});
    e2Signals.current = undefined;
  });
  lifecycleHooks.atEnd.push(() => {
    if (e2Signals.last) broadcastMessage(e2Signals.last, NO_SIGNAL_PAYLOAD);
    clearLastE2Signal();
    e2Signals.group = "default";
  });
  return { group: "default" };
}

const e2Signals: E2SignalState = createE2SignalState();

function e2SignalHeader(name: string, scope: number): MessageHeader {
  return [MessageKind.E2Signal, e2Signals.group, name, scope, 0];
}

/**
 * Sets the group that later calls of `runOnSignal`, `signalSend` and the like use. The first group is "default".
 * @e2 signalSetGroup(string)
 */
export function setE2SignalGroup(group: string): void {
  e2Signals.group = group;
}

/**
 * The group that `signalSetGroup` has set.
 * @e2 signalGetGroup(): string
 */
export function chosenE2SignalGroup(): string {
  return e2Signals.group;
}

/**
 * With a nonzero last argument, the script runs for each E2 signal of this name that is sent to this scope in the current
 * group. Scope 0 is the chips of this chip's owner, 1 is all chips, and 2 is other owners' chips.
 * @e2 runOnSignal(string, number, number)
 */
export function setE2SignalTrigger(name: string, scope: number, on: number): void {
  listenTo(["e2Signal", Math.min(Math.max(Math.floor(scope) || 0, 0), 2), e2Signals.group, name], on !== 0);
}

/**
 * Sends an E2 signal to the other chips that listen to its name in this scope and the current group. They run in the next
 * tick, once however often it was sent.
 * @e2 signalSend(string, number)
 */
export function sendE2Signal(name: string, scope: number): void {
  broadcastMessage(e2SignalHeader(name, scope), NO_SIGNAL_PAYLOAD);
}

/**
 * Sends an E2 signal to one chip, which must listen to it in scope 1. A body stands for a chip that it carries.
 * @e2 signalSendDirect(string, entity)
 */
export function sendE2SignalToChip(name: string, receiver: Entity): void {
  sendMessageTo(receiver, e2SignalHeader(name, 1), NO_SIGNAL_PAYLOAD);
}

/**
 * Sends an E2 signal to the chips that have a player's owner, and that listen to it in scope 1.
 * @e2 signalSendToPlayer(string, entity)
 */
export function sendE2SignalToOwner(name: string, player: Entity): void {
  if (isPlayerEntity(player))
    broadcastMessage(e2SignalHeader(name, 1), NO_SIGNAL_PAYLOAD, entityBody(player)?.owner() ?? true);
}

/**
 * Sets an E2 signal, in the current group, that the chip sends when it is removed, destroys itself or resets.
 * @e2 signalSetOnRemove(string, number)
 */
export function setLastE2Signal(name: string, scope: number): void {
  const header = e2SignalHeader(name, scope);
  trySoftly(undefined, () => {
    host.setLastSignal(headerText(header), true);
    e2Signals.last = header;
  });
}

/**
 * Cancels `signalSetOnRemove`.
 * @e2 signalClearOnRemove()
 */
export function clearLastE2Signal(): void {
  const { last } = e2Signals;
  if (last) trySoftly(undefined, () => host.setLastSignal(headerText(last), false));
  e2Signals.last = undefined;
}

/**
 * 1 if an E2 signal caused this run. With arguments, it must also have that name and scope.
 * @e2 signalClk(): number
 * @e2 signalClk(string): number
 * @e2 signalClk(string, number): number
 */
export function isE2SignalRun(name?: string, scope?: number): number {
  const { current } = e2Signals;
  return current && current.name === (name ?? current.name) && current.scope === (scope ?? current.scope) ? 1 : 0;
}

/**
 * 1 if an E2 signal of this group and name caused this run. With a third argument, it must also have that scope.
 * @e2 signalClk(string, string): number
 * @e2 signalClk(string, string, number): number
 */
export function isE2SignalRunOfGroup(group: string, name: string, scope?: number): number {
  return e2Signals.current?.group === group ? isE2SignalRun(name, scope) : 0;
}

/**
 * The name of the E2 signal that caused this run, or an empty string.
 * @e2 signalName(): string
 */
export function e2SignalName(): string {
  return e2Signals.current?.name ?? "";
}

/**
 * The group of the E2 signal that caused this run, or an empty string.
 * @e2 signalGroup(): string
 */
export function e2SignalGroup(): string {
  return e2Signals.current?.group ?? "";
}

/**
 * The chip whose E2 signal caused this run.
 * @e2 signalSender(): entity
 */
export function e2SignalSender(): Entity {
  return e2Signals.current ? chipWithNumber(e2Signals.current.sender) : null;
}

/**
 * The `id()` of the chip whose E2 signal caused this run, even if that chip has been removed.
 * @e2 signalSenderId(): number
 */
export function e2SignalSenderId(): number {
  return e2Signals.current ? 2 * e2Signals.current.sender + 2 : 0;
}
