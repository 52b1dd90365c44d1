/** The calendar. Its clock is the simulation's, which starts at midnight on 1 January 1970, and its zone is UTC. */
import type { Slot, Table } from "./values";

/**
 * Whole seconds since the scene began.
 * @e2 time(): number
 */
export function calendarSeconds(): number {
  return Math.floor(curtime());
}

/**
 * The year, month, day, hour, min, sec, wday (Sunday is 1), yday and isdst, now or at so many seconds.
 * A scene begins at midnight on 1 January 1970, UTC.
 * @e2 date(): table
 * @e2 date(number): table
 * @e2 dateUTC(): table
 * @e2 dateUTC(number): table
 */
export function calendarDate(seconds = calendarSeconds()): Table {
  const date = new Date(Math.floor(seconds) * 1000);
  const year = date.getUTCFullYear();
  if (!(seconds >= 0 && year)) return new Map();
  const parts = {
    year,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    min: date.getUTCMinutes(),
    sec: date.getUTCSeconds(),
    wday: date.getUTCDay() + 1,
    yday: Math.floor((date.getTime() - Date.UTC(year, 0)) / 86_400_000) + 1,
    isdst: 0,
  };
  return new Map(Object.entries(parts).map(([key, value]): [string, Slot] => [key, ["number", value]]));
}

/**
 * One part of `date()`, or 0 if it has no such part.
 * @e2 time(string): number
 */
export function calendarPart(name: string): number {
  return (calendarDate().get(name)?.[1] as number | undefined) ?? 0;
}

/**
 * The seconds for a table like that of `date()`, at noon unless it has an hour. Without a whole date it gives 0.
 * @e2 time(table): number
 */
export function calendarToSeconds(date: Table): number {
  const part = (key: string, otherwise = Number.NaN): number =>
    date.get(key)?.[0] === "number" ? (date.get(key)?.[1] as number) : otherwise;
  const day = [part("year"), part("month") - 1, part("day")] as const;
  return Date.UTC(...day, part("hour", 12), part("min", 0), part("sec", 0)) / 1000 || 0;
}
