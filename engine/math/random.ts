/** Scrambles 32 bits so that each affects all. */
function scramble(bits: number): number {
  const a = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const b = Math.imul(a ^ (a >>> 15), 0x846ca68b);
  return b ^ (b >>> 16);
}

/** A stream of numbers from 0 up to 1 that depends only on its key, so it needs no place in a snapshot. */
export function uniformStream(key: string): () => number {
  let counter = 0;
  for (let i = 0; i < key.length; i++) counter = scramble(counter + key.charCodeAt(i));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (scramble(counter) >>> 0) / 0x100000000;
  };
}

/** The same with mean 0 and deviation 1. Each is the sum of twelve uniform draws less 6: nearly normal, with no logarithm. */
export function gaussianStream(key: string): () => number {
  const draw = uniformStream(key);
  return () => {
    let sum = -6;
    for (let i = 0; i < 12; i++) sum += draw();
    return sum;
  };
}
