/** The lengths of the longest common prefix of two sequences, and of the longest common suffix of the rest. */
export function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): [prefix: number, suffix: number] {
  const shorter = Math.min(a.length, b.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && a[prefix] === b[prefix]) prefix++;
  while (prefix + suffix < shorter && a[a.length - 1 - suffix] === b[b.length - 1 - suffix]) suffix++;
  return [prefix, suffix];
}
