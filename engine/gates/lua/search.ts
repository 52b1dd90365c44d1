/**
 * The offsets at which `wanted` occurs in `text`, from `start` on and without overlaps. `wanted` must not be empty. This is
 * the Knuth–Morris–Pratt search, which takes linear time. JavaScript's own `indexOf` can take quadratic time.
 */
export function* occurrences(text: string, wanted: string, start = 0): Generator<number> {
  /** For each prefix of `wanted`, the length of the longest shorter prefix that is also its suffix. */
  const borders = [0];
  const extend = (matched: number, byte: string): number => {
    let length = matched;
    while (length > 0 && wanted[length] !== byte) length = borders[length - 1];
    return wanted[length] === byte ? length + 1 : 0;
  };
  for (let i = 1; i < wanted.length; i++) borders.push(extend(borders[i - 1], wanted[i]));
  for (let at = start, matched = 0; at < text.length; at++) {
    matched = extend(matched, text[at]);
    if (matched < wanted.length) continue;
    yield at + 1 - matched;
    matched = 0;
  }
}
