/** `event remote`: a table that one chip sends to the event blocks of others. */
import { type MessageHeader, MessageKind } from "../../../../protocol/index";
import { fireEvent } from "../core/run";
import type { Entity, Table } from "../core/values";
import { entityIsValid, requireEntity } from "../entity/entity";
import { entityOwner } from "../player/owner";
import { chipWithNumber } from "../shared-value/chips";
import { sharedCopyText } from "../shared-value/encoding";
import { broadcastMessage, listenTo, messageReceivers, sendMessageTo } from "./messages";

const REMOTE_EVENT_HEADER: MessageHeader = [MessageKind.RemoteEvent, "", "", 0, 0];

export function subscribeToRemoteEvents(): void {
  messageReceivers.set(MessageKind.RemoteEvent, ({ sender, payload }) => {
    const chip = chipWithNumber(sender);
    if (payload?.[0] === "table") fireEvent("remote", chip, entityIsValid(chip) ? entityOwner(chip) : null, payload[1]);
  });
  listenTo(["remoteEvents"], true);
}

/**
 * Fires `event remote` in this chip in the next tick, with a copy of the table. A body stands for a chip that it carries.
 * @e2 entity:sendRemoteEvent(table)
 */
export function sendRemoteEventTo(receiver: Entity, payload: Table): void {
  if (requireEntity(receiver)) sendMessageTo(receiver, REMOTE_EVENT_HEADER, sharedCopyText(payload, "table"));
}

/**
 * Fires `event remote` in every other chip in the next tick, with a copy of the table.
 * @e2 broadcastRemoteEvent(table)
 */
export function sendRemoteEventToAll(payload: Table): void {
  broadcastMessage(REMOTE_EVENT_HEADER, sharedCopyText(payload, "table"));
}
