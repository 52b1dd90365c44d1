/** Each setting of the signal `world.chat` is a line from the chip's owner; and of `name.chat`, one from that player. */
import { Subject } from "../../../protocol/index";
import { bodyWithId } from "./bridge";
import { textAsBytes } from "./core-language";
import { type Entity, entityIsValid, wantedEntity } from "./entity";
import { complain } from "./errors";
import { followNews } from "./news";
import { chipOwner } from "./player-owner";
import { fireEvent, performRun, runCause, running, untilEnd } from "./run";

interface Said {
  readonly speaker: Entity;
  readonly text: string;
  readonly when: number;
}

/** Each speaker's last line, and under `undefined` anyone's. */
const linesSaid = new Map<Entity | undefined, Said>();

const chatTriggers = untilEnd(new Set<"on">());

const CHAT_READERS = {
  chat([, id, words]: ["chat", number, string]): void {
    const speaker = bodyWithId(id) ?? chipOwner();
    const line = { speaker, text: textAsBytes(words), when: curtime() };
    linesSaid.set(speaker, line).set(undefined, line);
    fireEvent("chat", speaker, line.text, 0);
    if (chatTriggers.size > 0) performRun(running.main, { speaker });
  },
};

export function followChat(): void {
  followNews(Subject.Chat, CHAT_READERS);
}

function lastLine(speaker?: Entity): Said | undefined {
  followChat();
  return speaker === undefined || wantedEntity(speaker) ? linesSaid.get(speaker) : undefined;
}

/**
 * Unless it is given 0, the script runs for each line of chat.
 * @e2 runOnChat(number)
 */
export function runAtChat(on: number): void {
  if (on === 0) chatTriggers.clear();
  else {
    chatTriggers.add("on");
    followChat();
  }
}

/**
 * 1 in a run that a line of chat caused: anyone's, or this player's.
 * @e2 chatClk(): number
 * @e2 chatClk(entity): number
 */
export function isChatRun(from?: Entity): number {
  const { speaker } = runCause.why;
  if (from === undefined) return speaker ? 1 : 0;
  return entityIsValid(from) ? Number(from === speaker) : complain("Invalid player!", 0);
}

/**
 * The last line of chat that this chip has heard: anyone's, or this player's.
 * @e2 lastSaid(): string
 * @e2 entity:lastSaid(): string
 */
export function lastChatText(speaker?: Entity): string {
  return lastLine(speaker)?.text ?? "";
}

/**
 * The `curtime()` of that line, or 0.
 * @e2 lastSaidWhen(): number
 * @e2 entity:lastSaidWhen(): number
 */
export function lastChatTime(speaker?: Entity): number {
  return lastLine(speaker)?.when ?? 0;
}

/**
 * Who said the last line of chat.
 * @e2 lastSpoke(): entity
 */
export function lastSpeaker(): Entity {
  return lastLine()?.speaker ?? null;
}

/**
 * Always 0: there is no team chat.
 * @e2 lastSaidTeam(): number
 * @e2 entity:lastSaidTeam(): number
 */
export function wasTeamChat(): number {
  return 0;
}

/**
 * Does nothing: only chips hear chat, so there is nobody to hide it from.
 * @e2 hideChat(number)
 * @e2 modifyChat(string)
 */
export function leaveChat(): void {}
