import { distance } from "fastest-levenshtein";

const MAX_LISTED = 12;
const MAX_QUOTED = 60;

export const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);

/** A sentence to follow "there is no such name": the nearest right one, and all of them if asked or if none is near. */
export function suggest(wrong: string, names: Iterable<string>, { listAll = false } = {}): string {
  const lower = wrong.slice(0, MAX_QUOTED).toLowerCase();
  const ranked = Array.from(names, (name) => ({ name, gap: distance(lower, name.toLowerCase()) }));
  if (ranked.length === 0) return "There are none.";
  const nearest = ranked.reduce((best, next) => (next.gap < best.gap ? next : best));
  const near = nearest.gap <= Math.max(2, lower.length / 2) || lower.startsWith(nearest.name.toLowerCase());
  const shown = ranked.length > 2 * MAX_LISTED ? ranked.toSorted((a, b) => a.gap - b.gap).slice(0, MAX_LISTED) : ranked;
  const list = `There ${ranked.length > 1 ? "are" : "is"}: ${shown.map(({ name }) => name).join(", ")}${shown === ranked ? "." : ", …"}`;
  if (!near) return list;
  return `Did you mean ${quote(nearest.name)}?${listAll ? ` ${list}` : ""}`;
}
