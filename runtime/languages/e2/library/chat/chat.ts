/**
 * Chat. Setting the signal `world.chat` sends a message from the chip's owner. Setting `NAME.chat` sends one from that
 * player.
 */
import { bodyWithId, host } from "../core/bridge";
import { softError } from "../core/errors";
import { addGameEventHandlers } from "../core/game-events";
import { clearedAtEnd, currentRun, executeRun, fireEvent, scriptState } from "../core/run";
import { encodeUtf8 } from "../core/utf8";
import type { Entity } from "../core/values";
import { entityIsValid, requireEntity } from "../entity/entity";
import { chipOwner } from "../player/owner";

interface ChatMessage {
  readonly speaker: Entity;
  readonly text: string;
  readonly time: number;
}

/** Each speaker's last message. The key `undefined` has the last message from any speaker. */
const lastMessages = new Map<Entity | undefined, ChatMessage>();

const chatTriggers = clearedAtEnd(new Set<"on">());

const CHAT_HANDLERS = {
  chat([, id, text]: ["chat", number, string]): void {
    const speaker = bodyWithId(id) ?? chipOwner();
    const message = { speaker, text: encodeUtf8(text), time: curtime() };
    lastMessages.set(speaker, message).set(undefined, message);
    fireEvent("chat", speaker, message.text, 0);
    if (chatTriggers.size > 0) executeRun(scriptState.main, { speaker });
  },
};

export function subscribeToChat(): void {
  if (addGameEventHandlers(CHAT_HANDLERS)) host.subscribeToChat();
}

function lastMessage(speaker?: Entity): ChatMessage | undefined {
  subscribeToChat();
  return speaker === undefined || requireEntity(speaker) ? lastMessages.get(speaker) : undefined;
}

/**
 * With a nonzero argument, the script runs for each chat message. 0 turns this off.
 * @e2 runOnChat(number)
 */
export function setChatTrigger(on: number): void {
  if (on === 0) chatTriggers.clear();
  else {
    chatTriggers.add("on");
    subscribeToChat();
  }
}

/**
 * 1 if a chat message caused this run. With a player, 1 only if that player sent the message.
 * @e2 chatClk(): number
 * @e2 chatClk(entity): number
 */
export function isChatRun(player?: Entity): number {
  const { speaker } = currentRun.cause;
  if (player === undefined) return speaker ? 1 : 0;
  return entityIsValid(player) ? Number(player === speaker) : softError("Invalid player!", 0);
}

/**
 * The last chat message that this chip received, from any player or from the given player.
 * @e2 lastSaid(): string
 * @e2 entity:lastSaid(): string
 */
export function lastChatText(speaker?: Entity): string {
  return lastMessage(speaker)?.text ?? "";
}

/**
 * The `curtime()` of the message that `lastSaid` returns, in seconds, or 0 if there is no message.
 * @e2 lastSaidWhen(): number
 * @e2 entity:lastSaidWhen(): number
 */
export function lastChatTime(speaker?: Entity): number {
  return lastMessage(speaker)?.time ?? 0;
}

/**
 * The player who sent the last chat message.
 * @e2 lastSpoke(): entity
 */
export function lastSpeaker(): Entity {
  return lastMessage()?.speaker ?? null;
}

/**
 * Always 0: there is no team chat.
 * @e2 lastSaidTeam(): number
 * @e2 entity:lastSaidTeam(): number
 * @noEffect
 */
export function wasTeamChat(): number {
  return 0;
}

/**
 * Does nothing: only chips receive chat, so no player sees a message.
 * @e2 hideChat(number)
 * @e2 modifyChat(string)
 * @noEffect
 */
export function hideChatNoOp(): void {}
