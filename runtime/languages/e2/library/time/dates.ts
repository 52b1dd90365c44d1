/** Dates and times of day. The calendar uses simulated time, which starts at midnight UTC on 1 January 1970. */
import type { Table, TypedValue } from "../core/values";

/**
 * The whole seconds since the scene began.
 * @e2 time(): number
 */
export function calendarSeconds(): number {
  return Math.floor(curtime());
}

/**
 * The current date, or the date at the given number of seconds, as a table. The keys are year, month, day, hour, min,
 * sec, wday (Sunday is 1), yday and isdst. A scene begins at midnight UTC on 1 January 1970.
 * @e2 date(): table
 * @e2 date(number): table
 * @e2 dateUTC(): table
 * @e2 dateUTC(number): table
 */
export function calendarDate(seconds = calendarSeconds()): Table {
  const date = new Date(Math.floor(seconds) * 1000);
  const year = date.getUTCFullYear();
  if (!(seconds >= 0 && year)) return new Map();
  const fields = {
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
  return new Map(Object.entries(fields).map(([key, value]): [string, TypedValue] => [key, ["number", value]]));
}

/**
 * The field of `date()` that has this key, or 0 if there is no such field.
 * @e2 time(string): number
 */
export function calendarField(name: string): number {
  return (calendarDate().get(name)?.[1] as number | undefined) ?? 0;
}

/**
 * The seconds from 1 January 1970 to a date, given as a table with the keys of `date()`. The hour defaults to noon.
 * Returns 0 if the year, month or day is missing.
 * @e2 time(table): number
 */
export function calendarToSeconds(date: Table): number {
  const field = (key: string, otherwise = Number.NaN): number =>
    date.get(key)?.[0] === "number" ? (date.get(key)?.[1] as number) : otherwise;
  const day = [field("year"), field("month") - 1, field("day")] as const;
  return Date.UTC(...day, field("hour", 12), field("min", 0), field("sec", 0)) / 1000 || 0;
}
