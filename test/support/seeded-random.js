/** Mulberry32. Returns a function that gives a number from `min` up to `max`. */
export function seededRandom(seed) {
  let state = seed * 0x9e3779b9;
  return (min = 0, max = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return min + ((max - min) * ((t ^ (t >>> 14)) >>> 0)) / 2 ** 32;
  };
}
