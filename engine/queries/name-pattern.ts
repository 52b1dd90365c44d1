/**
 * Returns a test of whether a name matches a pattern in which `*` matches any text. The test never backtracks, so no
 * pattern from a script is slow.
 */
export function patternMatcher(pattern: string): (name: string) => boolean {
  if (pattern === "*") return () => true;
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return (name) => name === first;
  return (name) => {
    let at = first.length;
    for (const segment of rest) {
      const found = name.indexOf(segment, at);
      if (found < 0) return false;
      at = found + segment.length;
    }
    return name.startsWith(first) && name.endsWith(last) && name.length - last.length >= at;
  };
}

export const matchesPattern = (name: string, pattern: string): boolean => patternMatcher(pattern)(name);
