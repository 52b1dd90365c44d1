/**
 * Whether a name matches a pattern in which `*` matches any text. It never backtracks, so no pattern from a script is
 * slow.
 */
export function matchesPattern(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const segment of rest) {
    const found = name.indexOf(segment, at);
    if (found < 0) return false;
    at = found + segment.length;
  }
  return name.startsWith(first) && name.endsWith(last) && name.length - last.length >= at;
}
