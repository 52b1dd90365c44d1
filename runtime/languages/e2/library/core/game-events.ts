/** What the host tells of the world, for the game's events. Nothing is sent until it is asked for. */
import { Call, type GameEvent, Subject } from "../../../../protocol/index";
import { bodyWithId, callHost } from "./bridge";
import { fireEvent } from "./run";

type Readers = { [Each in GameEvent as Each[0]]?: (news: Each) => void };

const newsDesk = { port: input("", ""), readers: {} as Readers, followed: new Set<Subject>() };

function readNews(value: unknown): void {
  const news = value as GameEvent;
  newsDesk.readers[news[0]]?.(news as never);
}

/** It gives false if the subject already has its readers. */
export function addReaders(subject: Subject, readers: Readers): boolean {
  const { port, followed } = newsDesk;
  if (followed.has(subject)) return false;
  if (followed.size === 0) port.onChange(readNews);
  followed.add(subject);
  Object.assign(newsDesk.readers, readers);
  return true;
}

export function followNews(subject: Subject, readers: Readers): void {
  if (addReaders(subject, readers)) callHost(Call.Follow, subject);
}

export function subscribeToBodies(): void {
  followNews(Subject.Bodies, {
    body: ([, id, isThere]) => fireEvent(isThere ? "entityCreated" : "entityRemoved", bodyWithId(id)),
  });
}
