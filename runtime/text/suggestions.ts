import { distance } from "fastest-levenshtein";

const MAX_LISTED = 12;
const MAX_QUOTED = 60;

export const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);

/**
 * Returns a "Did you mean" sentence with the valid name that is nearest to `wrong`. The text lists the valid names if
 * none is near, or if `listAll` is set.
 */
export function suggest(wrong: string, names: Iterable<string>, { listAll = false } = {}): string {
  const lower = wrong.slice(0, MAX_QUOTED).toLowerCase();
  // A name that lacks only its instance, its folder or a prefix such as "A: " is as near as one with a typo.
  const editsTo = (name: string): number =>
    name.endsWith(`/${lower}`) || name.endsWith(`: ${lower}`) ? 1 : distance(lower, name);
  const ranked = Array.from(names, (name) => ({ name, edits: editsTo(name.toLowerCase()) }));
  if (ranked.length === 0) return "There are none.";
  const nearest = ranked.reduce((best, next) => (next.edits < best.edits ? next : best));
  const near = nearest.edits <= Math.max(2, lower.length / 2) || lower.startsWith(nearest.name.toLowerCase());
  const shown =
    ranked.length > 2 * MAX_LISTED ? ranked.toSorted((a, b) => a.edits - b.edits).slice(0, MAX_LISTED) : ranked;
  const list = `There ${ranked.length > 1 ? "are" : "is"}: ${shown.map(({ name }) => name).join(", ")}${shown === ranked ? "." : ", …"}`;
  if (!near) return list;
  return `Did you mean ${quote(nearest.name)}?${listAll ? ` ${list}` : ""}`;
}

/** The error message for the first key of `options` that is not one of `names`, if there is such a key. */
export function unknownOptionMessage(options: object, names: readonly string[]): string | undefined {
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  if (unknown === undefined) return undefined;
  return `There is no option ${quote(unknown)}. ${suggest(unknown, names, { listAll: true })}`;
}
