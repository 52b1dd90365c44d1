/** Data signals: named messages with one value, for one chip or for the chips in a group. */
import { type MessageHeader, MessageKind } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { arrayLength } from "../core/collections";
import { executeRun, recreatedAtEnd, scriptState } from "../core/run";
import { defaultValue, type E2Array, type Entity, isEntityValue, type TypeName } from "../core/values";
import { trySoftly } from "../entity/entity";
import { scriptChecksums } from "../self/checksums";
import { chipWithNumber } from "../shared-value/chips";
import { sharedCopyText } from "../shared-value/encoding";
import { broadcastMessage, headerText, listenTo, type Message, messageReceivers, sendMessageTo } from "./messages";

interface DataSignalState {
  groups: Set<string>;
  scope: number;
  /** The data signal that caused this run. */
  current?: Message;
}

/** A script that calls any function of this file can be sent a data signal, without joining a group. */
function startReceivingDataSignals(): DataSignalState {
  messageReceivers.set(MessageKind.DataSignal, (message) => {
    dataSignals.current = message;
    executeRun(scriptState.main, {});
    dataSignals.current = undefined;
  });
  listenTo(["dataSignals"], true);
  return recreatedAtEnd(() => ({ groups: new Set<string>(), scope: 0 }));
}

const dataSignals: DataSignalState = startReceivingDataSignals();

function dataSignalHeader(group: string, name: string, scope = dataSignals.scope): MessageHeader {
  return [MessageKind.DataSignal, group, name, scope, scriptChecksums.code];
}

const clampDataScope = (scope: number): number => Math.min(Math.max(Math.floor(scope) || 0, 0), 2);

/**
 * Sends a copy of a value to the other chips in a group, in this chip's scope. They run in the next tick. Returns 0 if a
 * member of the group does not get it, and this chip never does.
 * @e2 dsSend(string, string, T): number
 */
export function sendDataSignal(name: string, group: string, value: unknown, type: TypeName): number {
  return broadcastMessage(dataSignalHeader(group, name), sharedCopyText(value, type));
}

/**
 * Sends a copy of a value to the other chips in a group. With the scope 2, it also reaches other owners' chips whose scope
 * is 2. Returns 0 if a member of the group does not get it.
 * @e2 dsSend(string, string, number, T): number
 */
export function sendDataSignalInScope(
  name: string,
  group: string,
  scope: number,
  value: unknown,
  type: TypeName,
): number {
  return broadcastMessage(dataSignalHeader(group, name, scope), sharedCopyText(value, type));
}

/**
 * Sends a copy of a value to a chip, or to each chip in an array. A body stands for a chip that it carries. Another
 * owner's chip must have the scope 2. Returns 1 if every chip gets it.
 * @e2 dsSendDirect(string, entity, T): number
 * @e2 dsSendDirect(string, array, T): number
 */
export function sendDataSignalToChips(name: string, to: Entity | E2Array, value: unknown, type: TypeName): number {
  const [header, payload] = [dataSignalHeader("", name, 2), sharedCopyText(value, type)];
  const receivers = Array.isArray(to) ? Array.from(to.slice(1, arrayLength(to) + 1)) : [to];
  const results = receivers.map((each) => (isEntityValue(each) ? sendMessageTo(each, header, payload) : 0));
  return results.includes(0) ? 0 : 1;
}

/**
 * An array of the chips that `dsSend` would reach in a group, in this chip's scope or in the given one.
 * @e2 dsProbe(string): array
 * @e2 dsProbe(string, number): array
 */
export function probeDataGroup(group: string, scope = dataSignals.scope): E2Array {
  const header = headerText(dataSignalHeader(group, "", clampDataScope(scope)));
  return [undefined, ...JSON.parse(trySoftly("[]", () => host.listReceivers(header))).map(chipWithNumber)];
}

/**
 * From now on, the script runs for each data signal that is sent to this group.
 * @e2 dsJoinGroup(string)
 */
export function joinDataGroup(group: string): void {
  if (listenTo(["dataGroup", group], true)) dataSignals.groups.add(group);
}

/**
 * Leaves a group.
 * @e2 dsLeaveGroup(string)
 */
export function leaveDataGroup(group: string): void {
  if (listenTo(["dataGroup", group], false)) dataSignals.groups.delete(group);
}

/**
 * Leaves every group.
 * @e2 dsClearGroups()
 */
export function leaveDataGroups(): void {
  for (const group of [...dataSignals.groups]) leaveDataGroup(group);
}

/**
 * An array of the groups that the chip has joined.
 * @e2 dsGetGroups(): array
 */
export function joinedDataGroups(): E2Array {
  return [undefined, ...dataSignals.groups];
}

/**
 * With 2, the chip exchanges data signals with other owners' chips whose scope is also 2. With 0, the default, or 1, it
 * does so only with its own owner's chips.
 * @e2 dsSetScope(number)
 */
export function setDataScope(scope: number): void {
  const clamped = clampDataScope(scope);
  if (listenTo(["dataSignalsOfAnyOwner"], clamped === 2)) dataSignals.scope = clamped;
}

/**
 * The scope that `dsSetScope` has set.
 * @e2 dsGetScope(): number
 */
export function dataScope(): number {
  return dataSignals.scope;
}

/**
 * 1 if a data signal caused this run. With a name, it must also have that name.
 * @e2 dsClk(): number
 * @e2 dsClk(string): number
 */
export function isDataSignalRun(name?: string): number {
  const { current } = dataSignals;
  return current && current.name === (name ?? current.name) ? 1 : 0;
}

/**
 * The name of the data signal that caused this run, or an empty string.
 * @e2 dsClkName(): string
 */
export function dataSignalName(): string {
  return dataSignals.current?.name ?? "";
}

/**
 * The value of the data signal that caused this run. If the value has another type, the result is the type's default.
 * @e2 dsGet{Type}(): T
 */
export function dataSignalValue(type: TypeName): unknown {
  const payload = dataSignals.current?.payload;
  return payload?.[0] === type ? payload[1] : defaultValue(type);
}

/**
 * The name of the type of the data signal's value, such as "number", or an empty string.
 * @e2 dsGetType(): string
 */
export function dataSignalType(): string {
  return dataSignals.current?.payload?.[0] ?? "";
}

/**
 * The chip whose data signal caused this run.
 * @e2 dsGetSender(): entity
 */
export function dataSignalSender(): Entity {
  return dataSignals.current ? chipWithNumber(dataSignals.current.sender) : null;
}

/**
 * The group that the data signal was sent to. Returns an empty string after `dsSendDirect`.
 * @e2 dsGetGroup(): string
 */
export function dataSignalGroup(): string {
  return dataSignals.current?.group ?? "";
}

/**
 * The `hashNoComments()` of the chip whose data signal caused this run.
 * @e2 dsGetHash(): number
 */
export function dataSignalChecksum(): number {
  return dataSignals.current?.checksum ?? 0;
}
